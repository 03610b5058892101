"""What some handles gain in Python."""

import operator
import threading
from functools import cached_property, update_wrapper, wraps
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from sprq import _api
from sprq._api import Size, TiledLayer, TiledObject, TiledRange, TiledTileset
from sprq._errors import ArgumentError
from sprq._types import AnyPicture

__all__ = ["Art", "Nes", "Stage", "TiledMap"]


class Art(_api.Art):
    """The result of a conversion: `tiles`, `map`, `palettes` and the rest, as native bytes."""

    @property
    def map(self) -> bytes:
        """The first picture's map."""
        return self._map(0)

    @property
    def attributes(self) -> bytes:
        """The NES or CGB attributes of the first picture's map, or of the metatiles."""
        return self._attributes(0)

    @property
    def maps(self) -> list[tuple[bytes, bytes]]:
        """Each picture's map and attributes."""
        return [(self._map(i), self._attributes(i)) for i in range(self.info.picture_count)]

    def _repr_png_(self) -> bytes | None:
        return self.to_image()._repr_png_()


def columns_of(cells: ArrayLike) -> int:
    if len(shape := np.shape(cells)) != 2:
        raise ArgumentError(f"cells must be rows of numbers, not of the shape {shape}")
    return int(shape[1])


class Stage(_api.Stage):
    __doc__ = _api.Stage.__doc__

    def __init__(self, width: int, height: int, **options: Any) -> None:
        super().__init__(width, height, **options)
        self._size = Size(width, height)

    update_wrapper(__init__, _api.Stage.__init__)

    @property
    def size(self) -> Size:
        """The width and height of the screen."""
        return self._size

    def set_map(
        self, layer: int, cells: ArrayLike, cell_width: int = 8, cell_height: int = 8
    ) -> None:
        """Gives a layer rows of cells. A picture stands on the bottom left corner of its cell."""
        self._set_map(layer, cell_width, cell_height, columns_of(cells), cells)

    def set_cells(self, layer: int, column: int, row: int, cells: ArrayLike) -> None:
        """Replaces a rectangle of a layer's cells, whose corner is `column` and `row`."""
        self._set_cells(layer, column, row, columns_of(cells), cells)

    def set_layer(self, layer: int, **changes: Any) -> None:
        """Changes the settings that are given, which are add_layer's, and leaves the rest."""
        self._set_layer(layer, **self.get_layer(layer)._asdict() | changes)

    @cached_property
    def _workers(self) -> dict[int, threading.Lock]:
        return {}

    def draw_band(self, worker: int, image: AnyPicture) -> None:
        """Draws the rows that an Image holds. Threads may at once, each with its own `worker`."""
        with self._workers.setdefault(operator.index(worker), threading.Lock()):
            self._draw_band(worker, image)


class Nes(_api.Nes):
    __doc__ = _api.Nes.__doc__

    def set_registers(self, registers: _api.NesRegisters | None = None, **changes: Any) -> None:
        """Sets all the registers, or those that are named."""
        self._set_registers(registers or self.registers._replace(**changes))


class TiledMap(_api.TiledMap):
    __doc__ = _api.TiledMap.__doc__

    @property
    def layers(self) -> list[TiledLayer]:
        """The layers from the back, each group before its members."""
        return [self.get_layer(i) for i in range(self.info.layer_count)]

    @property
    def tilesets(self) -> list[TiledTileset]:
        """The tilesets, in the order of their gids."""
        return [self.get_tileset(i) for i in range(self.info.tileset_count)]

    @wraps(_api.TiledMap._create_stage)
    def create_stage(self, *, width: int = 0, height: int = 0, **options: Any) -> Stage:
        stage = self._create_stage(width=width, height=height, **options)
        stage._size = Size(width or self.info.width, height or self.info.height)
        return stage

    def objects(self, run: TiledRange) -> list[TiledObject]:
        """Lists a layer's `objects` or a tile's `shapes`."""
        return [self.get_object(run.first + i) for i in range(run.count)]

    def properties(self, run: TiledRange) -> dict[str, str | float]:
        """Gives the values of some `properties` by name, with members named as "door.locked"."""
        numbers = {"int": int, "object": int, "float": float, "bool": bool}
        return {
            item.name: numbers[item.type](item.number) if item.type in numbers else item.text
            for item in (self.get_property(run.first + i) for i in range(run.count))
            if item.type not in ("class", "list")
        }

    def _repr_png_(self) -> bytes | None:
        return self.render()._repr_png_()
