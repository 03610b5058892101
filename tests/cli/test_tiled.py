"""Tiled maps through `sprq render`, against the pictures that Tiled draws."""

import os
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from .tiled_maps import RandomMap

needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not here")
ROUNDS = int(os.environ.get("SPRQ_TILED_ROUNDS", "2"))


def run_tiled(folder, *command):
    home = {name: str(folder) for name in ("HOME", "XDG_RUNTIME_DIR")}
    environment = os.environ | home | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(list(map(str, command)), env=environment, check=True, capture_output=True)


def rasterize(path, folder, *options):
    run_tiled(folder, "tmxrasterizer", "--no-smoothing", *options, path, folder / "tiled.png")
    return folder / "tiled.png"


def premultiplied(path):
    return np.asarray(Image.open(path).convert("RGBA").convert("RGBa")).astype(int)


@pytest.fixture
def difference(sprq, tmp_path):
    """How far each pixel of a map, as we draw it, is from a picture."""

    def measure(path, picture, *options):
        sprq("render", path, "-o", "ours.png", *options)
        ours, expected = premultiplied(tmp_path / "ours.png"), premultiplied(picture)
        assert ours.shape == expected.shape
        return abs(ours - expected).max(axis=2)

    return measure


@pytest.mark.parametrize("name", ["stage_game", "stage_busy"])
def test_benchmark_scenes(difference, shared, name):
    folder = shared / "vectors" / "bench" / name
    assert difference(folder / "map.tmx", folder / "frame.png").max() == 0


@needs_tiled
def test_public_sample_on_its_tile_layers(difference, shared, tmp_path):
    shutil.copy(shared / "samples/tiled/buch-outdoor.png", tmp_path)
    text = (shared / "samples/tiled/orthogonal-outside.tmx").read_text()
    path = tmp_path / "outside.tmx"
    path.write_text(text.replace('name="Objects"', 'name="Objects" visible="0"'))
    assert difference(path, rasterize(path, tmp_path)).max() == 0


# Blending rounds once a layer, and Qt rounds differently.
@needs_tiled
@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize(
    ("features", "tolerance"),
    [
        ("sizes keys", 0),
        ("sizes collections", 0),
        ("infinite sizes offsets", 0),
        ("groups offsets images keys", 0),
        ("objects sizes collections offsets", 0),
        ("objects fractions", 0),
        ("objects scales turns sizes", 0),
        ("animations objects sizes collections", 0),
        ("tints objects images groups", 2),
        ("opacity alpha objects images sizes", 5),
    ],
)
def test_random_maps(difference, tmp_path, features, tolerance, seed):
    path = RandomMap(tmp_path, f"{features} {seed}", features.split()).path
    time = 5 + 130 * seed
    picture = rasterize(path, tmp_path, "--advance-animations", time)
    assert difference(path, picture, "--time", time).max() <= tolerance
    if seed % 2 == 0:
        as_json = path.with_suffix(".tmj")
        run_tiled(tmp_path, "tiled", "--export-map", "json", path, as_json)
        assert difference(as_json, picture, "--time", time).max() <= tolerance


def test_refused_map_leaves_no_picture(sprq, data, tmp_path):
    text = (data / "tiled/flips/map.tmx").read_text().replace("orthogonal", "isometric")
    (tmp_path / "map.tmx").write_text(text)
    assert "isometric" in sprq("render", "map.tmx", "-o", "out.png", status=1).stderr
    assert not (tmp_path / "out.png").exists()
