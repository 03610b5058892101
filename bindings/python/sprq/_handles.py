"""The two extensions, and what every C object has in common."""

import importlib
import importlib.util
from collections.abc import Callable
from functools import update_wrapper
from typing import TYPE_CHECKING, Any, NoReturn, Self, TypeVar, cast

import PIL.Image

import sprq
from sprq import _core as core
from sprq import _support
from sprq._errors import UnsupportedError
from sprq._types import AnyPicture

__all__ = ["HAS_IO", "Drawable", "Handle", "Scalable", "core", "direct", "io"]

Function = TypeVar("Function", bound=Callable[..., object])

if TYPE_CHECKING:

    class CoreHandle:
        def close(self) -> None: ...
        def _become(self, other: object) -> None: ...
else:
    CoreHandle = core.handle_class()


class MissingExtension:
    def __getattr__(self, name: str) -> NoReturn:
        raise UnsupportedError(
            f"sprq_{name} needs libsprq-io, which this copy of sprq was built without. Install "
            "pkg-config, libpng, jansson, expat, zlib and zstd (Debian: pkg-config libpng-dev "
            "libjansson-dev libexpat1-dev zlib1g-dev libzstd-dev), then install sprq again with "
            "pip's --force-reinstall --no-cache-dir"
        )


HAS_IO = importlib.util.find_spec("sprq._io") is not None
io: Any = importlib.import_module("sprq._io") if HAS_IO else MissingExtension()

for extension in (core, io) if HAS_IO else (core,):
    extension.set_support(_support, CoreHandle)


def direct(wrapper: object, count: int) -> Callable[[Function], Function]:
    """Speeds up a method that only hands its `count` arguments to a wrapper, in order."""

    def decorate(function: Function) -> Function:
        return cast(
            Function, update_wrapper(core.direct_method(function, wrapper, count), function)
        )

    return decorate


class Handle(CoreHandle):
    """An object in C. It is released when it is collected or closed, or its `with` block ends."""

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} is only made by the library's functions")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Drawable(Handle):
    """Something that fills a screen."""

    if TYPE_CHECKING:

        @property
        def size(self) -> "sprq.Size": ...
        def draw(self, image: AnyPicture) -> None: ...

    def _image_size(self) -> tuple[int, int]:
        return self.size

    def to_image(self) -> PIL.Image.Image:
        """Draws a frame as a new RGBA picture."""
        image = sprq.create_image(*self._image_size())
        self.draw(image)
        return image.to_pil()

    def _repr_png_(self) -> bytes | None:
        return self.to_image()._repr_png_()


class Scalable(Drawable):
    """A Drawable whose pixels may be enlarged."""

    _scale = 1
    _set_scale: Any

    def set_scale(self, scale: int) -> None:
        """Draws each pixel as a square of `scale`, from 1 to CONSOLE_MAX_SCALE."""
        self._set_scale(scale)
        self._scale = scale

    def _image_size(self) -> tuple[int, int]:
        return self.size.width * self._scale, self.size.height * self._scale
