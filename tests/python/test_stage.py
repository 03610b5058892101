"""The stage as a game's author uses it."""

import json

import numpy as np
import pytest
import sprq
from PIL import Image

RED, GREEN = (200, 10, 10, 255), (10, 200, 10, 255)


def square(colour):
    image = Image.new("P", (8, 8), 1)
    image.putpalette((0, 0, 0, *colour[:3]))
    return image


def frame_of(stage):
    pixels = np.zeros((8, 16, 4), np.uint8)
    stage.draw(pixels)
    return pixels


@pytest.fixture
def level(tmp_path):
    """The stage of a Tiled map that is all green."""
    square(GREEN).save(tmp_path / "grass.png")
    size = {"tilewidth": 8, "tileheight": 8}
    tileset = {"firstgid": 1, "name": "grass", "image": "grass.png", **size}
    layer = {"type": "tilelayer", "name": "ground", "width": 2, "height": 1, "data": [1, 1]}
    tiled = {"type": "map", "orientation": "orthogonal", "width": 2, "height": 1, **size}
    path = tmp_path / "level.tmj"
    path.write_text(json.dumps({**tiled, "tilesets": [tileset], "layers": [layer]}))
    return sprq.TiledMap(path).create_stage()


@pytest.mark.parametrize(("options", "colour"), [({}, RED), ({"stage_colours": True}, GREEN)])
def test_a_sheet_on_a_map_keeps_its_colours_unless_told(level, options, colour):
    first, _ = level.add_sheet(square(RED), **options)
    level.push_sprites([sprq.StageSprite(first, z=1)])
    assert frame_of(level)[0, ::8].tolist() == [list(colour), list(GREEN)]


def test_a_sprite_and_a_layer_shrink_to_nothing(level):
    first, _ = level.add_sheet(square(RED))
    for scale in 1, 0.5, 0.01, 1e-9, 0:
        level.clear_sprites()
        level.push_sprites([sprq.StageSprite(first, z=1, scale_x=scale, scale_y=scale)])
        level.set_layer(0, scale_x=scale)
        frame = frame_of(level)
        assert (frame == RED).all(axis=2).sum() == int(8 * scale) ** 2
        assert (frame[7] == GREEN).all(axis=1).any() == (scale >= 0.5)


def test_text_and_named_animations_meet_by_id(root):
    stage = sprq.Stage(16, 8)
    hero = stage.load(root / "examples/love/hero.aseprite")
    glyphs = stage.load(root / "examples/love/font.png", tile_width=3)
    font = stage.add_font(glyphs.first, 3, characters="ABC", spacing=1)
    assert stage.measure_text(font, "CAB").width == 11
    stage.push_sprites([sprq.StageSprite(hero.animations["run"], 8, 10, groups=1, id=70)])
    stage.push_text(sprq.StageSprite(font, groups=2, id=80, tint="#0ac80a"), "CAB")
    assert [(hit.id_a, hit.id_b) for hit in stage.collide(1, 2)] == [(70, 80)]
    assert tuple(frame_of(stage)[0, 1]) == GREEN
