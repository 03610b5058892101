"""What --help says, and what a mistake gets."""

import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.support import sonic_files

sys.path.append(str(Path(__file__).parent))

import mk64


@pytest.fixture
def helps(sprq):
    names = re.findall(r"^  (\S+(?: \S+)?) {2,}", sprq("--help").stdout, re.MULTILINE)
    assert "tiers" in names
    return {name: sprq(*name.split(), "--help").stdout for name in names}


def example(text):
    return shlex.split(text.partition("Example:\n  sprq ")[2])


@pytest.fixture
def inputs(sprq, build, data, blocks, tmp_path):
    """The files that the examples name."""
    shutil.copytree(data / "scenes/md/game", tmp_path / "scene")
    shutil.copytree(data / "sonic/s2_game", tmp_path / "sonic-scene")
    shutil.copy(data / "sonic/s2_game/mappings.bin", tmp_path)
    shutil.copy(data / "sonic/dplc_s1/dplc.bin", tmp_path)
    sonic_files.write_object(build / "sprq", tmp_path)
    sonic_files.write_level(build / "sprq", tmp_path, "S1", "Green Hill Zone Act 1")
    (tmp_path / "tiles").mkdir()
    for name, size in ("title", (160, 144)), ("hero", (96, 48)), ("tree", (8, 8)):
        Image.new("RGB", size, "red").save(tmp_path / f"{name}.png")
    for name in "font", "tiles/a":
        Image.new("L", (8, 8), 255).save(tmp_path / f"{name}.png")
    for name, content in {
        "course.bin": b"course",
        "functions.json": blocks("modding-reference.md", "json")[0].encode(),
        "game.json": b"{}",
        "game.nes": b"NES\x1a\2\1".ljust(0xA010, b"\0"),
        "level.gpl": b"GIMP Palette\n255 0 0\n",
        "mk64.z64": mk64.make_rom(),
        "plant.bin": bytes(32 * 64),
        "plant.tlut": bytes(2),
        "tiles/manifest.json": b'{"overrides": [{"file": "a.png"}]}',
        "trace.txt": b"addr 0000\ndata 01\nframe\n",
    }.items():
        (tmp_path / name).write_bytes(content)
    for order in "z64", "v64":
        sprq("rom", "fix", "mk64.z64", "--chip", 6102, "--order", order, "-o", f"game.{order}")


def test_every_example_works(sprq, helps, inputs):
    for name in sorted(helps, key=lambda name: name == "course build"):
        words = example(helps[name])
        assert words[: len(name.split())] == name.split()
        sprq(*words)


def test_every_mistyped_name_gets_a_suggestion(sprq, helps, inputs):
    def suggestion(*words):
        return re.findall(r'did you mean "(.*)"', sprq(*words, status=2).stderr)

    named = 0
    for name, text in helps.items():
        first, *rest = name.split()
        assert suggestion(first + "q", *rest) == [first]
        assert suggestion(*(name + "q").split()) == [name]
        words = example(text) + ["--palette", "level.gpl"] * ("--palette FILE" in text)
        for option, value, listed in re.findall(r"--(\S+) (\S*) .*(\n +\[[^]]*\])?", text):
            choices = re.findall(r"\w+", value if "|" in value else listed)
            if choices:
                named += 1
                longest = max(choices, key=len)
                assert suggestion(*words, f"--{option}", longest + "q") == [longest]
                assert suggestion(*words, f"--{option}q") == [option]
    assert named > 30


def test_help_may_come_first(sprq):
    assert sprq("help", "tiles", "decode").stdout == sprq("tiles", "decode", "-h").stdout
    assert "tiles encode" in sprq("help", "tiles").stdout


def test_bad_usage_exits_with_2(sprq):
    assert "--loud" in sprq("tiers", "--loud", status=2).stderr
    assert '"extra"' in sprq("tiers", "extra", status=2).stderr
    assert sprq(status=2).stdout == sprq("tiles", status=2).stdout == ""


def test_tiers_start_with_scalar(sprq):
    assert sprq("tiers").stdout.splitlines()[0] == "scalar"
