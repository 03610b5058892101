"""Compression beside crunch64, and textures beside n64img, all called from Python.

Usage: n64.py LIBSPRQ.so
"""

import ctypes
import random
import struct
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SIZE = 1 << 17


class Range(ctypes.Structure):
    _fields_ = (("data", ctypes.c_char_p), ("size", ctypes.c_size_t))


class Library:
    """The three calls that are timed, each from bytes to bytes."""

    def __init__(self, path: str) -> None:
        self.calls = ctypes.CDLL(path)
        self.result = (ctypes.c_size_t * 16)()  # a blob, or an image, which starts like one
        self.new_bytes = ctypes.pythonapi.PyBytes_FromStringAndSize
        self.new_bytes.argtypes = ctypes.c_void_p, ctypes.c_ssize_t
        self.new_bytes.restype = ctypes.py_object

    def take(self, status: int, release: Callable[[Any], Any]) -> bytes:
        if status != 0:
            raise RuntimeError(f"libsprq failed with status {status}")
        content: bytes = self.new_bytes(self.result[0], self.result[1])
        release(self.result)
        return content

    def compress(self, number: int, data: bytes) -> bytes:
        desc = struct.pack("Nii", struct.calcsize("Nii"), number, 0)
        status = self.calls.sprq_lz_compress(desc, Range(data, len(data)), self.result, None)
        return self.take(status, self.calls.sprq_blob_free)

    def decompress(self, stream: bytes) -> bytes:
        output: bytes = self.new_bytes(None, int.from_bytes(stream[4:8]))
        given, room = Range(stream, len(stream)), Range(output, len(output))
        if self.calls.sprq_lz_decompress_into(given, room, None) != 0:
            raise RuntimeError("libsprq refused a stream")
        return output

    def decode(self, number: int, side: int, texels: bytes) -> bytes:
        desc = struct.pack("Niiii", struct.calcsize("Niiii"), number, side, side, 0)
        given = Range(texels, len(texels))
        status = self.calls.sprq_texture_decode(desc, given, given, self.result, None)
        return self.take(status, self.calls.sprq_image_free)


def make_inputs(library: str) -> dict[str, bytes]:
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
        "one texture": picture[:4096],
        "machine code": Path(library).read_bytes()[0x10000:],
        "text": sources,
        "noise": rng.randbytes(SIZE),
        "zeros": bytes(SIZE),
        "long runs": b"".join(bytes([rng.randrange(4)]) * rng.randrange(600) for _ in range(999)),
        "broken run": b"".join(bytes(rng.randint(200, 400)) + rng.randbytes(1) for _ in range(999)),
        "two symbols": bytes(rng.choices(b"01", k=SIZE // 8)),
    }
    return {name: data[:SIZE] for name, data in inputs.items()}


def compare(theirs: Callable[[], object], ours: Callable[[], object]) -> str:
    """Alternates the two, and gives our best time and how many times faster that is."""
    best = [float("inf")] * 2
    deadline, rounds = time.perf_counter() + 0.05, 0
    while rounds < 3 or time.perf_counter() < deadline:
        for i, way in enumerate((theirs, ours)):
            start = time.perf_counter()
            way()
            best[i] = min(best[i], time.perf_counter() - start)
        rounds += 1
    return f"{best[1] * 1e6:9.1f} us {best[0] / best[1]:6.1f}x"


def main(path: str) -> None:
    sprq, crunch64, n64img = Library(path), import_module("crunch64"), import_module("n64img.image")
    print(f"{'n64: beside crunch64':26}{'encode':>20}{'decode':>20}")
    for name, data in make_inputs(path).items():
        for number, kind in enumerate(("mio0", "yay0", "yaz0")):
            peer = getattr(crunch64, kind)
            stream = peer.compress(data)
            if sprq.compress(number, data) != stream or sprq.decompress(stream) != data:
                sys.exit(f"{kind} of {name} differs from crunch64's")
            encode = compare(partial(peer.compress, data), partial(sprq.compress, number, data))
            decode = compare(partial(peer.decompress, stream), partial(sprq.decompress, stream))
            print(f"  {kind} {name:19}{encode}{decode}")

    # n64img returns the other four formats unconverted.
    print(f"{'n64: beside n64img':26}{'decode 16x16':>20}{'decode 64x64':>20}")
    for number, kind in (0, "RGBA16"), (2, "CI4"), (4, "IA4"), (5, "IA8"), (7, "I4"):
        texels = random.Random(2).randbytes(2 * 64 * 64)
        results = [
            compare(
                getattr(n64img, kind)(texels, side, side).parse,
                partial(sprq.decode, number, side, texels),
            )
            for side in (16, 64)
        ]
        print(f"  {kind:24}{''.join(results)}")


if __name__ == "__main__":
    main(sys.argv[1])
