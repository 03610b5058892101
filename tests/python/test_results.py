"""The package gives what the command, the emulators and Tiled do."""

import io
import json
import struct
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import sprq as package
from PIL import Image


def rgba(picture):
    return np.asarray(picture.convert("RGBA"))


def test_nes_tiles_are_two_planes():
    tiles = package.decode_tiles(b"\x80" + bytes(7) + b"\x81" + bytes(7), package.TileFormat.NES)
    assert (tiles.dtype, tiles.shape) == (np.uint8, (1, 8, 8))
    assert tiles[0].tolist() == [[3, 0, 0, 0, 0, 0, 0, 2]] + [[0] * 8] * 7


@pytest.mark.parametrize("format", package.TileFormat)
def test_tiles_round_trip(format):
    stored = np.random.default_rng(1).bytes(package.tile_size(format) * 5)
    tiles = package.decode_tiles(stored, format.upper())
    assert package.encode_tiles(tiles, format) == stored
    assert package.encode_tiles(tiles.tolist(), format) == stored
    mirrored = package.encode_tiles(tiles[:, :, ::-1], format)
    assert np.array_equal(package.decode_tiles(mirrored, format), tiles[:, :, ::-1])


@pytest.mark.parametrize("format", package.ColourFormat)
def test_colours_round_trip(format):
    colours = [(0, 0, 0), (255, 0, 0), (0, 255, 0), (255, 255, 255)]
    stored = package.encode_colours(colours, format)
    decoded = package.decode_colours(stored, format)
    assert decoded.shape == (4, 4)
    assert package.encode_colours(decoded[:, :3], format) == stored


def test_every_form_of_a_picture_converts_as_the_command_does(title, sprq, tmp_path):
    title.putalpha(Image.fromarray(np.asarray(title).any(axis=2)).convert("L"))
    title.save(path := tmp_path / "title.png")
    title.quantize(8).save(tmp_path / "indexed.png")
    sprq("convert", path, "--system", "md", "-o", "out")
    expected = [(tmp_path / f"out.{part}").read_bytes() for part in ("tiles", "map", "pal")]
    pixels = np.asarray(title)
    wider = np.pad(pixels, ((0, 0), (0, 8), (0, 0)))[:, :160]
    swapped = package.Image(pixels[..., [2, 1, 0, 3]].tobytes(), 160, 144, "bgra32")
    forms = [title, path, str(path), tmp_path / "indexed.png", pixels, wider, swapped]
    for form in *forms, pixels.astype(int), np.asfortranarray(pixels):
        art = package.convert(form, "md")
        assert [art.tiles, art.map, art.palettes] == expected


def test_deep_greys_are_scaled_and_not_clipped(tmp_path):
    greys = np.repeat(np.array([0, 0x5555, 0xAAAA, 0xFFFF], np.uint16), 16).reshape(8, 8)
    Image.fromarray(greys).save(tmp_path / "deep.png")
    for form in tmp_path / "deep.png", Image.open(tmp_path / "deep.png"):
        art = package.convert(form, "gb")
        assert np.array_equal(rgba(art.to_image())[..., 0], greys // 257)


def test_a_console_draws_shared_memory_as_the_emulators_do(data):
    folder = data / "scenes/md/game"
    memory = {
        name: bytearray((folder / f"{name}.bin").read_bytes()) for name in ("vram", "cram", "vsram")
    }
    registers = np.array(json.loads((folder / "scene.json").read_text())["registers"], np.uint8)
    console = package.MegaDrive(**memory, registers=registers)
    codes = np.zeros(console.size[::-1], np.uint16)
    console.draw(codes)
    assert np.array_equal(codes, Image.open(folder / "frame.png"))
    assert np.array_equal(console.to_image(), package.Scene(folder).to_image())
    memory["cram"][:] = bytes(128)
    console.set_scale(2)
    assert console.to_image().size == (2 * codes.shape[1], 2 * codes.shape[0])
    assert not rgba(console.to_image())[..., :3].any()


@pytest.mark.parametrize("format", ["rgba32", "bgra32", "rgb565"])
def test_images_reach_pillow_in_their_own_colours(format):
    stage = package.Stage(5, 3)
    stage.set_colours(0, [(255, 0, 0)])
    image = package.Image(bytearray(96), 5, 3, format, pitch=32)
    stage.draw(image)
    assert (rgba(image.to_pil()) == (255, 0, 0, 255)).all()


def test_a_tiled_map_draws_as_tiled_does(data):
    folder = data / "tiled/flips"
    level, expected = package.TiledMap(folder / "map.tmx"), rgba(Image.open(folder / "frame.png"))
    assert np.array_equal(level.render(), expected)
    assert np.array_equal(level.create_stage().to_image(), expected)
    assert level.layers[level.find_layer(level.layers[0].name)].kind == "tiles"


def test_a_tiled_map_converts_as_the_command_converts_it(sprq, data, tmp_path):
    path = data / "tiled/flips/map.tmx"
    sprq("convert", path, "--system", "md", "--reduce", "-o", "level")
    art = package.convert(path, "md", reduce=True)
    assert art.tiles == (tmp_path / "level.tiles").read_bytes()
    assert art.map == (tmp_path / "level.map").read_bytes()


def test_tiled_objects_and_properties(tmp_path):
    (tmp_path / "map.tmx").write_text(
        """<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <objectgroup name="things"><object id="1" name="tür" x="2.5" y="3"><properties>
        <property name="keys" type="int" value="2"/><property name="to" value="cave"/>
        </properties></object></objectgroup></map>""",
        encoding="utf-8",
    )
    level = package.TiledMap(tmp_path / "map.tmx")
    [door] = level.objects(level.layers[0].objects)
    assert (door.name, door.x, door.shape) == ("tür", 2.5, package.TiledShape.RECTANGLE)
    assert level.properties(door.properties) == {"keys": 2, "to": "cave"}


def test_sonic_builds_the_games_table_and_changes_objects_in_place(data):
    folder = data / "sonic/s2_children"
    scene, table = package.load_sonic_scene(folder), bytearray(package.SONIC_TABLE_SIZE)
    before = scene.objects.copy()
    package.Sonic(scene.game, scene.mappings).build_all(
        scene.view, scene.objects, table, scene.children
    )
    assert table == (folder / "sat.bin").read_bytes() == package.build_sprite_table(scene).bytes
    assert (scene.objects["flags"] != before["flags"]).any()


def test_numpy_lays_records_out_as_c_does():
    sprite = package.Sprite(3, 40, 16, 32, 700, package.SpriteFlag.FLIP_Y, palette=2, priority=1)
    tables = bytearray(640), bytearray(640)
    package.pack_sat([sprite], tables[0], "md")
    package.pack_sat(package.array(package.Sprite, [sprite]), tables[1], "md")
    assert tables[0] == tables[1]
    assert package.unpack_sat(tables[0], "md").tolist() == [sprite]


def test_lists_of_unknown_length_come_whole():
    stream = package.compress(b"again " * 9, "yaz0")
    found = package.find_lz(stream * 1000)
    assert [item.offset for item in found] == list(range(0, 1000 * len(stream), len(stream)))
    assert found[0].format is package.LzFormat.YAZ0

    queue, mappings = package.Queue(capacity=1000), package.Mappings([(0, 1)], [(0, 0, 8, 8)])
    objects = package.array(package.Object, 1000)
    objects.x = np.arange(1000)
    queue.push_all("level", [0] * 1000)
    assert list(queue.build_sprites(objects, mappings, (0, 0, 600, 8)).x) == list(range(600))


def test_a_stage_takes_names_keywords_and_threads():
    stage = package.Stage(16, 16, workers=2)
    stage.set_colours(0, np.array([(10, 0, 0), (5, 6, 7)]))
    picture, _ = stage.add_sheet(np.ones((8, 8), np.uint8))
    layer = stage.add_layer(z=3, hidden=True)
    stage.set_layer(layer, blend="ADD")
    stage.scroll(layer, y=2, x=1)
    settings = stage.get_layer(layer)
    assert (settings.z, settings.blend, settings.scroll_y) == (3, package.Blend.ADD, 2)
    sprite = package.StageSprite(picture, y=4, blend="add", groups=1)
    stage.push_sprites([sprite])
    stage.push_sprites(package.array(package.StageSprite, [sprite]))
    assert stage.collide(1, 1)[["a", "b"]].tolist() == [(0, 1)]

    frame = np.zeros((16, 16, 4), np.uint8)
    bands = [package.Image(frame[top : top + 8], 16, 8, top=top) for top in (0, 8)]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(stage.draw_band, (0, 1), bands))
    assert np.array_equal(frame, stage.to_image())
    assert frame[8, 0].tolist() == [20, 12, 14, 255]


def test_mods_call_python_back(tmp_path, caplog):
    prg, seen = bytearray(b"\1\2\xff".ljust(32768, b"\0")), []
    mods = package.Mods(chr=bytearray(8192), prg=prg)
    mods.text.add_encoding("game", 0xFF, {"é": 7, "b": 8}.get)
    mods.text.stage(package.TextOverride(0, 0x8000, "game", replacement="éb"))
    assert (mods.text.commit(), prg[:3]) == (1, b"\7\x08\xff")

    mods.hooks.add("mod", lambda: b"state", seen.append)
    mods.save_state(tmp_path / "save", b"machine")
    mods.load_state(tmp_path / "save", seen.append)
    assert seen == [b"machine", b"state"]
    mods.hooks.load(struct.pack("<H64sH", 1, b"stranger", 0))
    assert "stranger" in caplog.text

    tracker = package.TileMods(bytearray(8192), observer=seen.append)
    tracker.seek(32, 0)
    tracker.write_bytes(32, b"tile", 0)
    tracker.flush()
    assert (seen[-1].address, seen[-1].bytes) == (32, b"tile")


def test_the_bus_is_read_through_python():
    table = bytearray(160)
    oam = package.Oam("gb", table, read=lambda address: address & 0xFF)
    oam.start_dma(0xC0, 0)
    oam.run_dma(200)
    assert table == bytes(range(160))


def test_results_show_in_jupyter(title, data):
    shown = {
        package.convert(title, "cgb"): (160, 144),
        package.Stage(5, 3): (5, 3),
        package.Scene(data / "scenes/bench/nes_busy"): (256, 240),
    }
    for thing, size in *shown.items(), (package.decode_texture(bytes(32), "i4", 8, 8), (8, 8)):
        assert Image.open(io.BytesIO(thing._repr_png_())).size == size


def test_colours_may_be_named_and_pictures_bare(title, tmp_path):
    assert package.encode_colours(["#f00", "lime", (0, 0, 255)], "bgr555") == b"\x1f\0\xe0\3\0\x7c"
    assert package.convert(title, "cgb", transparent="FF0000").info.transparent
    title.save(tmp_path / "title.png")
    art = package.convert_pictures([tmp_path / "title.png", title, ("named", title)], "cgb")
    assert art.maps == [art.maps[0]] * 3
    names = [art.get_picture(number).name for number in range(3)]
    assert names == [str(tmp_path / "title.png"), "", "named"]


def test_a_console_has_its_other_names(title):
    assert package.convert(title, "Genesis").info.system == "md"


def test_a_fault_names_the_picture_once(title, tmp_path):
    title.crop((0, 0, 9, 8)).save(tmp_path / "odd.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "odd.png").read_bytes()[:50])
    for path in tmp_path / "odd.png", tmp_path / "cut.png":
        with pytest.raises(package.DataError) as fault:
            package.convert(path, "cgb")
        assert str(fault.value).count(path.name) == 1
