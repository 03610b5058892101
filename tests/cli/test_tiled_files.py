"""Maps as other versions of Tiled, and other programs, save them."""

import json
import shutil

import numpy as np
import pytest
from PIL import Image

TILESET = '<tileset firstgid="{}" tilewidth="8" tileheight="8"><image source="{}"/></tileset>'
GROUND = '<layer name="{}" width="2" height="2" {}><data encoding="csv">{}</data></layer>'


@pytest.fixture(autouse=True)
def sheet(tmp_path):
    """Four tiles, where tile n is all of red 32 * (n + 1)."""
    reds = np.repeat(np.arange(1, 5) * 32, 8)
    pixels = np.zeros((8, 32, 3), np.uint8)
    pixels[:, :, 0] = reds
    Image.fromarray(pixels).save(tmp_path / "sheet.png")


def level(more="", tilesets=None, cells="1,2,3,4", name="ground"):
    tilesets = tilesets or TILESET.format(1, "sheet.png")
    return (
        '<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">'
        f"{tilesets}{GROUND.format(name, '', cells)}{more}</map>"
    )


@pytest.fixture
def draw(sprq, tmp_path):
    def run(content, *options, name="map.tmx"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        sprq("render", name, "-o", "out.png", *options)
        return np.asarray(Image.open(tmp_path / "out.png").convert("RGBA"))

    return run


def tiles_of(picture):
    return (picture[::8, ::8, 0] // 32).tolist()


@pytest.mark.parametrize("name", ["level.json", "level.xml", "level", "level.png"])
@pytest.mark.parametrize("form", ["map.tmx", "map.tmj"])
def test_a_map_is_known_by_its_content(sprq, data, tmp_path, form, name):
    shutil.copytree(data / "tiled/flips", tmp_path, dirs_exist_ok=True)
    shutil.copy(tmp_path / form, tmp_path / name)
    for source, result in ((form, "a"), (name, "b")):
        sprq("render", source, "-o", f"{result}.out.png")
        sprq("convert", source, "-s", "gba", "--depth", 8, "-o", result)
    for ending in ("out.png", "tiles", "map"):
        assert (tmp_path / f"a.{ending}").read_bytes() == (tmp_path / f"b.{ending}").read_bytes()


def test_a_scene_and_a_picture_are_known_by_theirs(sprq, data, tmp_path):
    shutil.copytree(data / "scenes/md/game", tmp_path / "folder.json")
    shutil.copy(tmp_path / "folder.json/scene.json", tmp_path / "folder.json/scene.tmj")
    sprq("render", "folder.json", "-o", "a.png")
    sprq("render", "folder.json/scene.tmj", "-o", "b.png")
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()
    shutil.copy(tmp_path / "sheet.png", tmp_path / "sheet.tmx")
    sprq("convert", "sheet.tmx", "-s", "md", "-o", "sheet")


def test_json_from_before_1_2(draw):
    tileset = {"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "sheet.png"}
    tileset |= {"tiles": {"0": {"animation": [{"tileid": 3, "duration": 9}]}}, "properties": {}}
    tileset |= {"tileproperties": {"1": {"Solid": True}}}
    old = {"width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "tilesets": [tileset]}
    old |= {"layers": [{"type": "tilelayer", "width": 2, "height": 2, "data": [1, 2, 3, 4]}]}
    old |= {"properties": {"Music": "a", "music": 1}, "propertytypes": {"music": "int"}}
    assert tiles_of(draw(json.dumps(old))) == [[4, 2], [3, 4]]


def test_tilesets_in_any_order(draw, tmp_path):
    Image.new("RGB", (8, 8), (224, 0, 0)).save(tmp_path / "seven.png")
    tilesets = TILESET.format(5, "seven.png") + TILESET.format(1, "sheet.png")
    assert tiles_of(draw(level(tilesets=tilesets, cells="5,1,4,5"))) == [[7, 1], [4, 7]]


@pytest.mark.parametrize("opening", ["file://", "FILE://localhost", "file:"])
def test_a_source_may_be_a_url(draw, tmp_path, opening):
    shutil.copy(tmp_path / "sheet.png", tmp_path / "my é.png")
    tilesets = TILESET.format(1, f"{opening}{tmp_path}/my%20%C3%a9.png")
    assert tiles_of(draw(level(tilesets=tilesets))) == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("windows-1252", "café €"), ("KOI8-R", "земля"), ("Shift_JIS", "地面"), ("UTF-16", "地面")],
)
def test_xml_in_the_encoding_that_it_states(draw, encoding, name):
    text = f'<?xml version="1.0" encoding="{encoding}"?>{level(name=name)}'
    assert tiles_of(draw(text.encode(encoding), "--layer", name)) == [[1, 2], [3, 4]]


def test_an_unknown_encoding_is_named(sprq, tmp_path):
    (tmp_path / "map.tmx").write_text(f'<?xml version="1.0" encoding="runic"?>{level()}')
    assert '"runic"' in sprq("render", "map.tmx", "-o", "out.png", status=1).stderr


@pytest.mark.parametrize(("source", "cause"), [("gone.png", "gone.png"), ("photo.jpg", "JPEG")])
def test_a_hidden_image_need_not_be_readable(sprq, draw, tmp_path, source, cause):
    Image.new("RGB", (4, 4)).save(tmp_path / "photo.jpg")
    sketch = f'<imagelayer name="sketch"><image source="{source}"/></imagelayer>'
    assert tiles_of(draw(level(f'<group visible="0">{sketch}</group>'))) == [[1, 2], [3, 4]]
    assert cause in sprq("render", "map.tmx", "--layer", "sketch", "-o", "x.png", status=1).stderr
    (tmp_path / "map.tmx").write_text(level(sketch))
    assert cause in sprq("render", "map.tmx", "-o", "x.png", status=1).stderr


@pytest.mark.parametrize(
    ("layer", "size"),
    [
        ('<imagelayer offsety="-3"><image source="sheet.png"/></imagelayer>', (32, 19)),
        ('<imagelayer visible="0"><image source="sheet.png"/></imagelayer>', (32, 16)),
        ('<imagelayer repeatx="1" offsetx="99"><image source="sheet.png"/></imagelayer>', (16, 16)),
        ('<objectgroup offsetx="40" offsety="-40"/>', (16, 16)),
        (GROUND.format("far", 'offsetx="8" offsety="-2"', "0,0,0,0"), (24, 18)),
    ],
)
def test_the_picture_grows_as_tileds_but_the_level_does_not(sprq, draw, tmp_path, layer, size):
    assert draw(level(layer)).shape[1::-1] == size
    sprq("convert", "map.tmx", "-s", "md", "-o", "level")
    assert (tmp_path / "level.map").stat().st_size == 2 * 2 * 2


@pytest.mark.parametrize("ending", ["bmp", "gif"])
def test_a_tileset_may_be_any_picture(draw, tmp_path, ending):
    Image.open(tmp_path / "sheet.png").quantize(4).save(tmp_path / f"sheet.{ending}")
    assert tiles_of(draw(level(tilesets=TILESET.format(1, f"sheet.{ending}")))) == [[1, 2], [3, 4]]
