"""The codecs, making the outputs that C's callers supply."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import wraps
from typing import Any

import numpy as np
import PIL.Image
from numpy.typing import ArrayLike

import sprq._api as api
import sprq._core as core
from sprq._arrays import Records
from sprq._enums import ColourFormatName, LzFormatName, MapFormatName, TierName, TileFormatName
from sprq._errors import ArgumentError
from sprq._image import AnyPicture, colour_bytes, using_pillow
from sprq._records import MapEntry
from sprq._values import BYTE, Array, Buffer, Bytes, Colours, Fresh, as_integers, size_of

__all__ = [
    "decode_colours",
    "decode_tiles",
    "decompress",
    "encode_colours",
    "encode_tiles",
    "pack_map",
    "patch_tiles",
    "tiles_from_image",
    "unpack_map",
]


def decode_tiles(
    tiles: Bytes, format: TileFormatName, *, out: Array | None = None, tier: TierName = "best"
) -> Array:
    """Decodes whole tiles to a uint8 array of indices, (n, 8, 8) or (n, 16, 16), or into `out`."""
    side = core.tile_side(format)
    shape = size_of(tiles) // core.tile_size(format), side, side
    if out is None:
        out = np.empty(shape, BYTE)
    elif not isinstance(out, np.ndarray) or out.shape != shape or out.dtype != BYTE:
        raise ArgumentError(f"out must be a uint8 array of the shape {shape}")
    core.tiles_decode(format, tier, tiles, out)
    return out


def encode_tiles(pixels: ArrayLike, format: TileFormatName, *, tier: TierName = "best") -> bytes:
    """Encodes an array of indices whose last two axes are a tile's rows and columns.

    An index too large for the format is an error that names the pixel. For a picture of tiles side
    by side, use tiles_from_image.
    """
    if type(pixels) is not np.ndarray or pixels.dtype != BYTE or not pixels.flags.c_contiguous:
        pixels = as_integers(pixels, BYTE, "pixels")
    side = core.tile_side(format)
    if pixels.shape[-2:] != (side, side):
        raise ArgumentError(f"pixels must have the shape (n, {side}, {side}), not {pixels.shape}")
    size = pixels.size // (side * side) * core.tile_size(format)
    tiles: bytes = core.tiles_encode(format, tier, pixels, Fresh(size))
    return tiles


def with_sheet_palette(image: AnyPicture, options: dict[str, Any]) -> dict[str, Any]:
    """Adds the palette that a sheet's comment lists, if an editor has since renumbered it."""
    if not core.HAS_IO or options.get("palette") is not None:
        return options
    palettes = []
    if isinstance(image, str | os.PathLike):
        palettes = [api.load_png_sheet(image)[1]]
    elif isinstance(image, PIL.Image.Image):
        with using_pillow(getattr(image, "filename", "") or "image"):
            texts = (getattr(image, "text", {}) | image.info).values()
        palettes = [
            api.png_sheet_palette(text, image)
            for text in texts
            if isinstance(text, str) and text.isascii() and text.isprintable()
        ]
    return options | {"palette": next((listed for listed in palettes if len(listed)), None)}


@wraps(api.tiles_from_image)
def tiles_from_image(image: AnyPicture, format: TileFormatName, **options: Any) -> bytes:
    return api.tiles_from_image(image, format, **with_sheet_palette(image, options))


@wraps(api.patch_tiles)
def patch_tiles(image: AnyPicture, tiles: Buffer, format: TileFormatName, **options: Any) -> int:
    return api.patch_tiles(image, tiles, format, **with_sheet_palette(image, options))


def decode_colours(
    stored: Bytes,
    format: ColourFormatName,
    count: int | None = None,
    *,
    nes_master: Bytes | None = None,
) -> Array:
    """Reads `count` stored colours, or all of them, as a uint8 array of RGBA, (n, 4)."""
    if count is None:  # A colour takes up to two bytes, and a byte holds up to four.
        count = -(-size_of(stored) * 4 // api.colours_size(format, 4))
    return api.decode_colours(stored, format, count, nes_master)


def encode_colours(
    colours: Colours, format: ColourFormatName, *, nes_master: Bytes | None = None
) -> bytes:
    """Stores rows of RGB or RGBA by dropping the low bits of each channel; alpha is ignored."""
    rgba = np.frombuffer(colour_bytes(colours), BYTE).reshape(-1, 4)
    stored = bytearray(api.colours_size(format, len(rgba)))
    api.encode_colours(rgba, format, stored, nes_master)
    return bytes(stored)


def pack_map(
    entries: Records | Sequence[MapEntry | tuple[Any, ...]],
    format: MapFormatName,
    width: int | None = None,
) -> tuple[bytes, bytes]:
    """Stores entries as a map and its attributes, which are empty but on the NES and CGB.

    The entries are an array of rows, or are flat with `width` to a row.
    """
    count = entries.size if isinstance(entries, np.ndarray) else len(entries)
    if width is None:
        if not isinstance(entries, np.ndarray) or entries.ndim != 2:
            raise ArgumentError("give the width of the map, or its entries as an array of rows")
        width = entries.shape[1]
    cells = bytearray(api.map_size(format, count))
    attributes = bytearray(api.map_attributes_size(format, count, width))
    api.pack_map(entries, format, width, cells, attributes)
    return bytes(cells), bytes(attributes)


def unpack_map(
    map: Bytes, format: MapFormatName, width: int, attributes: Bytes | None = None
) -> Records:
    """Reads a whole map as an array of MapEntry, (rows, width). No attributes read as zeros."""
    size, row = size_of(map), api.map_size(format, width)
    if not row or size % row:
        raise ArgumentError(f"a map of {size} bytes is not whole rows of {width} cells")
    entries: Records = core.map_unpack(format, map, attributes, width, size // row * width)
    return entries.reshape(-1, width).view(Records)


def decompress(stream: Bytes, format: LzFormatName | None = None) -> bytes:
    """Decodes the stream that `stream` starts with. MIO0, Yay0 and Yaz0 need no `format`."""
    if format:
        return api.decode_lz(stream, format)[0]
    output: bytes = core.lz_decompress_into(stream, Fresh(core.lz_decoded_size(stream)))
    return output
