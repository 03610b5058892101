"""Draws a SNES Mode 7 floor at four times its size, blocky and sharp: sharp_floor.py OUT.png"""

import math
import sys

import numpy as np
import sprq
from PIL import Image, ImageDraw

SCALE, WIDTH, HEIGHT, HORIZON = 4, 256, 224, 40
CAMERA_X, CAMERA_Y, CAMERA_HEIGHT, HEADING, FOCUS = 512, 512, 44, 0.5, 190


def paint_ground() -> Image.Image:
    """A block of lawn, pond and roads, which repeats so that it fits Mode 7's 256 tiles."""
    block = Image.new("RGB", (128, 128), "#48a040")
    pen = ImageDraw.Draw(block)
    for x in range(32, 128, 16):
        pen.rectangle((x, 0, x + 7, 127), "#58b848")
    pen.ellipse((52, 52, 107, 107), "#3070d0", "#f0e0a0", 4)
    for road in (0, 0, 31, 127), (0, 0, 127, 31):
        pen.rectangle(road, "#505060")
    for along in range(32, 128, 8):
        kerb = "#f8f8f8" if along % 16 else "#e03030"
        for across in 0, 29:
            pen.rectangle((across, along, across + 2, along + 7), kerb)
            pen.rectangle((along, across, along + 7, across + 2), kerb)
        if along % 16:
            pen.rectangle((15, along, 16, along + 7), "#f8d840")
            pen.rectangle((along, 15, along + 7, 16), "#f8d840")
    return Image.fromarray(np.tile(np.asarray(block), (8, 8, 1)))


def aim(snes: sprq.Snes, line: int) -> None:
    """Sets the matrix that shows, on a line, the ground at that line's distance."""
    step = 256 * CAMERA_HEIGHT / (line - HORIZON + 8)
    across, along = round(step * math.cos(HEADING)), round(step * math.sin(HEADING))
    snes.set_register("m7a", across & 0xFFFF)
    snes.set_register("m7b", -along & 0xFFFF)
    snes.set_register("m7c", along & 0xFFFF)
    snes.set_register("m7d", across & 0xFFFF)
    snes.set_register("m7vofs", CAMERA_Y - FOCUS - line - 1)


def draw(art: sprq.Art, sharp: bool) -> np.ndarray:
    vram, cgram = np.zeros((0x8000, 2), np.uint8), bytearray(512)
    for half, part in enumerate((art.map, art.tiles)):
        vram[: len(part), half] = np.frombuffer(part, np.uint8)
    cgram[: len(art.palettes)] = art.palettes
    snes = sprq.Snes(vram=vram.data, cgram=cgram, oam=bytearray(544), sharp_affine=sharp)
    snes.set_scale(SCALE)
    snes.set_register("inidisp", 15)
    snes.set_register("bgmode", 7)
    snes.set_register("m7x", CAMERA_X)
    snes.set_register("m7y", CAMERA_Y)
    snes.set_register("m7hofs", CAMERA_X - WIDTH // 2)
    frame = np.zeros((HEIGHT * SCALE, WIDTH * SCALE, 4), np.uint8)
    for line in range(HEIGHT):
        snes.set_register("tm", line >= HORIZON)
        if line >= HORIZON:
            aim(snes, line)
        snes.draw_lines(frame, line, 1)
    return frame


def main() -> None:
    art = sprq.convert(paint_ground(), "snes", mode="affine")
    halves = [draw(art, sharp)[HORIZON * SCALE : 130 * SCALE] for sharp in (False, True)]
    Image.fromarray(np.vstack(halves)).convert("RGB").save(sys.argv[1], optimize=True)


if __name__ == "__main__":
    main()
