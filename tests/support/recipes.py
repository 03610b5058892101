"""The recipes of docs/toolchains.md: art for them, and a check of what a console then shows."""

import itertools
import random
import re

import numpy as np
from PIL import Image

SECTIONS = {
    "gbdk": "GBDK-2020",
    "sgdk": "SGDK",
    "neslib": "neslib",
    "tonc": "libtonc",
    "pvsneslib": "PVSnesLib",
    "devkitsms": "devkitSMS",
}
SCREENS = {
    "gbdk": (160, 144),
    "sgdk": (320, 224),
    "neslib": (256, 240),
    "tonc": (240, 160),
    "pvsneslib": (256, 224),
    "devkitsms": (256, 192),
}
TICKS = [6, 3, 9, 12]
HERO_CORNER = 68, 48  # of a frame of 24x32 whose middle is at 80, 64
# Colours that every console tells apart.
SKY, RED, GREEN, BLUE = (0, 0, 0), (170, 0, 0), (0, 170, 0), (0, 0, 170)
GREY, CYAN, PINK = (170, 170, 170), (0, 170, 170), (255, 85, 255)
WHITE, YELLOW, ORANGE = (255, 255, 255), (255, 255, 85), (255, 85, 0)


def draw_title(width, height):
    """Blocks of 16x16 from a few tiles and their mirror images, in two sets of colours."""
    chance = random.Random(1)
    tiles = [np.array(chance.choices(range(4), k=64)).reshape(8, 8) for _ in range(6)]
    tiles += [np.fliplr(tiles[0]), np.flipud(tiles[1])]
    sets = np.array([[SKY, RED, GREEN, BLUE], [SKY, GREY, CYAN, PINK]], np.uint8)
    picture = np.zeros((height, width, 3), np.uint8)
    for y, x in itertools.product(range(0, height, 16), range(0, width, 16)):
        block = np.block([[chance.choice(tiles) for _ in range(2)] for _ in range(2)])
        picture[y : y + 16, x : x + 16] = sets[chance.randrange(2)][block]
    return picture


def draw_hero():
    """Indices into the hero's colours: ragged figures, of which the last mirrors the first."""
    chance = random.Random(2)
    frames = np.zeros((len(TICKS), 32, 24), np.uint8)
    for frame, (top, bottom) in zip(frames, [(0, 32), (5, 27), (11, 30)], strict=False):
        for y in range(top, bottom):
            left, right = y // 4, 24 - chance.randrange(5)
            frame[y, left:right] = chance.choices([1, 2, 3], k=right - left)
    frames[-1] = np.fliplr(frames[0])
    return frames


HERO_COLOURS = np.array([SKY, WHITE, YELLOW, ORANGE], np.uint8)


def write_art(folder, size):
    Image.fromarray(draw_title(*size)).save(folder / "title.png")
    frames = [Image.frombytes("P", (24, 32), frame.tobytes()) for frame in draw_hero()]
    for frame in frames:
        frame.putpalette(HERO_COLOURS.tobytes())
    timing = {"duration": [ticks * 50 // 3 for ticks in TICKS], "loop": 0, "disposal": 2}
    frames[0].save(
        folder / "hero.gif", save_all=True, append_images=frames[1:], transparency=0, **timing
    )


def write_recipe(root, folder, toolchain):
    """Writes the art, animate.h and main.c. Returns the commands that convert the art."""
    page = (root / "docs" / "toolchains.md").read_text()
    section = page.split(f"\n## {SECTIONS[toolchain]}\n")[1]

    def first_block(text, language):
        return re.search(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)[1]

    (folder / "animate.h").write_text(first_block(page, "c"))
    (folder / "main.c").write_text(first_block(section, "c"))
    write_art(folder, SCREENS[toolchain])
    return first_block(section, "sh")


def looks_like(shown, wanted):
    """Emulators have their own RGB: each colour must become one other, and one that is near it."""
    pairs = np.unique(np.dstack([wanted, shown]).reshape(-1, 6).view("V6")).view(np.uint8)
    pairs = pairs.reshape(-1, 2, 3).astype(int)
    one_to_one = all(len(np.unique(pairs[:, side], axis=0)) == len(pairs) for side in (0, 1))
    return one_to_one and abs(pairs[:, 0] - pairs[:, 1]).max() < 120


def frames_shown(pictures, size):
    """For each picture, the frame of the hero that it shows before the title, or None."""
    scenes = []
    for frame in draw_hero():
        scenes.append(draw_title(*size))
        x, y = HERO_CORNER
        scenes[-1][y : y + 32, x : x + 24][frame > 0] = HERO_COLOURS[frame[frame > 0]]
    verdicts = {}
    for picture in pictures:
        key = picture.tobytes()
        if key not in verdicts:
            matches = (i for i, scene in enumerate(scenes) if looks_like(picture, scene))
            verdicts[key] = next(matches, None)
        yield verdicts[key]


def check_animation(pictures, size):
    """The last pictures must be the title behind each frame in turn, for that frame's time."""
    cycle = [frame for frame, ticks in enumerate(TICKS) for _ in range(ticks)]
    shown = list(frames_shown(pictures[-len(cycle) - 5 :], size))
    assert any(shown == (cycle * 3)[start : start + len(shown)] for start in range(len(cycle))), (
        shown
    )
