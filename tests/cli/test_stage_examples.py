"""The SDL2 examples, played without a window."""

import os
import re
import runpy
import subprocess

import numpy as np
import pytest
from PIL import Image

EXAMPLES = ["platformer", "mode7", "cycling"]


@pytest.fixture
def play(build, tmp_path):
    """Gives an example's last frame, and the numbers that it reports."""

    def run(example, frames, *keys):
        holds = [f"--hold={key}" for key in keys]
        command = [build / example, f"--frames={frames}", *holds, "--output", tmp_path / "out.png"]
        report = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        picture = np.asarray(Image.open(tmp_path / "out.png"))
        return picture, [int(number) for number in re.findall(r"-?\d+", report)]

    return run


@pytest.mark.parametrize("example", EXAMPLES)
def test_gallery_shows_what_the_example_draws(root, build, example):
    gallery = runpy.run_path(root / "examples/stage/make_gallery.py")
    drawn = np.asarray(gallery["capture"](build, example, gallery["STILLS"][example]))
    shown = np.asarray(Image.open(root / f"docs/images/{example}.png").convert("RGB"))
    # The art comes from sin and pow, whose last bits differ between C libraries.
    assert (drawn != shown).any(axis=2).mean() < 0.002


@pytest.mark.parametrize("example", EXAMPLES)
def test_runs_in_a_window(build, example):
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy"}
    result = subprocess.run([build / example, "--frames=3"], env=environment, capture_output=True)
    assert result.returncode == 0, result.stderr
    assert b"space" in result.stdout


def test_unknown_key_is_bad_usage(build):
    result = subprocess.run([build / "cycling", "--hold=up"], capture_output=True)
    assert result.returncode == 2
    assert b"Usage" in result.stderr


def test_fox_obeys_the_keys(play):
    _, (_, _, start_x, ground) = play("platformer", 1)
    _, (_, _, x, y) = play("platformer", 20, "left")
    assert x < start_x - 20
    assert y == ground
    _, (_, _, x, y) = play("platformer", 20, "action")
    assert x == start_x
    assert y < ground - 32


def test_fox_takes_a_coin_sinks_and_stops_at_rock(play):
    _, (coins, _, x, y) = play("platformer", 400, "right")
    assert coins >= 1
    assert y > 140
    assert play("platformer", 800, "right")[1][2:] == [x, y]


def test_autopilot_finishes_the_level(play):
    _, (coins, _, x, _) = play("platformer", 700)
    assert coins >= 5
    assert x > 72 * 16


def test_racer_keeps_to_the_road_only_when_steered(play):
    _, (degrees, aside) = play("mode7", 700)
    assert degrees > 180
    assert aside < 22
    assert play("mode7", 250, "action")[1][1] > 22


def test_cycling_moves_the_water_and_not_the_rock(play):
    changed = (play("cycling", 1)[0] != play("cycling", 10)[0]).any(axis=2)
    assert changed[80:115, 185:205].mean() > 0.8
    assert not changed[85:130, 235:275].any()
    assert (play("cycling", 10, "left")[0] != play("cycling", 10)[0]).any()
