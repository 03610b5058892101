"""What a file means as a palette or a tileset follows from a signature or an option."""

import random

import pytest
from PIL import Image

COLOURS = bytes.fromhex("ffffff ff0000 0000ff 000000")


def art(width, height):
    noise = random.Random(1).randbytes(width * height)
    picture = Image.frombytes("P", (width, height), bytes(byte % 4 for byte in noise))
    picture.putpalette(COLOURS)
    return picture


@pytest.mark.parametrize("size", [(1, 1), (16, 16), (16, 24)])
@pytest.mark.parametrize("kind", ["png", "bmp", "gif"])
def test_an_indexed_picture_gives_its_palette_at_any_size(sprq, tmp_path, size, kind):
    art(*size).save(tmp_path / "a.pal", kind, optimize=False)
    sprq("palette", "a.pal", "-o", "out.hex")
    assert bytes.fromhex((tmp_path / "out.hex").read_text())[:12] == COLOURS


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("p.aco", "0001 0001 0000 ffff 0000 0000 0000", "ACO"),
        ("p.ase", "41534546 0001 0000 00000000", "ASE"),
        ("p.pal", "ffd8ffe0 0010 4a464946 0001", "JPEG"),
        ("p.dat", "1f00 e003", "--palette-format"),
        ("p.pal", "00" * 772, "--palette-format"),
        ("p.pal", b"255 0 0\n0 0 255\n".hex(), "it is text"),
    ],
)
def test_other_files_are_not_taken_for_native_colours(sprq, tmp_path, name, content, words):
    (tmp_path / name).write_bytes(bytes.fromhex(content))
    assert words in sprq("palette", name, "--colours", "md", "-o", "a.hex", status=1).stderr
    sprq("palette", name, "--palette-format", "native", "-o", "a.hex")


def test_a_native_palette_needs_its_console(sprq, tmp_path):
    (tmp_path / "a.pal").write_bytes(b"\x1f\x00")
    assert "--colours" in sprq("palette", "a.pal", "-o", "a.hex", status=1).stderr
    sprq("palette", "a.pal", "--colours", "bgr555", "-o", "a.hex")
    assert (tmp_path / "a.hex").read_text() == "ff0000\n"


def test_swatches_do_not_depend_on_the_depth_of_the_tiles(sprq, tmp_path):
    (tmp_path / "a.hex").write_text(COLOURS.hex("\n", 3))
    (tmp_path / "tiles").write_bytes(b"\x11" * 32)
    sprq("palette", "a.hex", "-o", "swatches.png")
    sprq("tiles", "decode", "tiles", "-f", "md", "-p", "swatches.png", "-o", "a.png")
    assert Image.open(tmp_path / "a.png").convert("RGB").getpixel((0, 0)) == (255, 0, 0)


@pytest.mark.parametrize("system", ["gb", "cgb", "nes", "md", "snes"])
@pytest.mark.parametrize("mode", ["P", "RGB"])
def test_a_picture_as_the_tileset_gives_its_tiles(sprq, tmp_path, system, mode):
    tileset = art(32, 16)
    tileset.paste(tileset.crop((0, 0, 8, 8)), (8, 0))  # a repeat keeps its number
    tileset.paste(3, (16, 0, 32, 16))
    tileset.paste(1, (16, 0, 20, 4))
    tileset.convert(mode).save(tmp_path / "set.png")
    tileset.crop((16, 0, 32, 16)).save(tmp_path / "level.png")  # with only two of the colours
    sprq("convert", "set.png", "-s", system, "--no-map", "-o", "set")
    sprq("convert", "level.png", "-s", system, "--tileset", "set.png", "-o", "out")
    assert (tmp_path / "out.tiles").read_bytes() == (tmp_path / "set.tiles").read_bytes()


@pytest.mark.parametrize(
    "line",
    [
        "texture decode raw -f ci4 -s 2x2 --tlut a.png",
        "texture encode b.png -f ci4 --use-tlut a.png",
    ],
)
def test_a_picture_is_not_taken_for_a_tlut(sprq, tmp_path, line):
    art(16, 16).save(tmp_path / "a.png")
    art(8, 8).save(tmp_path / "b.png")
    (tmp_path / "raw").write_bytes(bytes(2))
    assert "a.png is a picture" in sprq(*line.split(), "-o", "out", status=1).stderr
