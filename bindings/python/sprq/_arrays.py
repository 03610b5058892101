"""Arrays of records, which C reads in place."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from sprq import _api
from sprq._support import dtype_of
from sprq._types import Records

__all__ = ["array"]


def array(record: type[tuple[Any, ...]], items: int | Iterable[tuple[Any, ...]]) -> Records:
    """Makes an array of a class of records, such as Sprite: so many zeroed ones, or those given.

    Its fields are attributes, as in `sprites.x += 1`, and calls take it without a copy.
    """
    c_types = {name: c_type for c_type, name in _api._CLASSES.items()}
    dtype = dtype_of(c_types.get(record.__name__, ""))
    if dtype is None or not dtype.names:
        raise TypeError(f"there are no arrays of {record.__name__}; use a list")
    if not isinstance(items, Iterable):
        return np.zeros(items, dtype).view(Records)
    return np.array([numbers(record(*item)) for item in items], dtype).view(Records)


def numbers(record: tuple[Any, ...]) -> tuple[Any, ...]:
    """The one field of these records that may be a name is a StageSprite's blend."""
    return tuple(_api.Blend(v.lower()).number if isinstance(v, str) else v or 0 for v in record)
