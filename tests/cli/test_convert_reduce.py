"""sprq convert with --reduce and --mode."""

import json

import numpy as np
import pytest
from PIL import Image


@pytest.mark.parametrize(
    ("size", "tiles", "least_psnr"),
    [((160, 144), 256, 30.76), ((160, 144), 192, 21.75), ((256, 224), 256, 18.58)],
)
def test_merging_scenery_loses_little(sprq, tmp_path, shared, size, tiles, least_psnr):
    greys = np.asarray(Image.open(shared / "samples/pixel-art/scenery.png").convert("L"))
    levels = np.searchsorted(np.unique(greys), greys) * 85
    levels = levels[np.arange(size[1]) * 144 // size[1]][:, np.arange(size[0]) * 160 // size[0]]
    Image.fromarray(levels.astype(np.uint8)).save(tmp_path / "in.png")
    sprq(*f"convert in.png -s gb --reduce --max-tiles {tiles} -o out".split())
    sprq(*f"revert out -s gb --width {size[0] // 8} -o back.png".split())
    back = np.asarray(Image.open(tmp_path / "back.png").convert("L"))
    assert (tmp_path / "out.tiles").stat().st_size <= 16 * tiles
    assert 10 * np.log10(255**2 / np.mean((back - levels) ** 2.0)) > least_psnr


def test_it_says_how_much_was_changed(sprq, tmp_path):
    picture = Image.new("L", (24, 8), 255)
    picture.putpixel((0, 0), 0)
    picture.save(tmp_path / "in.png")
    command = ["convert", "in.png", "-s", "gb", "--max-tiles", "1", "-o", "out"]
    assert "reduce it" in sprq(*command, status=1).stderr
    report = sprq(*command, "--reduce", "--json", "out.json").stdout
    assert "2 tiles into 1" in report and "0.521% of the pixels; mean error 1.33 of 255" in report
    summary = json.loads((tmp_path / "out.json").read_text())
    assert (summary["tiles_before_merging"], summary["changed"]) == (2, pytest.approx(1 / 192))


@pytest.mark.parametrize(
    ("form", "sizes"),
    [
        ("-s snes --mode affine", {"tiles": 128, "map": 2, "pal": 512}),
        ("-s gba --mode bitmap", {"map": 256}),
        ("-s gba --mode bitmap --depth 8", {"map": 128, "pal": 512}),
    ],
)
def test_other_modes_draw_back(sprq, tmp_path, form, sizes):
    pixels = np.random.default_rng(1).integers(0, 2, (8, 16, 3), np.uint8) * 255
    Image.fromarray(pixels).save(tmp_path / "in.png")
    sprq(*f"convert in.png {form} -o out".split())
    assert {path.suffix[1:]: path.stat().st_size for path in tmp_path.glob("out.*")} == sizes
    sprq(*f"revert out {form} --width 2 -o back.png".split())
    assert (np.asarray(Image.open(tmp_path / "back.png").convert("RGB")) == pixels).all()
