"""Pixels in memory, to and from Pillow and numpy."""

import contextlib
import io
import os
from collections.abc import Iterator
from typing import Any, NamedTuple, Self, TypeAlias, cast

import numpy as np
import PIL.Image

import sprq._core as core
from sprq._enums import PixelFormat, PixelFormatName
from sprq._errors import ArgumentError, DataError, Error, FileError, LimitError, UnsupportedError
from sprq._values import Array, Bytes, Colours, Text, as_integers, as_rgba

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


@contextlib.contextmanager
def using_pillow(name: object, fault: type[Error] = DataError) -> Iterator[None]:
    """Turns Pillow's errors, which are of many classes, into ours."""
    try:
        yield
    except (Error, MemoryError):
        raise
    except (PIL.Image.DecompressionBombError, PIL.Image.DecompressionBombWarning) as error:
        raise LimitError(f"{name}: {error}") from error
    except Exception as error:
        raise (FileError if getattr(error, "errno", None) else fault)(f"{name}: {error}") from error


def colour_bytes(colours: Colours) -> bytes:
    """Leaves raw RGBA bytes alone, and makes them of a list or an array."""
    listed = isinstance(colours, list | tuple | np.ndarray)
    return bytes(memoryview(core.make_array("rgba", colours) if listed else cast(bytes, colours)))


class ImageFields(NamedTuple):
    pixels: memoryview
    width: int
    height: int
    format: PixelFormat
    top: int
    pitch: int
    palette: bytes


class Image(ImageFields):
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
        format: PixelFormatName = "rgba32",
        top: int = 0,
        pitch: int = 0,
        palette: Colours | None = None,
    ) -> Self:
        colours = b"" if palette is None else colour_bytes(palette)
        return tuple.__new__(cls, (pixels, width, height, format, top, pitch, colours))

    @property
    def array(self) -> Array:
        """A view of the pixels: (height, width, 4) bytes, or (height, width) bytes or words."""
        core.image_check(self)
        size, pixels = core.pixel_size(self.format), memoryview(self.pixels)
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
        content: Any = io.BytesIO()
        content.name = os.fspath(path)  # Pillow takes the format from it.
        with using_pillow(path, ArgumentError):
            self.to_pil().save(content if core.HAS_IO else content.name)
        if core.HAS_IO:
            core.write_picture(os.fsencode(path), content.getvalue())

    def __getnewargs__(self) -> tuple[Any, ...]:
        return bytearray(self.pixels), *self[1:]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.array, dtype, copy=True) if copy else np.asarray(self.array, dtype)

    def __repr__(self) -> str:
        return f"<sprq.Image of {self.width}x{self.height} {self.format}>"

    def _repr_png_(self) -> bytes | None:
        return self.to_pil()._repr_png_()


AnyPicture: TypeAlias = Image | PIL.Image.Image | Array | Text


def from_pillow(picture: PIL.Image.Image) -> Image:
    if getattr(picture, "is_animated", False) and picture.tell() == 0:
        raise DataError("the picture has several frames; its copy() is the first alone")
    if core.HAS_IO and (path := getattr(picture, "filename", "")) and os.path.isfile(path):
        core.file_protect(path)
    if picture.mode == "P":
        picture.load()  # Which may find the transparency.
        if "transparency" in picture.info:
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
        try:
            return cast(Image, core.image_load(picture, None))
        except UnsupportedError:  # Pillow may know it: a JPEG, or anything without libsprq-io.
            with (
                using_pillow(picture),
                contextlib.suppress(PIL.UnidentifiedImageError),
                PIL.Image.open(picture) as opened,
            ):
                return from_pillow(opened)
            raise
    if isinstance(picture, PIL.Image.Image):
        with using_pillow(getattr(picture, "filename", "") or name):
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


def flipbook_from(picture: object, name: str) -> tuple[Any, ...]:
    """Gives all the frames of a file, and any other picture as one frame."""
    if getattr(picture, "is_animated", False) and cast(PIL.Image.Image, picture).tell() == 0:
        picture = getattr(picture, "filename", None) or picture
    if isinstance(picture, str | os.PathLike):
        with contextlib.suppress(UnsupportedError):
            return tuple(core.flipbook_load(picture, None))
    image = picture if isinstance(picture, Image) else from_picture(picture, name)
    return image, image.width, image.height, [()]
