"""The PNG reader, against PngSuite's listed pixels and against files that are built here."""

import csv
import ctypes
import hashlib
import random
import struct
import zlib

import PIL.Image
import pytest

RGBA, INDEXED = 0, 1
ADAM7 = [
    (0, 0, 8, 8),
    (4, 0, 8, 8),
    (0, 4, 4, 8),
    (2, 0, 4, 4),
    (0, 2, 2, 4),
    (1, 0, 2, 2),
    (0, 1, 1, 2),
]


class Bytes(ctypes.Structure):
    _fields_ = (("data", ctypes.c_void_p), ("size", ctypes.c_size_t))


class Image(ctypes.Structure):
    _fields_ = (
        ("pixels", Bytes),
        ("shape", ctypes.c_int * 4),
        ("pitch", ctypes.c_size_t),
        ("palette", Bytes),
    )


class Error(ctypes.Structure):
    _fields_ = (("status", ctypes.c_int), ("message", ctypes.c_char * 1020))


@pytest.fixture(scope="module")
def load(build):
    ctypes.CDLL(str(build / "libsprq.so"))  # so that the next one finds it
    library = ctypes.CDLL(str(build / "libsprq-io.so"))

    def run(path, mode):
        image, error = Image(), Error()
        if library.sprq_png_load(bytes(path), mode, ctypes.byref(image), ctypes.byref(error)):
            raise ValueError(error.message.decode())
        result = tuple(image.shape[:2]), ctypes.string_at(image.pixels.data, image.pixels.size)
        library.sprq_image_free(ctypes.byref(image))
        return result

    return run


def test_pngsuite_loads_with_the_listed_pixels_and_indices(load, shared):
    folder = shared / "samples" / "pngsuite"
    rows = list(csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(rows) == 161
    for row in rows:
        size, pixels = load(folder / row["file"], RGBA)
        assert size == (int(row["width"]), int(row["height"])), row["file"]
        assert hashlib.sha256(pixels).hexdigest() == row["rgba8_rounded"], row["file"]
        listed = row["rgba8_rounded"] if row["indices"] == "-" else row["indices"]
        assert hashlib.sha256(load(folder / row["file"], INDEXED)[1]).hexdigest() == listed, row[
            "file"
        ]


def chunk(kind, data=b""):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_file(size, depth, colour_type, *chunks, interlaced=False):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", *size, depth, colour_type, 0, 0, interlaced))
    return b"\x89PNG\r\n\x1a\n" + header + b"".join(chunks) + chunk(b"IEND")


def write_png(path, rows, depth, *, palette=None, interlaced=False):
    """An indexed file, or a grey one if there is no palette."""
    data = b""
    for left, top, step_x, step_y in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        for row in rows[top::step_y]:
            if bits := "".join(f"{value:0{depth}b}" for value in row[left::step_x]):
                bits += "1" * (-len(bits) % 8)
                data += b"\0" + int(bits, 2).to_bytes(len(bits) // 8, "big")
    chunks = [chunk(b"PLTE", palette) if palette else b"", chunk(b"IDAT", zlib.compress(data))]
    size, colour_type = (len(rows[0]), len(rows)), 3 if palette else 0
    path.write_bytes(png_file(size, depth, colour_type, *chunks, interlaced=interlaced))


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize("depth", [1, 2, 4, 8])
def test_every_depth_and_width_gives_its_samples(load, tmp_path, depth, interlaced):
    chance, most, path = random.Random(depth), 2**depth - 1, tmp_path / "a.png"
    for width in (1, 3, 8, 13, 67):
        rows = [[chance.randint(0, most) for _ in range(width)] for _ in range(9)]
        samples = [value for row in rows for value in row]
        write_png(path, rows, depth, palette=bytes(3 << depth), interlaced=interlaced)
        assert load(path, INDEXED) == ((width, 9), bytes(samples))
        write_png(path, rows, depth, interlaced=interlaced)
        assert load(path, RGBA)[1] == b"".join(
            bytes([v * 255 // most] * 3 + [255]) for v in samples
        )


def test_an_index_past_the_palette_is_named(load, tmp_path):
    rows = [[0] * 41 for _ in range(30)]
    rows[17][5] = 3
    write_png(tmp_path / "a.png", rows, 2, palette=bytes(9))
    with pytest.raises(ValueError, match=r"pixel \(5, 17\) has index 3, but the palette has 3"):
        load(tmp_path / "a.png", RGBA)


@pytest.mark.parametrize(
    ("colour_type", "depth", "channels"), [(0, 1, 1), (0, 4, 1), (0, 8, 1), (2, 8, 3), (6, 8, 4)]
)
def test_every_filter_gives_what_pillow_reads(load, tmp_path, colour_type, depth, channels):
    chance, path = random.Random(depth + channels), tmp_path / "a.png"
    for width in (1, 2, 5, 16, 67):
        # Runs of zeros make equal neighbours, and small steps make the predictor's ties.
        steps, row_size = [0] * 12 + [1, 2, 128, 254, 255], (width * depth * channels + 7) // 8
        rows = [[chance.randrange(5), *chance.choices(steps, k=row_size)] for _ in range(200)]
        stream = zlib.compress(b"".join(map(bytes, rows)))
        parts = [chunk(b"IDAT", part) for part in (stream[:1], b"", stream[1:])]
        path.write_bytes(png_file((width, len(rows)), depth, colour_type, *parts))
        assert load(path, RGBA)[1] == PIL.Image.open(path).convert("RGBA").tobytes()


TWO_ROWS = bytes([0, 1, 2, 3, 4, 2, 1, 1, 1, 1])
STREAM = zlib.compress(TWO_ROWS)
HARMLESS = {
    "a row too many": chunk(b"IDAT", zlib.compress(TWO_ROWS + bytes(5))),
    "bytes after the stream": chunk(b"IDAT", STREAM + b"more"),
    "text after the pixels": chunk(b"IDAT", STREAM) + chunk(b"tEXt", b"Title\0a"),
    "a wrong CRC in IEND": chunk(b"IDAT", STREAM) + chunk(b"IEND")[:-4] + bytes(4),
    "a late IDAT": chunk(b"IDAT", STREAM) + chunk(b"tEXt", b"Title\0a") + chunk(b"IDAT"),
}
DAMAGED = {
    "Not enough image data": chunk(b"IDAT", zlib.compress(TWO_ROWS[:-1])),
    "bad adaptive filter value": chunk(b"IDAT", zlib.compress(b"\5" + TWO_ROWS[1:])),
    "IDAT: CRC error": chunk(b"IDAT", STREAM)[:-4] + bytes(4),
    "IDAT: invalid block type": chunk(b"IDAT", STREAM[:2] + b"\7" + STREAM[3:]),
}


@pytest.mark.parametrize("oddity", HARMLESS)
def test_a_harmless_oddity_is_forgiven(load, tmp_path, oddity):
    (tmp_path / "a.png").write_bytes(png_file((1, 2), 8, 6, HARMLESS[oddity]))
    assert load(tmp_path / "a.png", RGBA) == ((1, 2), bytes([1, 2, 3, 4, 2, 3, 4, 5]))


@pytest.mark.parametrize("cause", DAMAGED)
def test_damaged_pixels_are_refused_with_the_cause(load, tmp_path, cause):
    (tmp_path / "a.png").write_bytes(png_file((1, 2), 8, 6, DAMAGED[cause]))
    with pytest.raises(ValueError, match=f"bad PNG: {cause}"):
        load(tmp_path / "a.png", RGBA)
