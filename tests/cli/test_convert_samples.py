"""The converter on public samples: rgbgfx's own test cases, and a large map."""

import json
import random

import pytest
from PIL import Image

ALL = ["--keep-duplicates"]
# Each case's flags, as our options: those for both commands, then those for converting alone.
CASES = {
    "alpha_rgb": ([], ALL),
    "base_ids": (["--tile-base", 15, "--palette-base", 3], []),
    "bg_oval": ([], [*ALL, "--omit", "ff00ff"]),
    "column_major_palette": (["--columns"], ALL),
    "crop": ([], ["--origin", "2,1", "--size", "8x8"]),
    "font_nums": ([], ALL),
    "input_tileset": ([], ["--flips", "none", "--tileset", "input_tileset.in.2bpp"]),
    "interlaced": ([], []),
    "mirror_x": ([], ["--flips", "x"]),
    "mirror_xy": ([], []),
}
FIXED = {"full_act": "act", "full_gpl": "gpl", "full_hex": "hex", "full_psp": "pal"}
ENDINGS = {"tiles": "2bpp", "pal": "pal", "map": "tilemap", "attr": "attrmap"}


@pytest.fixture
def cases(shared):
    return shared / "samples" / "rgbgfx"


def five_bits(image):
    pixels = image.convert("RGBA").tobytes()
    return [
        tuple(channel >> 3 for channel in pixels[at : at + 3]) if pixels[at + 3] >= 240 else None
        for at in range(0, len(pixels), 4)
    ]


@pytest.mark.parametrize("name", CASES)
def test_the_same_picture_with_no_more_tiles_or_palettes(sprq, cases, tmp_path, name):
    form, options = CASES[name]
    options = [cases / word if word.endswith("2bpp") else word for word in options]
    sprq("convert", cases / f"{name}.png", "-s", "cgb", "-o", "out", *form, *options)
    for ours in ("tiles", "pal"):
        theirs = cases / f"{name}.out.{ENDINGS[ours]}"
        if theirs.exists():
            assert (tmp_path / f"out.{ours}").stat().st_size <= theirs.stat().st_size
    image = Image.open(cases / f"{name}.png")
    image = image.crop((2, 1, 10, 9)) if name == "crop" else image
    sprq("revert", "out", "-s", "cgb", "--width", image.width // 8, "-o", "back.png", *form)
    pairs = zip(five_bits(image), five_bits(Image.open(tmp_path / "back.png")), strict=True)
    assert {want for want, got in pairs if want != got} == (
        {(31, 0, 31)} if name == "bg_oval" else set()
    )


@pytest.mark.parametrize("name", [*FIXED, "dmg_2bit"])
def test_a_fixed_palette_gives_the_same_bytes(sprq, cases, tmp_path, name):
    (tmp_path / "greys.hex").write_text("ffffff\naaaaaa\n555555\n000000\n")
    palette = cases / f"{name}.{FIXED[name]}" if name in FIXED else "greys.hex"
    sprq("convert", cases / f"{name}.png", "-s", "cgb", "-o", "out", "--palette", palette, *ALL)
    for ours, ending in ENDINGS.items():
        theirs = cases / f"{name}.out.{ending}"
        if ours in ("tiles", "pal") or theirs.exists():
            assert (tmp_path / f"out.{ours}").read_bytes() == theirs.read_bytes()


def test_the_palettes_do_not_depend_on_the_order_of_cells(sprq, cases, tmp_path):
    image = Image.open(cases / "column_major_palette.png")
    corners = [(x, y) for y in range(0, image.height, 8) for x in range(0, image.width, 8)]
    cells = [image.crop((x, y, x + 8, y + 8)) for x, y in corners]
    for seed in range(4):
        random.Random(seed).shuffle(cells)
        for corner, cell in zip(corners, cells, strict=True):
            image.paste(cell, corner)
        image.save(tmp_path / "in.png")
        sprq("convert", "in.png", "-s", "cgb", "-o", "out", *["--columns"] * (seed % 2))
        assert (tmp_path / "out.pal").stat().st_size == 24


def test_the_big_map_fits_four_palettes(sprq, shared, tmp_path):
    source = shared / "samples" / "pixel-art" / "bigmap.png"
    sprq("convert", source, "-s", "cgb", "-o", "out", "--json", "out.json")
    summary = json.loads((tmp_path / "out.json").read_text())
    assert (summary["palettes"], summary["palettes_minimal"]) == (4, True)
    assert summary["tiles"] <= 217
    sprq("revert", "out", "-s", "cgb", "--width", 156, "-o", "back.png")
    coarse = [value >> 3 for value in range(256)] * 3
    back, image = (Image.open(path).convert("RGB") for path in (tmp_path / "back.png", source))
    assert back.point(coarse).tobytes() == image.point(coarse).tobytes()
    message = sprq("convert", source, "-s", "cgb", "-o", "out", "--keep-indices", status=1).stderr
    assert "cell (77, 9)" in message and "3 cells" in message
