"""What version 1.0.0 wrote still opens, whole. tests/data/1.0.0/README.md says what each is."""

import json
import random
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
import sprq as library
from PIL import Image

sys.path.append(str(Path(__file__).parents[1] / "cli"))

import mk64

# The options that each picture was converted with, and that draw it back.
ART = {
    "cgb": "-s cgb",
    "gb_no_map": "-s gb --no-map",
    "md_clear": "-s md",
    "nes_metatiles": "-s nes --metatile 16x16",
    "pce": "-s pce",
    "sms": "-s sms",
    "snes": "-s snes --tile-base 5",
}
SAVED_AT_LINE = 100


def noise(size, seed=0):
    return bytearray(random.Random(size + seed).randbytes(size))


def console(name):
    """A console whose memory is noise."""
    if name == "nes":
        return library.Nes(
            chr=noise(8192), nametables=noise(2048), palette=noise(32), oam=noise(256)
        )
    if name == "gb":
        registers = bytes([0xF3, 0, 9, 5, 0, 0, 0, 0xE4, 0xE4, 0x1B, 40, 60])  # a window is showing
        return library.GameBoy(vram=noise(8192), oam=noise(160), registers=registers)
    if name == "md":
        registers = bytes.fromhex("04 44 30 3c 07 6c 00 00 00 00 00 00 81 37 00 02 01 00 00")
        memory = {"vram": noise(65536), "cram": noise(128), "vsram": noise(80)}
        return library.MegaDrive(registers=registers.ljust(24, b"\0"), **memory)
    memory = {"tiles": noise(8192), "cells": noise(8736), "map": noise(56 * 34 * 2)}
    palettes = {"tile_palettes": noise(4096), "sprite_palettes": noise(128)}
    return library.Jcap(sat=noise(384), **memory, **palettes)


def finish_frame(machine):
    """Returns the codes of the two lines that follow a saved state."""
    width, height = machine.size
    frame = np.zeros((height, width), np.uint16)
    machine.draw_until(frame, SAVED_AT_LINE + 2, 0)
    return frame[SAVED_AT_LINE : SAVED_AT_LINE + 2]


def dma(system, table):
    return library.Oam(system, table, read=lambda address: address * 7 % 251)


def pixels(picture):
    return np.asarray(Image.open(picture).convert("RGBA"))


@pytest.fixture
def old(data, tmp_path):
    return Path(shutil.copytree(data / "1.0.0", tmp_path, dirs_exist_ok=True))


@pytest.mark.parametrize("name", ["gb", "jcap", "md", "nes"])
def test_a_console_goes_on_from_its_state(old, name):
    machine, expected = console(name), json.loads((old / "states/flags.json").read_text())[name]
    machine.load_state((old / f"states/{name}.state").read_bytes())
    assert {key: getattr(machine.flags, key) for key in expected} == expected
    assert (finish_frame(machine) == np.asarray(Image.open(old / f"states/{name}.png"))).all()


@pytest.mark.parametrize(("system", "size"), [("gb", 160), ("nes", 256)])
def test_a_dma_goes_on_from_its_state(old, system, size):
    table = bytearray(size)
    oam = dma(system, table)
    oam.load_state((old / f"states/{system}.dma").read_bytes())
    oam.run_dma(1000)
    assert table == (old / f"states/{system}.oam").read_bytes()


def test_a_mod_save_restores_the_machine_its_tiles_and_its_hooks(old):
    memory, restored = bytearray(8192), []
    mods = library.Mods(chr=memory, tiles=old / "pack")
    mods.hooks.add("lives", bytes, restored.append)
    mods.load()
    mods.load_state(old / "states/mods.save", restored.append)
    assert restored == [b"the machine", b"\x09"]
    assert memory == (old / "replayed.chr").read_bytes()


@pytest.mark.parametrize("caches_alone", [False, True])
def test_a_pack_replaces_the_same_tiles(sprq, old, caches_alone):
    for picture in (old / "pack").glob("*.png") if caches_alone else []:
        picture.unlink()
    sprq("mod", "replay", "trace", "--tiles", "pack", "-o", "out")
    assert (old / "out").read_bytes() == (old / "replayed.chr").read_bytes()


@pytest.mark.parametrize("name", ["cgb", "dmg", "jcap", "md", "nes"])
def test_a_scene_draws_the_same(sprq, old, name):
    sprq("render", f"scenes/{name}", "--native", "-o", "out.png")
    drawn, expected = (Image.open(old / path) for path in ("out.png", f"scenes/{name}.png"))
    assert (drawn.size, drawn.tobytes()) == (expected.size, expected.tobytes())


@pytest.mark.parametrize("name", ART)
def test_converted_art_reverts_to_the_same_picture(sprq, old, name):
    sprq("revert", f"art/{name}", *ART[name].split(), "--width", 4, "-o", "out.png")
    assert np.array_equal(pixels(old / "out.png"), pixels(old / f"art/{name}.png"))


def test_one_of_several_pictures_reverts(sprq, old):
    sprq(*["revert", "art/both", "--picture", "clear", "-s", "md", "--width", "4", "-o", "out.png"])
    assert np.array_equal(pixels(old / "out.png"), pixels(old / "art/both.png"))


@pytest.mark.parametrize("system", ["md", "nes"])
def test_a_table_of_frames_has_the_same_form(sprq, old, system):
    sprq("sheet", "hero.png", "-s", system, "--frame", "8x8", "-o", "out")
    for part in "frames", "tiles", "pal":
        assert (old / f"out.{part}").read_bytes() == (old / f"hero/{system}.{part}").read_bytes()


def test_the_comment_of_a_renumbered_sheet_is_understood(sprq, old):
    sprq("tiles", "encode", "renumbered.png", "-f", "nes", "-o", "out")
    assert (old / "out").read_bytes() == noise(48)


def test_a_course_folder_builds_with_its_edit_and_its_profile(sprq, old):
    (old / "rom").write_bytes(mk64.make_rom())
    sprq("course", "build", "rom", "course", "--profile", "profile.json", "-o", "hack")
    sprq("course", "extract", "hack", "--profile", "profile.json", "-o", "again")
    for name in "objects", "paths", "sections", "signs", "surfaces":
        edited, built = (old / folder / f"{name}.json" for folder in ("course", "again"))
        assert json.loads(built.read_text()) == json.loads(edited.read_text())
    assert (old / "hack").read_bytes() != (old / "rom").read_bytes()
