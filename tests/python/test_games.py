"""Values as a game computes them, and settings that it changes one at a time."""

import pickle

import numpy as np
import pytest
import sprq


def test_importing_warns_of_nothing(python):
    assert python("-W", "error", "-c", "import sprq").stderr == ""


def test_a_setter_keeps_the_fields_left_out():
    stage = sprq.Stage(8, 8)
    layer = stage.add_layer(z=3, parallax_x=0.5, hidden=True, blend="add")
    stage.set_layer(layer, hidden=False, scroll_y=2)
    kept = stage.get_layer(layer)
    assert (kept.z, kept.parallax_x, kept.blend) == (3, 0.5, "add")
    assert (kept.hidden, kept.scroll_y) == (False, 2)

    nes = sprq.Nes(chr=bytes(8192), nametables=bytes(2048), palette=bytes(32), oam=bytes(256))
    nes.set_registers(sprq.NesRegisters(control=0x80, v=7))
    nes.set_registers(mask=0x1E)
    assert nes.registers == sprq.NesRegisters(control=0x80, mask=0x1E, v=7)


def test_fractions_are_rounded_down_unless_they_name_something():
    stage = sprq.Stage(8, 8)
    layer = stage.add_layer()
    stage.set_time(16.67)
    stage.scroll(layer, 100.9, np.float32(-0.5))
    assert stage.get_layer(layer)[:2] == (100, -1)
    stage.set_table(layer, "line_x", np.sin(np.arange(8)))
    for call in lambda: stage.scroll(0.5, 0, 0), lambda: stage.set_time(float("nan")):
        with pytest.raises(sprq.ArgumentError, match=r"(layer|time) must be"):
            call()
    with pytest.raises(sprq.ArgumentError, match="frame_width must be an integer"):
        sprq.cut_sheet(np.ones((8, 100), np.uint8), "md", frame_width=100 / 3)


@pytest.mark.parametrize("form", [list, np.array])
@pytest.mark.parametrize("bad", [-1, 1 << 16])
def test_integers_that_do_not_fit_are_refused(form, bad):
    queue = sprq.Queue()
    queue.push_all("level", form([3, 3]))
    with pytest.raises(sprq.ArgumentError, match="from 0 to 65535"):
        queue.push_all("level", form([3, bad, 3]))
    assert list(queue.objects(3)) == [0, 1]


@pytest.mark.parametrize(("record", "field"), [(sprq.Sprite, "flags"), (sprq.TileCopy, "size")])
def test_a_field_wins_over_numpys_attribute(record, field, tmp_path):
    items = sprq.array(record, 2)
    setattr(items[0], field, 3)
    assert getattr(items[0], field) == 3
    setattr(items, field, getattr(items, field) + 4)
    assert [getattr(item, field) for item in items[::-1].copy()] == [4, 7]
    assert getattr(pickle.loads(pickle.dumps(items)), field).tolist() == [7, 4]
    np.save(tmp_path / "items.npy", items)
    assert np.load(tmp_path / "items.npy").tolist() == np.require(items, None, "C").tolist()
    assert "7" in repr(items)


def test_flips_are_fields():
    sprite = sprq.StageSprite(5, flip_x=True)
    assert (sprite.cell, sprite.flip_x, sprite.flip_y) == (5 | sprq.CELL_FLIP_X, True, False)
    assert sprite._replace(flip_x=False, flip_y=True).cell == 5 | sprq.CELL_FLIP_Y
    assert sprq.Sprite(flip_y=True).flags == sprq.SpriteFlag.FLIP_Y
    sprites = sprq.array(sprq.StageSprite, [sprite] * 3)
    sprites.flip_y = np.array([True, False, False])
    sprites[1].flip_x = False
    assert sprites.cell.tolist() == [5 | sprq.CELL_FLIP_X | sprq.CELL_FLIP_Y, 5, sprite.cell]
    assert (sprites.flip_x.tolist(), sprites[0].flip_y) == ([True, False, True], True)
    with pytest.raises(ValueError, match="read-only"):
        sprites.flip_x[0] = False


def test_a_scale_is_1_until_it_is_given_and_0_shows_nothing():
    stage = sprq.Stage(2, 2)
    sprites = sprq.array(sprq.StageSprite, 1)
    sprites.cell, _ = stage.add_sheet(np.full((2, 2, 4), 255, np.uint8))
    shown = []
    for batch in sprites, [sprq.StageSprite(1)], [(1,)], [sprq.StageSprite(1, scale_x=0)]:
        stage.clear_sprites()
        stage.push_sprites(batch)
        shown.append(stage.to_image().getpixel((0, 0))[0])
    assert shown == [255, 255, 255, 0]


def test_zero_may_be_given_where_it_is_not_the_default(title):
    assert sprq.convert(title, "pce", tile_base=0).map != sprq.convert(title, "pce").map


def test_an_array_takes_whole_records_names_and_colours():
    sprites = sprq.array(sprq.StageSprite, 3)
    sprites[0] = sprq.StageSprite(7, x=1.5, blend="add")
    sprites[1].tint = "#010203"
    sprites[2:].tint, sprites[2].blend = (4, 5, 6), "subtract"
    assert (sprites.cell.tolist(), sprites[0].x) == ([7, 0, 0], 1)
    assert sprites.blend.tolist() == [sprq.Blend.ADD.number, 0, sprq.Blend.SUBTRACT.number]
    assert sprites.tint.tolist() == [[0, 0, 0, 0], [1, 2, 3, 255], [4, 5, 6, 255]]
