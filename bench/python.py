"""The Python package: the cost of a call, frames beside C, codecs beside numpy, and pygame-ce."""

import ctypes
import sys
from functools import partial
from pathlib import Path

import numpy as np
import sprq
from numpy.typing import NDArray
from python_pygame import compare_scenes
from timing import compare

ROOT = Path(__file__).resolve().parent.parent
FRAMES = 32
Bytes = NDArray[np.uint8]

# For each format: the axes of a stored tile, and the order that makes them (row, planes...).
LAYOUTS = {
    "nes": ((2, 8), (0, 2, 1)),
    "gb": ((8, 2), (0, 1, 2)),
    "sms": ((8, 4), (0, 1, 2)),
    "snes4": ((2, 8, 2), (0, 2, 1, 3)),
    "snes8": ((4, 8, 2), (0, 2, 1, 3)),
}
SPREAD = np.unpackbits(np.arange(256, dtype=np.uint8)).view(np.uint64)


class Empty:
    def method(self, value: int) -> None:
        pass


def compare_calls() -> None:
    stage = sprq.Stage(8, 1)
    layer, row = stage.add_layer(), np.zeros((1, 8, 4), np.uint8)
    scope = {"empty": Empty(), "sprq": sprq, "stage": stage, "layer": layer, "row": row}
    scope["nes"] = sprq.Nes(
        chr=bytes(8192), nametables=bytes(2048), palette=bytes(32), oam=bytes(256)
    )
    statements = [
        "empty.method(5)",
        "stage.set_time(5)",
        "stage.scroll(layer, 300, 400)",
        "nes.write(0x2005, 7)",
        "nes.read_status()",
        "sprq.tile_size('snes4')",
    ]
    compare("one scalar call", {statement: statement for statement in statements}, scope=scope)
    whole = "a frame of 8 pixels, which bounds what Python adds to any frame"
    compare(whole, {"stage.draw(row)": "stage.draw(row)"}, scope=scope)


def compare_arguments() -> None:
    """The same values as an array that C shares, and in forms that must be converted."""
    stage, offsets = sprq.Stage(320, 224), np.arange(224, dtype=np.int32)
    layer, (cell, _) = stage.add_layer(), stage.add_sheet(np.ones((8, 8), np.uint8))
    sprites = [sprq.StageSprite(cell, x=i, y=i) for i in range(80)]

    def push(batch: sprq.Records | list[sprq.StageSprite]) -> None:
        stage.clear_sprites()
        stage.push_sprites(batch)

    array = sprq.array(sprq.StageSprite, sprites)
    ways = {"from an array": partial(push, array), "from a list": partial(push, sprites)}
    compare("pushing 80 sprites", ways)
    tables = {"int32": offsets, "int64": offsets.astype(np.int64), "a list": offsets.tolist()}
    set_table = partial(stage.set_table, layer, "line_x")
    compare("a table of 224 scrolls", {name: partial(set_table, t) for name, t in tables.items()})


def compare_lines() -> None:
    noise = np.random.default_rng(1).bytes(8192)
    nes = sprq.Nes(chr=noise, nametables=noise[:2048], palette=bytes(32), oam=noise[:256])
    nes.write(sprq.NesPort.PPUMASK, 0x1E)
    ways = ["nes.draw(pixels)", "for line in range(240): nes.draw_lines(pixels, line, 1)"]
    scope = {"nes": nes, "pixels": sprq.create_image(256, 240).array}
    compare("a NES frame, whole and by line", {way: way for way in ways}, scope=scope)


def compare_frames() -> None:
    c = ctypes.CDLL(str(Path(sprq.__file__).parent.with_name("baseline.so")))
    for folder in sorted((ROOT / "tests/data/scenes/bench").iterdir()):
        scene = sprq.Scene(folder)
        in_c = ctypes.c_void_p.from_address(id(scene) + object.__basicsize__)  # Handle.pointer
        pixels = sprq.create_image(*scene.size).array
        from_c = partial(c.baseline_draw, in_c, ctypes.c_void_p(pixels.ctypes.data), FRAMES)
        if from_c() != 0 or not np.array_equal(pixels, np.asarray(scene.to_image())):
            sys.exit(f"C draws another picture of {folder.name}")
        ways = {"C": from_c, "Python": f"for _ in range({FRAMES}): scene.draw(pixels)"}
        scope = {"scene": scene, "pixels": pixels}
        compare(f"a frame of {folder.name}", ways, FRAMES, 0.5, scope)  # type: ignore[arg-type]


def planes_of(stored: bytes, format: str) -> Bytes:
    axes, order = LAYOUTS[format]
    rows = np.frombuffer(stored, np.uint8).reshape(-1, *axes).transpose(order)
    return rows.reshape(len(rows), 8, -1)


def decode_by_unpacking(stored: bytes, format: str) -> Bytes:
    planes = planes_of(stored, format)
    pixels = np.unpackbits(planes[..., 0])
    for plane in range(1, planes.shape[2]):
        pixels |= np.unpackbits(planes[..., plane]) * np.uint8(1 << plane)
    return pixels.reshape(-1, 8, 8)


def decode_by_table(stored: bytes, format: str) -> Bytes:
    planes = planes_of(stored, format)
    rows = SPREAD.take(planes[..., 0])
    for plane in range(1, planes.shape[2]):
        rows |= (SPREAD << np.uint64(plane)).take(planes[..., plane])
    return rows.view(np.uint8).reshape(-1, 8, 8)


def encode_by_packing(pixels: Bytes, format: str) -> bytes:
    axes, order = LAYOUTS[format]
    planes = [np.packbits(pixels & (1 << plane)) for plane in range(int(np.prod(axes)) // 8)]
    rows = np.stack(planes, axis=-1).reshape(-1, *(axes[axis - 1] for axis in order[1:]))
    return rows.transpose(order).tobytes()


def compare_codecs() -> None:
    for format in map(sprq.TileFormat, LAYOUTS):
        stored = np.random.default_rng(1).bytes(1024 * sprq.tile_size(format))
        pixels = sprq.decode_tiles(stored, format)
        decoders = {
            "numpy, unpackbits": partial(decode_by_unpacking, stored, format),
            "numpy, a table of 64-bit rows": partial(decode_by_table, stored, format),
            "sprq": partial(sprq.decode_tiles, stored, format),
        }
        encoders = {
            "numpy, packbits": partial(encode_by_packing, pixels, format),
            "sprq": partial(sprq.encode_tiles, pixels, format),
        }
        decoded = all(np.array_equal(way(), pixels) for way in decoders.values())
        if not decoded or any(way() != stored for way in encoders.values()):
            sys.exit(f"the ways disagree on {format}")
        compare(f"decode 1,024 {format} tiles", decoders, seconds=0.15)
        compare(f"encode 1,024 {format} tiles", encoders, seconds=0.15)


if __name__ == "__main__":
    compare_calls()
    compare_arguments()
    compare_lines()
    compare_frames()
    compare_codecs()
    compare_scenes()
