"""Tiled maps through `sprq render`, against the pictures that Tiled draws."""

import math
import os
import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from .tiled_maps import RandomMap

needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not here")
ROUNDS = int(os.environ.get("SPRQ_TILED_ROUNDS", "2"))


def run_tiled(folder, *command):
    home = {name: str(folder) for name in ("HOME", "XDG_RUNTIME_DIR")}
    environment = os.environ | home | {"QT_QPA_PLATFORM": "offscreen"}
    words = list(map(str, command))
    return subprocess.run(words, env=environment, check=True, capture_output=True).stdout


def rasterize(path, folder, *options):
    run_tiled(folder, "tmxrasterizer", "--no-smoothing", *options, path, folder / "tiled.png")
    return folder / "tiled.png"


@pytest.fixture(scope="module")
def tiled_is_old(tmp_path_factory):
    """Before 1.9, Tiled grew its picture by the offsets of all layers, and not by images."""
    version = run_tiled(tmp_path_factory.mktemp("home"), "tiled", "--version")
    return [int(number) for number in re.findall(rb"\d+", version)[:2]] < [1, 9]


def offsets_in(parent, axis, base=0):
    for layer in parent:
        offset = base + float(layer.get(f"offset{axis}", 0))
        if layer.tag == "group":
            yield from offsets_in(layer, axis, offset)
        elif layer.tag != "tileset":
            yield layer, offset


def shift_from_old_tiled(path, axis):
    """How much later a pixel comes in today's picture of a map."""
    offsets = list(offsets_in(ElementTree.parse(path).getroot(), axis))

    def margin(counts):
        return -math.floor(min([0] + [offset for layer, offset in offsets if counts(layer)]))

    images = margin(lambda layer: layer.get(f"repeat{axis}") == "0")
    return images + margin(lambda layer: layer.tag == "layer") - margin(lambda layer: True)


def premultiplied(path):
    return np.asarray(Image.open(path).convert("RGBA").convert("RGBa")).astype(int)


@pytest.fixture
def difference(sprq, tmp_path):
    """How far each pixel of a map, as we draw it, is from a picture."""

    def measure(path, picture, *options, shift=None):
        sprq("render", path, "-o", "ours.png", *options)
        ours, expected = premultiplied(tmp_path / "ours.png"), premultiplied(picture)
        if shift:  # The pictures cover different areas, so compare what they share.
            ours = ours[max(shift[0], 0) :, max(shift[1], 0) :]
            expected = expected[max(-shift[0], 0) :, max(-shift[1], 0) :]
            height, width, _ = np.minimum(ours.shape, expected.shape)
            ours, expected = ours[:height, :width], expected[:height, :width]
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
def test_random_maps(difference, tiled_is_old, tmp_path, features, tolerance, seed):
    path = RandomMap(tmp_path, f"{features} {seed}", features.split()).path
    time = 5 + 130 * seed
    picture = rasterize(path, tmp_path, "--advance-animations", time)
    differs = tiled_is_old and ("images" in features or "objects" in features)
    shift = [shift_from_old_tiled(path, axis) for axis in "yx"] if differs else None
    assert difference(path, picture, "--time", time, shift=shift).max() <= tolerance
    if seed % 2 == 0:
        as_json = path.with_suffix(".tmj")
        run_tiled(tmp_path, "tiled", "--export-map", "json", path, as_json)
        assert difference(as_json, picture, "--time", time, shift=shift).max() <= tolerance


def test_refused_map_leaves_no_picture(sprq, data, tmp_path):
    text = (data / "tiled/flips/map.tmx").read_text().replace("orthogonal", "isometric")
    (tmp_path / "map.tmx").write_text(text)
    assert "isometric" in sprq("render", "map.tmx", "-o", "out.png", status=1).stderr
    assert not (tmp_path / "out.png").exists()
