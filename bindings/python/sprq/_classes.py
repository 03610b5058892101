"""What handles have in Python besides C's functions. Each generated class derives from one here."""

from __future__ import annotations

import base64
import html
import operator
import threading
from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

import numpy as np
import PIL.Image
from numpy.typing import ArrayLike

import sprq._core as core
from sprq._errors import ArgumentError, DataError
from sprq._image import AnyPicture
from sprq._records import TiledLayer, TiledObject, TiledRange, TiledTileset
from sprq._values import Array

Method = TypeVar("Method", bound=Callable[..., object])


def direct(wrapper: object, count: int) -> Callable[[Method], Method]:
    """Speeds up a method that only hands its `count` arguments to a wrapper, in order."""

    def decorate(method: Method) -> Method:
        return cast(Method, update_wrapper(core.Method(method, wrapper, count), method))

    return decorate


class Handle(core.Handle):
    """An object in C. It is released when it is collected or closed, or its `with` block ends."""

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} is only made by the library's functions")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Drawable(Handle):
    """Something that fills a screen."""

    _scale = 1

    if TYPE_CHECKING:

        @property
        def size(self) -> tuple[int, int]: ...
        def draw(self, image: AnyPicture) -> None: ...

    def to_image(self) -> PIL.Image.Image:
        """Draws a frame as a new RGBA picture."""
        image = core.image_create(*(side * self._scale for side in self.size), None, None)
        self.draw(image)
        return cast(PIL.Image.Image, image.to_pil())

    def _repr_png_(self) -> bytes | None:
        return self.to_image()._repr_png_()


class Scene(Drawable):
    pass


class Console(Drawable):
    def set_scale(self, scale: int) -> None:
        """Draws each pixel as a square of `scale`, from 1 to CONSOLE_MAX_SCALE."""
        core.console_set_scale(self, scale)
        self._scale = int(scale)


def restore(is_art: bool, version: str, snapshot: bytes) -> Any:
    if not (made := version == core.version() and core.snapshot(is_art, snapshot)):
        raise DataError("the pickle is damaged, or is from another version of sprq")
    return made


class Result(Handle):
    """Something that never changes, and can be pickled."""

    def __reduce__(self) -> tuple[Any, ...]:
        is_art = isinstance(self, Art)
        return restore, (is_art, core.version(), core.snapshot(is_art, self))


def figure_html(kind: str, picture: bytes, caption: str) -> str:
    source = f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"
    return (
        f'<figure><img src="{source}" style="image-rendering: pixelated; zoom: 2">'
        f"<figcaption>{html.escape(caption)}</figcaption></figure>"
    )


class Sheet(Result):
    def _repr_png_(self) -> Any:
        return core.sheet_to_image(self)._repr_png_()

    def _repr_html_(self) -> str:
        """Shows the frames, and below them each animation as it plays."""
        info = core.sheet_get_info(self)
        names = [core.sheet_get_animation(self, i).name for i in range(info.animations)]
        figures = [figure_html("png", self._repr_png_(), f"{info.frames} frames")]
        if core.HAS_IO and info.frames > 1:
            for name in names or [None]:
                figures.append(figure_html("gif", core.sheet_to_gif(self, name), name or ""))
        return "".join(figures)


class Art(Result):
    @property
    def map(self) -> bytes:
        """The first picture's map."""
        return cast(bytes, core.art_map(self, 0))

    @property
    def attributes(self) -> bytes:
        """The NES or CGB attributes of the first picture's map, or of the metatiles."""
        return cast(bytes, core.art_attributes(self, 0))

    @property
    def maps(self) -> list[tuple[bytes, bytes]]:
        """Each picture's map and attributes."""
        pictures = range(core.art_get_info(self).picture_count)
        return [(core.art_map(self, i), core.art_attributes(self, i)) for i in pictures]

    def _repr_png_(self) -> Any:
        return core.art_to_image(self, 0)._repr_png_()


def as_rows(cells: ArrayLike) -> tuple[int, Array]:
    """Gives the number of columns, and the cells as an array."""
    if (rows := np.asarray(cells)).ndim != 2:
        raise ArgumentError(f"cells must be rows of numbers, not of the shape {rows.shape}")
    return rows.shape[1], rows


class Stage(Drawable):
    def set_map(
        self, layer: int, cells: ArrayLike, cell_width: int = 8, cell_height: int = 8
    ) -> None:
        """Gives a layer rows of cells. A picture stands on the bottom left corner of its cell."""
        core.stage_set_map(self, layer, cell_width, cell_height, *as_rows(cells))

    def set_cells(self, layer: int, column: int, row: int, cells: ArrayLike) -> None:
        """Replaces a rectangle of a layer's cells, whose corner is `column` and `row`."""
        core.stage_set_cells(self, layer, column, row, *as_rows(cells))

    @cached_property
    def _workers(self) -> dict[int, threading.Lock]:
        return {}

    def draw_band(self, worker: int, image: AnyPicture) -> None:
        """Draws the rows that an Image holds. Threads may at once, each with its own `worker`."""
        with self._workers.setdefault(operator.index(worker), threading.Lock()):
            core.stage_draw_band(self, worker, image)


class TiledMap(Handle):
    @property
    def layers(self) -> list[TiledLayer]:
        """The layers from the back, each group before its members."""
        count = core.tiled_get_info(self).layer_count
        return [core.tiled_get_layer(self, i) for i in range(count)]

    @property
    def tilesets(self) -> list[TiledTileset]:
        """The tilesets, in the order of their gids."""
        count = core.tiled_get_info(self).tileset_count
        return [core.tiled_get_tileset(self, i) for i in range(count)]

    def objects(self, run: TiledRange) -> list[TiledObject]:
        """Lists a layer's `objects` or a tile's `shapes`."""
        return [core.tiled_get_object(self, run.first + i) for i in range(run.count)]

    def properties(self, run: TiledRange) -> dict[str, str | float]:
        """Gives the values of some `properties` by name, with members named as "door.locked"."""
        numbers = {"int": int, "object": int, "float": float, "bool": bool}
        return {
            item.name: numbers[item.type](item.number) if item.type in numbers else item.text
            for item in (core.tiled_get_property(self, run.first + i) for i in range(run.count))
            if item.type not in ("class", "list")
        }

    def _repr_png_(self) -> Any:
        return core.tiled_render(self, None)._repr_png_()
