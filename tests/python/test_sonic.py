"""The Sonic disassemblies from Python: the guide, and a level on the stage."""

import numpy as np
import pytest
import sprq

from tests.support import sonic_files

PROJECT = "SonLVL INI Files/SonLVL.ini"


@pytest.fixture
def planes(build, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sonic_files.write_object(build / "sprq", tmp_path)
    return sonic_files.write_level(build / "sprq", tmp_path, "S3K")


def test_the_guide(planes, blocks):
    names = {}
    exec(blocks("sonic.md", "python")[0], names)
    assert len(sprq.read_mappings(names["plain"], "s3k").frames) == 3
    assert sprq.list_sonic_levels(PROJECT) == "Game\\Test Zone Act 1\n"
    assert (np.array(sprq.draw_sonic_level(PROJECT, "Test Zone Act 1")) == planes[0] % 64).all()


def test_the_game_must_be_named(planes):
    with pytest.raises(sprq.ArgumentError, match="which game"):
        sprq.load_sonic_sheet("bug.nem", "bug.asm")
    assert sprq.load_sonic_sheet("bug.nem", "bug.asm", format="s1")[1].frames == 3


def test_planes_and_sprites_stack_as_on_the_console(planes):
    front, back, colours = planes
    stage = sprq.Stage(128, 96)
    level = stage.load_sonic_level(PROJECT, "Test Zone Act 1")
    assert (level.width, level.height, level.background_width) == (384, 256, 256)
    block, _ = stage.add_sheet(np.full((40, 40), 5, np.uint8))
    stage.push_sprites([sprq.StageSprite(cell=block, z=1)])
    stage.set_camera(200, 24)

    front, back = front[24:120, 200:328], back[:96, 100:228]
    expected = np.where(front, front, np.where(back, back, 32))
    expected[:40, :40] = 5
    for plane in back, front:
        expected = np.where(plane >= 64, plane, expected)
    assert (np.array(stage.to_image().convert("RGB")) == colours[expected % 64]).all()


def test_a_level_that_fails_leaves_the_stage_as_it_was(planes):
    stage = sprq.Stage(16, 16, palette_size=16)
    with pytest.raises(sprq.Error, match="palette"):
        stage.load_sonic_level(PROJECT, "Test Zone Act 1")
    assert stage.add_layer() == 0
