"""The kinds of argument that many functions take."""

import enum
import functools
import mmap
import os
import re
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import PIL.ImageColor
from numpy.typing import NDArray

from sprq._errors import ArgumentError

Array: TypeAlias = NDArray[Any]
Buffer: TypeAlias = bytearray | memoryview | mmap.mmap | Array
Bytes: TypeAlias = bytes | Buffer
Colours: TypeAlias = Bytes | Sequence[Sequence[int] | str]
Text: TypeAlias = str | os.PathLike[str]

BYTE = np.dtype(np.uint8)


class Name(enum.StrEnum):
    """An enum whose members are the names that the library knows them by."""

    @property
    def number(self) -> int:
        """The value in C, as an array of records holds it."""
        return list(type(self)).index(self)


class Fresh(int):
    """In place of a buffer that C fills, asks for new bytes of this size as a result."""


def size_of(memory: Any) -> int:
    return memoryview(memory).nbytes


@functools.cache
def limits_of(dtype: np.dtype[Any]) -> tuple[int, int]:
    return np.iinfo(dtype).min, np.iinfo(dtype).max


def as_integers(given: object, dtype: np.dtype[Any], name: str) -> Array:
    """Gives a contiguous array of an integer type, and refuses values that it would change."""
    array = np.asarray(memoryview(given) if isinstance(given, bytes) else given)
    if array.dtype.kind == "f" and dtype.kind == "i" and np.isfinite(array).all():  # Positions.
        array = np.floor(array).clip(-(2.0**40), 2.0**40).astype(np.int64)
    if array.ndim == 0 or (array.size and array.dtype.kind not in "iub"):
        kind = f"of {array.dtype}" if array.ndim else type(given).__name__
        raise TypeError(f"{name} must be an array of integers, not {kind}")
    if array.size and array.dtype != dtype and not np.can_cast(array.dtype, dtype):
        least, most = limits_of(dtype)
        # All the values together have a sign or a high bit only if one does, which takes one pass.
        ends = [np.bitwise_or.reduce(array, None)] if least == 0 else [array.min(), array.max()]
        if not all(least <= int(end) <= most for end in ends):
            raise ArgumentError(f"{name} must be from {least} to {most}")
    return array.astype(dtype, order="C", copy=not array.flags.aligned)


def as_rgba(given: object, name: str) -> Array:
    """Gives colours of three or four channels, in any shape, as four."""
    array = as_integers(given, BYTE, name)
    if array.size == 0 or (array.ndim > 1 and array.shape[-1] == 4):
        return array
    if array.ndim == 1 or array.shape[-1] != 3:
        raise ArgumentError(f"{name} must have 3 or 4 channels, not the shape {array.shape}")
    rgba = np.full((*array.shape[:-1], 4), 255, BYTE)
    for channel in range(3):  # numpy copies one long axis far quicker than many short ones.
        rgba[..., channel] = array[..., channel]
    return rgba


def channels(colour: str, name: str) -> tuple[int, ...]:
    """Reads a colour such as "#ff00ff", "ff00ff" or "teal"."""
    try:
        return PIL.ImageColor.getrgb(re.sub("^(?=[0-9a-fA-F]{6}$)", "#", colour))
    except ValueError:
        raise ArgumentError(f'{name} must be a colour such as "#ff00ff", not {colour!r}') from None
