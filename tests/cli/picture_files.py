"""Writes the kinds of BMP and GIF that Pillow does not."""

import struct

import numpy as np

GREYS = [(16 * index,) * 3 for index in range(16)]


def bmp(size, depth, pixels, colours=(), compression=0, header=40, masks=()):
    if header == 12:
        info = struct.pack("<I4H", 12, *size, 1, depth)
    else:
        info = struct.pack("<I2i2HI12xI4x", header, *size, 1, depth, compression, len(colours))
    info = (info + struct.pack(f"<{len(masks)}I", *masks)).ljust(header, b"\0")
    info += b"".join(bytes(colour[::-1]) + bytes(header != 12) for colour in colours)
    start = 14 + len(info)
    return b"BM" + struct.pack("<I4xI", start + len(pixels), start) + info + bytes(pixels)


def gif_table(colours):
    flags = 0x80 | len(colours).bit_length() - 2 if colours else 0
    return flags, b"".join(map(bytes, colours))


def gif_frame(rows, x=0, y=0, clear=None, disposal=1, delay=5, colours=()):
    """Each index follows a clear code, so that codes keep their 8 bits."""
    height, width = np.shape(rows)
    codes = bytes(code for row in rows for index in row for code in (128, index)) + b"\x81"
    control = struct.pack("<BHBx", disposal << 2 | (clear is not None), delay, clear or 0)
    flags, table = gif_table(colours)
    box = struct.pack("<4HB", x, y, width, height, flags)
    return b"!\xf9\4" + control + b"," + box + table + bytes([7, len(codes)]) + codes + b"\0"


def gif(size, *frames, colours=GREYS, loops=False):
    flags, table = gif_table(colours)
    looping = b"!\xff\x0bNETSCAPE2.0\3\1\0\0\0" * loops
    return (
        b"GIF89a" + struct.pack("<2HB2x", *size, flags) + table + looping + b"".join(frames) + b";"
    )
