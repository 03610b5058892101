"""A scrolling scene with moving sprites, drawn by a stage and by pygame-ce into one surface."""

import os
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import sprq
from numpy.typing import NDArray
from timing import compare

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame

WIDTH, HEIGHT, FRAMES = 400, 240, 16
COLUMNS, ROWS, SIDE, SOLID_TILES = 64, 32, 32, 350
Draw = Callable[[int], None]


class Art:
    """A solid back layer, front layers that are half blank, and round sprites, in 256 colours."""

    def __init__(self, layers: int, sprites: int) -> None:
        chance = np.random.default_rng(6)
        self.colours = chance.integers(1, 256, (256, 3), np.uint8)
        self.colours[0] = 0
        self.tiles = chance.integers(1, 256, (513, 8, 8), np.uint8)
        self.tiles[0] = 0
        self.tiles[SOLID_TILES:] *= np.tri(8, dtype=np.uint8)
        across = (np.arange(SIDE) * 2 + 1 - SIDE) ** 2
        disc = across + across[:, None] <= SIDE**2
        self.shapes = chance.integers(1, 256, (16, SIDE, SIDE), np.uint8) * disc
        self.maps = chance.integers(1, 513, (layers, ROWS, COLUMNS), np.uint32)
        self.maps[0] = self.maps[0] % (SOLID_TILES - 1) + 1
        self.maps[1:] *= chance.integers(0, 2, self.maps[1:].shape, np.uint32)
        self.shape_of = np.arange(sprites) % 16
        start, speed = chance.integers(0, 400, (sprites, 2)), chance.integers(1, 6, (sprites, 2))
        self.places = [(start + speed * f) % (WIDTH, HEIGHT) - SIDE // 2 for f in range(FRAMES)]


def scroll(layer: int, frame: int) -> tuple[int, int]:
    return frame * (12 * layer + 11) % (8 * COLUMNS), frame * (4 * layer + 3) % (8 * ROWS)


def with_stage(art: Art, screen: pygame.Surface) -> Draw:
    stage = sprq.Stage(WIDTH, HEIGHT)
    stage.set_colours(0, art.colours)
    stage.add_sheet(art.tiles[1:].reshape(-1, 8), tile_height=8)
    first, _ = stage.add_sheet(art.shapes.reshape(-1, SIDE), tile_height=SIDE)
    for cells in art.maps:
        stage.set_map(stage.add_layer(wrap_x=True, wrap_y=True), cells)
    sprites = sprq.array(sprq.StageSprite, len(art.shape_of))
    sprites.cell = first + art.shape_of
    x, y = sprites.x, sprites.y
    pixels: Callable[[], Any] = screen.get_buffer  # The surface is locked while one of these lives.

    def draw(frame: int) -> None:
        for layer in range(len(art.maps)):
            stage.scroll(layer, *scroll(layer, frame))
        x[:], y[:] = art.places[frame].T
        stage.clear_sprites()
        stage.push_sprites(sprites)
        stage.draw(sprq.Image(pixels(), WIDTH, HEIGHT, "bgra32"))

    return draw


def surface(art: Art, indices: NDArray[Any], style: str) -> pygame.Surface:
    """Makes a surface in the screen's format, which is copied if nothing in it is clear."""
    picture = pygame.surfarray.make_surface(art.colours[indices.T])
    made = pygame.Surface(picture.size, 0, 32)
    made.blit(picture)
    if indices.all():
        return made
    made.set_colorkey(0, pygame.RLEACCEL if style == "run-length key" else 0)
    if style != "alpha":
        return made
    blended = pygame.Surface(picture.size, pygame.SRCALPHA, 32)
    blended.blit(made)
    return blended


def with_pygame(art: Art, screen: pygame.Surface, style: str, whole_layers: bool) -> Draw:
    shapes = [surface(art, shape, style) for shape in art.shapes]
    sprites = [shapes[shape] for shape in art.shape_of]
    places = [frame.tolist() for frame in art.places]
    tiles, maps = [surface(art, tile, style) for tile in art.tiles], art.maps.tolist()
    pictures = [art.tiles[cells].swapaxes(1, 2).reshape(8 * ROWS, -1) for cells in art.maps]
    layers = [surface(art, picture, style) for picture in pictures]

    def draw_layer(layer: int, x: int, y: int) -> None:
        corners = [(dx - x, dy - y) for dx in (0, 8 * COLUMNS) for dy in (0, 8 * ROWS)]
        screen.fblits([(layers[layer], corner) for corner in corners])

    def draw_tiles(layer: int, x: int, y: int) -> None:
        screen.fblits(
            (tiles[cell], (8 * column - x, 8 * row - y))
            for row in range(y // 8, (y + HEIGHT + 7) // 8)
            for column in range(x // 8, (x + WIDTH + 7) // 8)
            if (cell := maps[layer][row % ROWS][column % COLUMNS])
        )

    def draw(frame: int) -> None:
        for layer in range(len(layers)):
            (draw_layer if whole_layers else draw_tiles)(layer, *scroll(layer, frame))
        screen.fblits(zip(sprites, places[frame], strict=True))

    return draw


def draw_frames(draw: Draw) -> None:
    for frame in range(FRAMES):
        draw(frame)


def compare_scenes() -> None:
    screen = pygame.Surface((WIDTH, HEIGHT), 0, 32)
    for layers, sprites in (2, 100), (4, 100), (1, 250):
        art = Art(layers, sprites)
        ways = {
            f"pygame-ce, whole layers, {style}": with_pygame(art, screen, style, True)
            for style in ("run-length key", "alpha", "plain key")
        }
        ways["pygame-ce, tile by tile, alpha"] = with_pygame(art, screen, "alpha", False)
        ways["sprq"] = with_stage(art, screen)
        pictures = set()
        for draw in ways.values():
            screen.fill("red")
            draw(FRAMES - 1)
            pictures.add(pygame.image.tobytes(screen, "RGB"))
        if len(pictures) > 1:
            sys.exit("the ways draw different pictures")
        timed = {name: partial(draw_frames, draw) for name, draw in ways.items()}
        compare(f"{WIDTH}x{HEIGHT}, {layers} layers, {sprites} sprites", timed, FRAMES, 1)
