"""The mGBA player on ROMs of our own, with mGBA's renderer as the judge."""

import os
import re
import shutil
import subprocess

import pytest
from PIL import Image

ROMS = ["demo.gba", "demo.gb", "demo.gbc"]


@pytest.fixture(scope="module")
def roms(root, tmp_path_factory):
    if not (shutil.which("arm-none-eabi-gcc") and shutil.which("sdcc")):
        pytest.skip("the demos need arm-none-eabi-gcc and sdcc")
    folder = tmp_path_factory.mktemp("roms")
    subprocess.run([root / "examples/mgba/demo/build.sh"], cwd=folder, check=True)
    return folder


@pytest.fixture
def player(build):
    if not (build / "mgba-player").exists():
        pytest.skip("the player needs libmgba and SDL2")
    return build / "mgba-player"


@pytest.fixture
def play(player, roms):
    def run(line, status=0):
        done = subprocess.run(
            [player, *line.split()], cwd=roms, capture_output=True, text=True, check=False
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


def totals(report):
    numbers = map(int, re.findall(r"\d+", report.splitlines()[-1]))
    return dict(zip(["frames", "changing", "same", "rounded", "differ"], numbers, strict=True))


@pytest.mark.parametrize("way", ["", "--by-line", "--tier scalar"])
@pytest.mark.parametrize("rom", ROMS)
def test_moving_and_still_frames_match_mgba(play, rom, way):
    found = totals(play(f"{rom} --compare --skip 20 --frames 140 {way}"))
    assert found["same"] == 140
    assert 100 < found["changing"] < 120


def test_a_comparison_tells_rounding_from_an_object_a_line_early(play):
    report = play("demo.gba --autoplay --compare --skip 890 --frames 150", status=3)
    frames = report.splitlines()[:-1]
    assert all(line.endswith("on lines 100 to 100") for line in frames)
    assert totals(report)["differ"] == len(frames) > 0
    assert totals(report)["rounded"] > 0


@pytest.mark.parametrize(("rom", "size"), [("demo.gba", (240, 160)), ("demo.gbc", (160, 144))])
def test_either_renderer_saves_the_last_frame(play, roms, rom, size):
    for renderer in ["sprq", "mgba"]:
        play(f"{rom} --frames 20 --renderer {renderer} -o {renderer}.png")
    ours, theirs = Image.open(roms / "sprq.png"), Image.open(roms / "mgba.png")
    assert ours.size == size
    assert len(ours.getcolors(1000)) > 16
    assert ours.tobytes() == theirs.tobytes()
    assert not list(roms.glob("*.sav"))


def test_the_adapter_follows_states_resets_and_hidden_layers(root, build, player, roms):
    example, libraries = root / "examples/mgba", build / ".libs"
    sources = [example / name for name in ["adapter.c", "compare.c", "player.c"]]
    flags = [f"-I{root / 'include'}", f"-I{example}", f"-L{libraries}", f"-Wl,-rpath,{libraries}"]
    command = ["cc", root / "tests/data/mgba_front_end.c", *sources, *flags, "-o", "front-end"]
    subprocess.run([*command, "-lsprq-io", "-lsprq", "-lmgba"], cwd=roms, check=True)
    for rom in ROMS:
        report = subprocess.check_output(["./front-end", rom], cwd=roms, text=True)
        assert report.count(": 40 identical") == 3, rom + report


def test_timing_names_every_way(play):
    ways = re.findall(r"^(.+): [\d.]+ us$", play("demo.gb --time --frames 2"), re.MULTILINE)
    assert ways[:2] == ["mGBA", "none"]
    assert ways[-1] == ways[-2] + ", by line"


def test_the_window_runs_until_it_is_told_to_stop(player, roms, tmp_path):
    rom = shutil.copy(roms / "demo.gb", tmp_path)
    drivers = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    start = subprocess.Popen([player, rom], env=os.environ | drivers)
    with pytest.raises(subprocess.TimeoutExpired):
        start.wait(1)
    start.terminate()
    assert start.wait() in (0, -15)


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("missing.gba --frames 1", 1, "missing.gba: No such file"),
        ("demo.ihx --frames 1", 1, "demo.ihx is not a GBA, Game Boy or Color ROM"),
        ("demo.gb --frames 1x", 2, "'1x' is not a number of frames"),
        ("demo.gb --compare", 2, "need --frames"),
        ("demo.gb --renderer gl", 2, "not 'gl'"),
        ("--frames 1", 2, "expected one ROM"),
    ],
)
def test_mistakes_are_named(play, line, status, message):
    assert message in play(line, status)
