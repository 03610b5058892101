"""Writes Aseprite files chunk by chunk, for what the public samples do not have."""

import struct
import zlib

import numpy as np

HIDDEN, VISIBLE, BACKGROUND, REFERENCE = 0, 1, 9, 65
FLIP_X, FLIP_Y, FLIP_D = 1 << 31, 1 << 30, 1 << 29


def chunk(kind, content):
    return struct.pack("<IH", len(content) + 6, kind) + content


def string(text):
    return struct.pack("<H", len(text.encode())) + text.encode()


def sprite(size, *frames, depth=8, flags=1, transparent=0, durations=None):
    """Each frame is a list of chunks."""
    body = bytearray()
    for number, chunks in enumerate(frames):
        content, duration = b"".join(chunks), durations[number] if durations else 100
        body += struct.pack("<I3H2xI", len(content) + 16, 0xF1FA, 0, duration, len(chunks))
        body += content
    fields = 128 + len(body), 0xA5E0, len(frames), *size, depth, flags, 100, transparent
    return struct.pack("<I5HIH8xB99x", *fields) + body


def layer(name="a", flags=VISIBLE, level=0, blend=0, opacity=255, kind=0, ending=b""):
    fields = struct.pack("<3H4xHB3x", flags, kind, level, blend, opacity)
    return chunk(0x2004, fields + string(name) + ending)


def group(name="g", **options):
    return layer(name, kind=1, **options)


def tile_layer(name="tiles"):
    return layer(name, kind=2, ending=bytes(4))


def any_cel(number, kind, content, x=0, y=0, z=0, opacity=255):
    return chunk(0x2005, struct.pack("<HhhBHh5x", number, x, y, opacity, kind, z) + content)


def cel(number, rows, raw=False, **options):
    pixels = np.array(rows, np.uint8)
    content = pixels.tobytes() if raw else zlib.compress(pixels.tobytes())
    size = struct.pack("<2H", *pixels.shape[1::-1])
    return any_cel(number, 0 if raw else 2, size + content, **options)


def link(number, frame, **options):
    return any_cel(number, 1, struct.pack("<H", frame), **options)


def tilemap(number, rows, **options):
    entries = np.array(rows, "<u4")
    fields = struct.pack("<3H4I10x", *entries.shape[::-1], 32, FLIP_D - 1, FLIP_X, FLIP_Y, FLIP_D)
    return any_cel(number, 3, fields + zlib.compress(entries.tobytes()), **options)


def tileset(tiles, external=False):
    pixels = np.array(tiles, np.uint8)
    fields = struct.pack("<3I2H16x", 0, 5 if external else 6, len(pixels), *pixels.shape[2:0:-1])
    packed = zlib.compress(pixels.tobytes())
    ending = bytes(8) if external else struct.pack("<I", len(packed)) + packed
    return chunk(0x2023, fields + string("set") + ending)


def palette(colours, first=0):
    last = first + len(colours) - 1
    entries = b"".join(b"\1\0" + bytes(colour) + string("name") for colour in colours)
    return chunk(0x2019, struct.pack("<3I8x", last + 1, first, last) + entries)


def old_palette(colours, kind=4):
    return chunk(kind, struct.pack("<HBB", 1, 0, len(colours)) + b"".join(map(bytes, colours)))


def tags(*runs):
    """Each is a name, a first and a last frame, a direction and a count of repeats."""
    entries = (struct.pack("<2HBH10x", *numbers) + string(name) for name, *numbers in runs)
    return chunk(0x2018, struct.pack("<H8x", len(runs)) + b"".join(entries))


def pivots(*keys):
    """Each is a frame, the slice's x, y and width, and the pivot's x and y."""
    entries = (struct.pack("<IiiI20xii", *key) for key in keys)
    return chunk(0x2022, struct.pack("<II4x", len(keys), 3) + string("feet") + b"".join(entries))


REDS = palette([(20 * index, 0, 0, 255) for index in range(10)])
