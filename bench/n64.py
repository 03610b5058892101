"""Compression beside crunch64, and textures beside n64img, all called from Python."""

import random
import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from pydoc_data.topics import topics

import sprq
from timing import compare

ROOT = Path(__file__).resolve().parent.parent
SIZE = 1 << 17


def make_inputs() -> dict[str, bytes]:
    rng = random.Random(1)
    rows = [bytes(rng.choices(b"\x00\x01\x10\x11\x12\x21\x22\x33", k=4)) for _ in range(60)]
    tiles = [b"".join(rng.choices(rows, k=8)) for _ in range(400)]
    shades = [((9 + i) << 11 | (14 + i // 2) << 6 | i << 1 | 1).to_bytes(2) for i in range(12)]
    picture = b"".join(
        shades[(i % 64 // 24 + i // 2048 + rng.randrange(2)) % 12] * rng.randint(1, 3)
        for i in range(SIZE // 2)
    )
    sources = b"".join(path.read_bytes() for path in sorted(ROOT.glob("lib/*/*.c")))
    inputs = {
        "tiles": b"".join(rng.choices(tiles, k=SIZE // 32)),
        "RGBA16": picture,
        "machine code": (ROOT / "build" / "libsprq.so").read_bytes()[0x10000:],
        "C source": sources,
        "English": "".join(topics.values()).encode(),
        "noise": rng.randbytes(SIZE),
        "zeros": bytes(SIZE),
        "long runs": b"".join(bytes([rng.randrange(4)]) * rng.randrange(600) for _ in range(999)),
        "broken run": b"".join(bytes(rng.randint(200, 400)) + rng.randbytes(1) for _ in range(999)),
        "two symbols": bytes(rng.choices(b"01", k=SIZE // 8)),
    }
    return {name: data[:SIZE] for name, data in inputs.items()}


def compare_compression() -> None:
    for name, data in make_inputs().items():
        for kind in "mio0", "yay0", "yaz0":
            peer = getattr(import_module("crunch64"), kind)
            stream = peer.compress(data)
            if sprq.compress(data, kind) != stream or sprq.decompress(stream) != data:
                sys.exit(f"{kind} of {name} differs from crunch64's")
            encoders = partial(peer.compress, data), partial(sprq.compress, data, kind)
            decoders = partial(peer.decompress, stream), partial(sprq.decompress, stream)
            for job, (theirs, ours) in ("encode", encoders), ("decode", decoders):
                compare(f"{job} {kind}, {name}", {"crunch64": theirs, "sprq": ours}, seconds=0.05)


def compare_small_streams(name: str, size: int) -> None:
    """They all differ, so that the branch predictor cannot learn one by heart."""
    peer, data = import_module("crunch64").mio0, make_inputs()[name]
    pieces = [data[start : start + size] for start in range(0, len(data), size)]
    streams = [peer.compress(piece) for piece in pieces]
    if [sprq.compress(piece, "mio0") for piece in pieces] != streams:
        sys.exit(f"mio0 of pieces of {name} differs from crunch64's")
    encoders = {
        "crunch64": lambda: [peer.compress(piece) for piece in pieces],
        "sprq": lambda: [sprq.compress(piece, "mio0") for piece in pieces],
    }
    decoders = {
        "crunch64": lambda: [peer.decompress(stream) for stream in streams],
        "sprq": lambda: [sprq.decompress(stream) for stream in streams],
    }
    compare(f"encode mio0, {size} bytes of {name}", encoders, len(pieces))
    compare(f"decode mio0, {size} bytes of {name}", decoders, len(pieces))


def compare_textures() -> None:
    """n64img returns the other four formats unconverted, and CI4 as indices where we give RGBA."""
    texels = random.Random(2).randbytes(2 * 64 * 64)
    for kind in "RGBA16", "CI4", "IA4", "IA8", "I4":
        for side in 16, 64:
            theirs = getattr(import_module("n64img.image"), kind)(texels, side, side).parse
            ours = partial(
                sprq.decode_texture, texels, sprq.TextureFormat[kind], side, side, texels[:32]
            )
            compare(f"decode {kind}, {side}x{side}", {"n64img": theirs, "sprq": ours}, seconds=0.1)


if __name__ == "__main__":
    compare_compression()
    for name, size in ("RGBA16", 4096), ("English", 4096), ("English", 512):
        compare_small_streams(name, size)
    compare_textures()
