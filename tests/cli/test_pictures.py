"""BMP and GIF files, and the formats that are refused, wherever a PNG is taken."""

import json
import struct

import numpy as np
import pytest
from PIL import Image

from . import aseprite_files as ase
from .picture_files import GREYS, bmp, gif, gif_frame


@pytest.fixture
def read(sprq, tmp_path):
    def run(content, *options):
        (tmp_path / "art").write_bytes(content)
        sprq("render", "art", "-o", "out.png", *options)
        return Image.open(tmp_path / "out.png")

    return run


def rows_of(picture):
    return np.asarray(picture).tolist()


def shown(picture):
    """Each pixel's red in sixteens, or -1 where it is clear."""
    pixels = np.asarray(picture.convert("RGBA")).astype(int)
    return np.where(pixels[..., 3] == 0, -1, pixels[..., 0] // 16).tolist()


@pytest.mark.parametrize("size", [(1, 1), (13, 17), (64, 9)])
@pytest.mark.parametrize(
    ("ending", "mode"), [("gif", "P"), *[("bmp", mode) for mode in ("1", "L", "P", "RGB", "RGBA")]]
)
def test_what_pillow_writes(read, tmp_path, ending, mode, size):
    noise = np.random.default_rng(1).integers(1, 256, (*size[::-1], 4), np.uint8)
    picture = Image.fromarray(noise).convert(mode if mode != "P" else "L")
    if mode == "P":  # Each colour is there twice.
        picture.putpalette([level // 6 for level in range(768)])
    picture.save(tmp_path / f"a.{ending}", optimize=False)
    ours = read((tmp_path / f"a.{ending}").read_bytes())
    assert ours.convert("RGBA").tobytes() == picture.convert("RGBA").tobytes()
    assert mode != "P" or ours.tobytes() == picture.tobytes()


RUNS = [2, 5, 0, 0, 0, 2, 1, 0]  # A run, the end of a row, and a move to the right.


@pytest.mark.parametrize(
    ("content", "indices"),
    [
        (bmp((3, 2), 4, b"\x12\x30\0\0\x45\x60\0\0", GREYS), [[4, 5, 6], [1, 2, 3]]),
        (bmp((3, -2), 4, b"\x12\x30\0\0\x45\x60", GREYS, header=124), [[1, 2, 3], [4, 5, 6]]),
        (bmp((3, 1), 2, b"\x6c\0\0\0", GREYS[:4], header=12), [[1, 2, 3]]),
        (bmp((4, 2), 8, [*RUNS, 0, 3, 1, 2, 3, 0, 0, 1], GREYS, 1), [[0, 1, 2, 3], [5, 5, 0, 0]]),
        (bmp((4, 2), 4, [*RUNS, 0, 3, 0x12, 0x30, 0, 1], GREYS, 2), [[0, 1, 2, 3], [0, 5, 0, 0]]),
    ],
    ids=["4 bits", "top down", "os2", "rle8", "rle4"],
)
def test_bmp_indices(read, content, indices):
    picture = read(content)
    assert rows_of(picture) == shown(picture) == indices


@pytest.mark.parametrize(
    ("depth", "word", "options", "colour"),
    [
        (16, 0x7C10, {}, (255, 0, 132, 255)),
        (16, 0x07E1, {"compression": 3, "masks": (0xF800, 0x7E0, 0x1F)}, (0, 255, 8, 255)),
        (32, 0x00010203, {}, (1, 2, 3, 255)),
        (32, 0x04030201, {"compression": 3, "masks": (255, 255 << 8, 255 << 16)}, (1, 2, 3, 255)),
        (
            32,
            0x01020304,
            {"compression": 3, "header": 108, "masks": (255 << 24, 255 << 16, 255 << 8, 255)},
            (1, 2, 3, 4),
        ),
    ],
)
def test_bmp_masks(read, depth, word, options, colour):
    picture = read(bmp((1, 1), depth, struct.pack("<I", word), **options))
    assert picture.convert("RGBA").getpixel((0, 0)) == colour


@pytest.mark.parametrize(("disposal", "left"), [(1, 3), (2, -1), (3, 1)])
def test_gif_frames_lie_over_one_another(read, disposal, left):
    frames = gif_frame([[1, 2]]), gif_frame([[3]], disposal=disposal), gif_frame([[9, 4]], clear=9)
    content = gif((2, 1), *frames)
    assert read(content).mode == "P"
    assert shown(read(content)) == [[1, 2, 3, 2, left, 4]]
    assert shown(read(content, "--frame", 2)) == [[left, 4]]


@pytest.mark.parametrize(
    ("frames", "mode", "expected"),
    [
        ([gif_frame([[1]], x=1)], "P", [-1, 1]),
        ([gif_frame([[1, 2]]), gif_frame([[1, 3]], clear=1)], "P", [1, 2, 1, 3]),
        ([gif_frame([[1, 2]], clear=1), gif_frame([[3, 1]], clear=3)], "RGBA", [-1, 2, -1, 1]),
        ([gif_frame([[1, 2]]), gif_frame([[1]], colours=GREYS[::-1])], "RGB", [1, 2, 14, 2]),
    ],
    ids=["uncovered", "transparent only as a change", "clear index drawn", "own palette"],
)
def test_a_gif_keeps_its_indices_if_it_can(read, frames, mode, expected):
    picture = read(gif((2, 1), *frames)[:-1])
    assert (picture.mode, shown(picture)) == (mode, [expected])


FAULTS = {
    "bad BMP: the file ends early": bmp((4, 2), 8, bytes(7), GREYS),
    "BMP: the file ends early": bmp((4, 2), 8, [2, 5, 0, 3, 1], GREYS, 1),
    "pixel (1, 0) has index 16": bmp((2, 1), 8, [0, 16], GREYS),
    "wraps a JPEG": bmp((1, 1), 0, b"", compression=4),
    "64 bits a pixel": bmp((1, 1), 64, bytes(8)),
    "65537x1 would pass the limit": bmp((65537, 1), 8, b"", GREYS, 1),
    "frame 0: the file ends early": gif((1, 1), gif_frame([[1]]))[:-3],
    "frame 0 has index 16": gif((1, 1), gif_frame([[16]])),
    "frame 0 reaches past": gif((1, 1), gif_frame([[1]], x=1)),
    "no frames": gif((1, 1)),
    "its frames of 16384x16384": gif((16384, 16384), *[gif_frame([[1]])] * 2),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_faults_and_limits_are_named(sprq, tmp_path, cause):
    (tmp_path / "art").write_bytes(FAULTS[cause])
    assert cause in sprq("render", "art", "-o", "out.png", status=1).stderr


@pytest.mark.parametrize("name", ["JPEG", "TIFF", "PCX"])
def test_other_formats_are_refused_by_name(sprq, tmp_path, name):
    Image.new("RGB", (8, 8)).save(tmp_path / "art.png", name)
    assert name in sprq("convert", "art.png", "-s", "md", "-o", "out", status=1).stderr


@pytest.mark.parametrize("ending", ["gif", "png"])
def test_no_frame_is_dropped_unasked(sprq, tmp_path, ending):
    frames = [Image.new("RGB", (8, 8), colour) for colour in ("red", "blue")]
    frames[0].save(tmp_path / f"a.{ending}", save_all=True, append_images=frames[1:])
    command = "convert", f"a.{ending}", "-s", "md", "-o", "out"
    assert "frame" in sprq(*command, status=1).stderr
    sprq(*command, "--frame", 0)
    assert b"\0\x0e" in (tmp_path / "out.pal").read_bytes()


@pytest.fixture
def twins(tmp_path):
    """One indexed picture in each format, all under names that say nothing."""
    indices = np.random.default_rng(2).integers(0, 4, (16, 16), np.uint8)
    colours = [(85 * level, 85 * level, 85 * level) for level in range(4)]
    picture = Image.fromarray(indices)
    picture.putpalette([level for colour in colours for level in colour])
    for name in ("png", "bmp", "gif"):
        picture.save(tmp_path / name, name, optimize=False)
    chunks = [ase.old_palette(colours), ase.layer(flags=ase.BACKGROUND), ase.cel(0, indices)]
    (tmp_path / "aseprite").write_bytes(ase.sprite((16, 16), chunks))
    return ["png", "bmp", "gif", "aseprite"]


@pytest.mark.parametrize(
    ("command", "result"),
    [
        ("convert {} -s md --keep-indices -o out", "out.tiles"),
        ("convert png -s md --priority-mask {} -o out", "out.map"),
        ("convert png -s md --palette {} -o out", "out.pal"),
        ("convert png -s md --tileset {} -o out", "out.tiles"),
        ("sheet {} -s md -o out", "out.tiles"),
        ("tiles encode {} -f md -o out.bin", "out.bin"),
        ("texture encode {} -f ci4 --indexed -o out.bin", "out.bin"),
        ("palette {} -o out.hex", "out.hex"),
    ],
)
def test_every_command_takes_every_format(sprq, tmp_path, twins, command, result):
    results = set()
    for name in twins:
        sprq(*command.format(name).split())
        results.add((tmp_path / result).read_bytes())
    assert len(results) == 1


def test_a_mod_pack_takes_every_format(sprq, tmp_path, twins):
    (tmp_path / "trace").write_text(f"addr 0000\ndata {'00' * 64}\nframe\n")
    sprq("tiles", "encode", "png", "-f", "nes", "-o", "expected")
    for name in twins:
        entry = {"ppu_addr": "0x0000", "length": 64, "file": name}
        (tmp_path / "manifest.json").write_text(json.dumps({"overrides": [entry]}))
        sprq("mod", "replay", "trace", "--tiles", ".", "-o", "chr")
        assert (tmp_path / "chr").read_bytes()[:64] == (tmp_path / "expected").read_bytes()


def test_the_guide_runs(blocks, shell, compile_c, tmp_path):
    first = [ase.REDS, ase.layer("body"), ase.cel(0, [[9]]), ase.tags(("walk", 0, 2, 2, 0))]
    (tmp_path / "hero.aseprite").write_bytes(ase.sprite((8, 8), first, [], []))
    shell(*blocks("pictures.md", "sh"))
    assert Image.open(tmp_path / "frames.png").size == (24, 8)
    frame = "#include <sprq/io/picture.h>\n#include <stdio.h>\nint main(void) { SNIPPET }"
    compile_c(frame, *blocks("pictures.md", "c"))
    shell("./program | grep -x 'walk has 4 steps'")
