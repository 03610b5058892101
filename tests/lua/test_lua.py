"""The Lua binding, under each interpreter."""

import platform
import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

HERE = Path(__file__).resolve().parent


@pytest.mark.parametrize("program", ["values.lua", "lifetimes.lua"])
def test_program(lua, program):
    lua(HERE / program)


def test_every_function_works_and_no_argument_crashes(lua):
    said = lua(HERE / "sweep.lua")
    functions, calls, unreached = map(int, re.findall(r"\d+", said)[:3])
    print(said)
    assert unreached < functions / 10, said
    assert functions > 200
    assert calls > 100 * functions


@pytest.mark.skipif(
    platform.machine() != "x86_64" or not shutil.which("qemu-x86_64"), reason="it needs QEMU"
)
def test_a_processor_with_only_sse2(run_lua, build):
    emulated = ["qemu-x86_64", "-cpu", "qemu64,-sse3", shutil.which("lua5.4")]
    tier = 'print(require("sprq").tier_best())'
    assert run_lua([*emulated, "-e", tier, HERE / "values.lua"], [build / "lua/5.4"]) == "scalar\n"


def test_the_guide(lua, root, tmp_path):
    snippets = re.findall(r"^```lua\n(.*?)^```", (root / "docs/lua.md").read_text(), re.S | re.M)
    assert len(snippets) > 5
    for number, snippet in enumerate(snippets):
        program = tmp_path / f"snippet{number}.lua"
        program.write_text(f'local sprq = require("sprq") {snippet}')
        assert lua(program).splitlines() == re.findall(r"--> (.*)", snippet)


def test_the_example_draws_a_scene_that_moves(lua, root, tmp_path):
    pictures = []
    for frame in "0", "40":
        lua(root / "examples/lua/scene.lua", "scene.png", frame)
        pictures.append(Image.open(tmp_path / "scene.png").convert("RGB"))
    first, later = pictures
    assert first.getpixel((0, 0)) == (50, 36, 104)
    assert first.getpixel((220, 60)) == (0xFF, 0xE9, 0xA8)
    for band in (0, 20, 320, 55), (0, 80, 320, 120), (0, 120, 320, 180):  # birds, hills, water
        assert first.crop(band).tobytes() != later.crop(band).tobytes()
