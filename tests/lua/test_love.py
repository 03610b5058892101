"""The LÖVE example, played in a real window on a virtual screen."""

import shutil

import numpy as np
import pytest
from PIL import Image

pytestmark = pytest.mark.skipif(
    not (shutil.which("love") and shutil.which("xvfb-run")), reason="it needs LÖVE and Xvfb"
)

# Plays the game at 60 steps a second, with many steps to each frame that is shown.
PLAYER = """
function love.errorhandler(message) io.stderr:write(debug.traceback(message)) end
require("game")
local moves, held, update = MOVES, "", love.update
function love.keyboard.isDown(key) return held:find(key) end
function love.update()
    local move = table.remove(moves, 1)
    if not move then return love.event.quit() end
    held = move[1]
    for _ = 1, move[2] do update(1 / 60) end
    love.graphics.captureScreenshot(function(shot)
        local file = assert(io.open(move[3] .. ".png", "wb"))
        file:write(shot:encode("png"):getString())
        file:close()
    end)
end
"""
RED, GOLD, DAY, NIGHT = (0xE8, 0x50, 0x3C), (0xFF, 0xD8, 0x4A), (0x9C, 0xD8, 0xF0), (40, 40, 92)


def box_of(picture, colour):
    rows, columns = np.nonzero((np.array(picture) == colour).all(axis=2))
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


@pytest.fixture
def play(root, build, run_lua, tmp_path):
    def run(*moves, edit=lambda source: source):
        game = tmp_path / "game"
        shutil.copytree(root / "examples/love", game)
        (game / "game.lua").write_text(edit((game / "main.lua").read_text()))
        listed = ", ".join(f'{{"{keys}", {steps}, {i}}}' for i, (keys, steps) in enumerate(moves))
        (game / "main.lua").write_text(PLAYER.replace("MOVES", f"{{{listed}}}"))
        folders = {"HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path)}
        printed = run_lua(["xvfb-run", "-a", "love", game], [build / "lua/5.1"], **folders)
        assert "traceback" not in printed, printed
        shots = [Image.open(tmp_path / f"{i}.png").convert("RGB") for i in range(len(moves))]
        return [shot.resize((320, 176), Image.Resampling.NEAREST) for shot in shots]

    return run


def test_the_hero_runs_jumps_and_takes_coins(play):
    standing, running, jumping = play(("", 40), ("right", 30), ("space", 5))
    assert standing.getpixel((160, 30)) == DAY
    left, top, _, bottom = box_of(standing, RED)
    assert 128 < top < bottom < 144
    assert box_of(running, RED)[0] == pytest.approx(left + 55, abs=1)
    assert box_of(jumping, RED)[1] < top - 10
    score = 200, 0, 320, 20
    assert box_of(standing.crop(score), GOLD)
    assert standing.crop(score).tobytes() != running.crop(score).tobytes()


def test_the_last_coin_leads_to_the_next_level(play):
    def with_one_coin(source):
        return source.replace('mark == "o"', 'mark == "o" and column == 5')

    won, next_level = play(("right", 50), ("", 100), edit=with_one_coin)
    assert box_of(won.crop((100, 35, 220, 55)), (255, 255, 255))
    assert next_level.getpixel((160, 30)) == NIGHT
    assert box_of(next_level, RED)
