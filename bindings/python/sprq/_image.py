"""Pixels in memory, to and from Pillow and numpy."""

import os
from typing import Any, Self, cast

import numpy as np
import PIL.Image

from sprq import _api
from sprq._errors import ArgumentError
from sprq._handles import HAS_IO, io
from sprq._support import as_integers, as_rgba, colour_bytes
from sprq._types import Array, Bytes, Colours, Text

__all__ = ["Image"]

# For each pixel format: Pillow's mode, and its name for how the pixels lie.
PILLOW_MODES = {
    "rgba32": ("RGBA", "RGBA"),
    "bgra32": ("RGBA", "BGRA"),
    "rgb565": ("RGB", "BGR;16"),
    "native16": ("I;16", "I;16N"),
    "index16": ("I;16", "I;16N"),
    "native8": ("L", "L"),
    "index8": ("P", "P"),
}

GREYS = bytes(level for grey in range(256) for level in (grey, grey, grey, 255))


class Image(_api.Image):
    """A buffer of pixels, top row first, with its size and format. It copies nothing.

    `top` is the screen row that a band starts at, and `pitch` the bytes from one row to the next,
    or 0 for no gap. The `palette` of an "index8" image is RGBA bytes.
    """

    __slots__ = ()

    def __new__(
        cls,
        pixels: Bytes,
        width: int,
        height: int,
        format: _api.PixelFormat | str = "rgba32",
        top: int = 0,
        pitch: int = 0,
        palette: Colours | None = None,
    ) -> Self:
        colours = b"" if palette is None else bytes(memoryview(colour_bytes(palette)))
        return tuple.__new__(cls, (pixels, width, height, format, top, pitch, colours))

    @property
    def array(self) -> Array:
        """A view of the pixels: (height, width, 4) bytes, or (height, width) bytes or words."""
        _api.check_image(self)
        size, pixels = _api.pixel_size(self.format), memoryview(self.pixels)
        shape, strides = (self.height, self.width, 4), (self.pitch or self.width * size, size, 1)
        axes = 3 if size == 4 else 2
        dtype = np.uint16 if size == 2 else np.uint8
        return np.ndarray(shape[:axes], dtype, np.frombuffer(pixels, np.uint8), 0, strides[:axes])

    def to_pil(self) -> PIL.Image.Image:
        """Gives a Pillow image, which shares the pixels if it can. Native codes become greys."""
        mode, layout = PILLOW_MODES[self.format.lower()]
        size, pixels = (self.width, self.height), np.ascontiguousarray(self.array)
        picture = PIL.Image.frombuffer(mode, size, pixels, "raw", layout, 0, 1)
        if mode == "P":
            palette = self.palette or GREYS
            picture.putpalette(palette, "RGBA" if min(palette[3::4]) < 255 else "RGBX")
        return picture

    def save(self, path: Text) -> None:
        """Writes a picture file, in the format that its name ends in."""
        self.to_pil().save(os.fspath(path))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.array, dtype, copy=True) if copy else np.asarray(self.array, dtype)

    def __repr__(self) -> str:
        return f"<sprq.Image of {self.width}x{self.height} {self.format}>"

    def _repr_png_(self) -> bytes | None:
        return self.to_pil()._repr_png_()


def from_pillow(picture: PIL.Image.Image) -> Image:
    if HAS_IO and (path := getattr(picture, "filename", None)):
        io.file_protect(path)
    if picture.mode == "P":
        picture = picture.copy()
        picture.apply_transparency()
        palette = bytes(picture.getpalette("RGBA") or ())
        return Image(picture.tobytes(), *picture.size, "index8", palette=palette)
    if picture.mode.startswith("I"):  # Pillow would clip these greys, and not scale them.
        greys = as_integers(np.asarray(picture), np.dtype(np.uint16), "greys").astype(np.uint32)
        alpha = np.where(greys == picture.info.get("transparency", -1), 0, 255)
        return from_picture(np.dstack([(greys + 128) // 257] * 3 + [alpha]), "picture")
    rgba = picture if picture.mode == "RGBA" else picture.convert("RGBA")
    return Image(rgba.tobytes(), *picture.size)


def from_picture(picture: object, name: str) -> Image:
    """Copies a picture that C cannot read as it lies."""
    if isinstance(picture, str | os.PathLike):
        if HAS_IO:
            return cast(Image, io.image_load(picture, None))
        with PIL.Image.open(picture) as opened:
            return from_pillow(opened)
    if isinstance(picture, PIL.Image.Image):
        return from_pillow(picture)
    if not isinstance(picture, np.ndarray):
        kind = type(picture).__name__
        raise TypeError(f"{name} must be a Pillow image, a path, an array or an Image, not {kind}")
    if picture.ndim not in (2, 3):
        raise ArgumentError(f"{name} must be rows of indices or colours, not of {picture.shape}")
    height, width = picture.shape[:2]
    if picture.ndim == 3:
        return Image(as_rgba(picture, name), width, height)
    if picture.dtype == np.uint16:
        return Image(np.ascontiguousarray(picture), width, height, "native16")
    return Image(as_integers(picture, np.dtype(np.uint8), name), width, height, "index8")
