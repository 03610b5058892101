"""The NES player: its frames beside Nestopia's, and the steps of docs/modding.md."""

import os
import re
import shlex
import signal
import subprocess
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image

from tests.support import libretro

NESTOPIA = {
    "nestopia_palette": "raw",
    "nestopia_overscan_v": "disabled",
    "nestopia_overscan_h": "disabled",
    "nestopia_blargg_ntsc_filter": "disabled",
    "nestopia_favored_system": "ntsc",
}
MAPPERS = {"MMC1": 1, "MMC2": 9, "MMC3": 4}
HERO, MESSAGE = np.s_[176:192, 112:128], np.s_[32:40, 16:240]


@pytest.fixture(autouse=True)
def built(build, tmp_path):
    if not (build / "demo.nes").exists():
        pytest.skip("the demo is not built; it needs cc65")
    (tmp_path / "build").symlink_to(build)


@pytest.fixture
def play(tmp_path):
    """Starts the player. Its `do` obeys commands, and returns the colour codes on the screen."""

    @contextmanager
    def start(command):
        with subprocess.Popen(
            [*shlex.split(command), "--native", "--script", "-"],
            cwd=tmp_path,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as player:

            def do(*lines):
                for line in [*lines, "shot screen.png"]:
                    print(line, file=player.stdin, flush=True)
                    assert player.stdout.readline().strip() == line.strip()
                return np.array(Image.open(tmp_path / "screen.png"))

            yield do
        assert player.returncode == 0

    return start


def differ_only_in(area, before, after):
    changed = before != after
    return 0 < changed[area].sum() == changed.sum()


def nestopias_frames(rom, held):
    if not libretro.core_path("nestopia").exists():
        pytest.skip("Nestopia is not installed")
    # The raw palette has the hue in red, the level in green and the emphasis in blue.
    pictures = libretro.run("nestopia", rom, held, NESTOPIA)
    return [np.rint(picture / 255 * [15, 3, 7]) @ [1, 16, 64] for picture in pictures]


@pytest.mark.parametrize("rom", ["demo.nes", "demo-nrom.nes"])
def test_frames_are_nestopias(rom, build, play):
    held = [""] * 10 + ["left"] * 20 + ["right up"] * 85 + ["down a"] * 5
    expected = nestopias_frames(build / rom, held)
    assert len({picture.tobytes() for picture in expected}) > 100
    with play(f"build/nes-player build/{rom}") as do:
        for frame, buttons in enumerate(held):
            screen = do(f"hold {buttons}", "run 1")
            # Until the game sets the palette, it is whatever the console powers up with.
            assert frame < 2 or np.array_equal(screen, expected[frame]), frame


@pytest.fixture(params=MAPPERS)
def banked_game(request, root, tmp_path):
    """A cartridge of tests/data/nes_mappers.s, with 128 KiB each of random PRG and CHR."""
    mapper, source = MAPPERS[request.param], root / "tests" / "data" / "nes_mappers"
    for command in (
        ["ca65", "-D", f"MAPPER={mapper}", "-o", "code.o", f"{source}.s"],
        ["ld65", "-C", f"{source}.cfg", "-o", "code", "code.o"],
    ):
        subprocess.run(command, cwd=tmp_path, check=True)
    code = np.fromfile(tmp_path / "code", np.uint8)
    prg, chr_rom = np.random.default_rng(mapper).integers(0, 256, (2, 16, 8192), np.uint8)
    prg[prg % 32 == 0], prg[prg % 32 == 1] = 0xFD, 0xFE  # the tiles that MMC2 watches for
    prg[np.s_[1::2] if request.param == "MMC1" else -1, -len(code) :] = code
    header = b"NES\x1a" + bytes([8, 16, mapper << 4]) + bytes(9)
    (tmp_path / "game.nes").write_bytes(header + prg.tobytes() + chr_rom.tobytes())
    return tmp_path / "game.nes"


def test_mappers_frames_are_nestopias(banked_game, play):
    expected = nestopias_frames(banked_game, [""] * 70)[6:]
    assert len({picture.tobytes() for picture in expected}) > 55
    with play("build/nes-player game.nes") as do:
        do("run 6")
        for frame, picture in enumerate(expected):
            # Nestopia's versions switch a bank a few dots apart from us and from each other. That
            # moves it by a tile, on the two lines that each of a frame's three bursts may span.
            differs = do("run 1") != picture
            assert np.count_nonzero(differs.any(axis=1)) <= 6, frame
            assert np.count_nonzero(differs) <= 6 * 8, frame


def test_a_save_holds_the_mapper(banked_game, play):
    with play("build/nes-player game.nes") as do:
        do("run 20", "save state")
        expected = [do("run 1") for _ in range(3)]
    with play("build/nes-player game.nes") as do:
        do("load state")
        assert np.array_equal([do("run 1") for _ in range(3)], expected)


def test_the_guide(root, play, tmp_path):
    guide = (root / "docs" / "modding.md").read_text()
    dump, game, *finishing = re.findall(r"^    (build/.*)", guide, re.MULTILINE)
    (hero,) = re.findall(r"`(tiles/asset_.*?\.png)`", guide)
    script, edited_script = re.findall(r"```json\n(.*?)```", guide, re.DOTALL)[:2]
    text = tmp_path / "tiles" / "text_overrides.json"
    settle = "run 64"  # a second, and the time in which the coins come round again

    subprocess.run(shlex.split(dump), cwd=tmp_path, check=True)
    text.write_text(script)
    with play("build/nes-player build/demo.nes") as do:
        plain = do(settle)
    with play(game) as do:
        assert np.array_equal(do(settle), plain)

        picture = Image.open(tmp_path / hero).convert("RGB")
        picture.paste("white", (0, 0, 8, 8))
        picture.save(tmp_path / hero)
        painted = do(settle)
        assert differ_only_in(HERO, plain, painted)
        assert (painted[HERO][:8, :8] == 0x30).all()

        text.write_text(edited_script)
        reworded = do(settle)
        assert differ_only_in(MESSAGE, painted, reworded)

        text.write_text(edited_script[:-10])
        assert np.array_equal(do(settle), reworded)
        text.write_text(edited_script)

        assert not np.array_equal(do("save state", "hold right", settle), reworded)
        assert np.array_equal(do("hold", "load state", settle), reworded)
    with play("build/nes-player build/demo.nes") as do:
        assert np.array_equal(do("load state", settle), plain)
    for command in finishing:
        subprocess.run(shlex.split(command), cwd=tmp_path, check=True)


def test_a_source_may_be_a_note(play, tmp_path):
    entry = '[{"bank": 0, "addr": "8000", "encoding": "ASCII", "replacement": "HI"%s}]'
    screens = []
    for source in "", ', "source": "the hint at the top"', ', "source": "LIBSPRQ DEMO"':
        (tmp_path / "text.json").write_text(entry % source)
        with play("build/nes-player build/demo.nes --text-overrides text.json") as do:
            screens.append(do("run 10"))
    without, note, misplaced = screens
    assert np.array_equal(without, note)
    assert differ_only_in(MESSAGE, without, misplaced)


def test_hidden_sprites_stall_nothing_and_are_saved(play):
    with play("build/nes-player build/demo.nes") as do:
        plain = do("run 10", "hold right", "run 50")
    # The game waits for sprite 0 in every frame, so it would not scroll without the hit.
    with play("build/nes-player build/demo.nes --hide 0-4") as do:
        hidden = do("run 10", "hold right", "run 49", "save state", "run 1")
        assert differ_only_in(HERO, plain, hidden)
        assert np.array_equal(do("load state", "hide", "run 1"), plain)
        assert np.array_equal(do("load state", "run 1"), hidden)


def test_text_is_swapped_in_the_write_buffer_through_a_table(play, tmp_path):
    (tmp_path / "my.tbl").write_text("4B=k\n45=e\n59=y\n53=s\n")
    with play("build/nes-player build/demo.nes") as do:
        plain = do("run 10")
    with play("build/nes-player build/demo.nes --table MINE=my.tbl --swap keys=eyes") as do:
        swapped = do("run 10")
    keys, eyes = (np.hsplit(screen[MESSAGE], 28)[20:24] for screen in (plain, swapped))
    assert np.array_equal(eyes, [keys[1], keys[2], keys[1], keys[3]])


def test_chr_rom_is_dumped_and_replaced_whole(play, tmp_path):
    with play("build/nes-player build/demo-nrom.nes --tile-dump") as do:
        plain = do("run 10")
    path = tmp_path / "tiles" / "asset_0000_addr0000.png"
    picture = Image.open(path).convert("RGB")
    picture.paste("white", (0, 64, 32, 72))
    picture.save(path)
    with play("build/nes-player build/demo-nrom.nes --tiles tiles") as do:
        assert differ_only_in(HERO, plain, do("run 10"))


def test_bad_input_is_explained(build, play, tmp_path):
    rom = (build / "demo.nes").read_bytes()
    (tmp_path / "short.nes").write_bytes(rom[:-1])
    (tmp_path / "mmc5.nes").write_bytes(rom[:6] + b"\x50" + rom[7:])
    (tmp_path / "mmc3.nes").write_bytes(rom[:5] + b"\x02\x40" + rom[7:] + bytes(16384))
    (tmp_path / "load").write_text("load state")
    with play("build/nes-player build/demo.nes") as do:
        do("save state")
    for arguments, status, words in [
        ("short.nes --frames 1", 1, "shorter than its header"),
        ("mmc5.nes --frames 1", 1, "mapper 5"),
        ("mmc3.nes --frames 1 --tile-dump", 1, "16 KiB of CHR ROM"),
        ("build/demo-nrom.nes --script load", 1, "line 1: state: it is a save of another game"),
        ("build/demo.nes --frames 1 --hide 64", 2, "0 to 63"),
        ("build/demo.nes --tiles", 2, "--tiles needs a value"),
    ]:
        command = ["build/nes-player", *arguments.split()]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert (result.returncode, words in result.stderr) == (status, True), result.stderr


def test_the_window_runs_until_it_is_closed(tmp_path):
    with subprocess.Popen(
        ["build/nes-player", "build/demo.nes", "--tile-dump"],
        cwd=tmp_path,
        env=os.environ | {"SDL_VIDEODRIVER": "dummy"},
        stderr=subprocess.PIPE,
        text=True,
    ) as player:
        said = next((line for line in player.stderr if "dumped" in line or "SDL2" in line), "")
        player.send_signal(signal.SIGTERM)
    if "has no SDL2" in said:
        pytest.skip("the player was built without SDL2")
    assert ("dumped 3" in said, player.returncode) == (True, 0)
