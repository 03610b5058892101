"""What the extensions and the generated layer call on."""

import enum
import logging
import os
import re
from collections.abc import Iterable
from typing import Any, NoReturn

import numpy as np
import PIL.ImageColor

import sprq
from sprq._errors import BY_STATUS, ArgumentError
from sprq._record_arrays import Record, Records
from sprq._types import Array, Colours

RGBA = np.dtype((np.uint8, 4))


class Name(enum.StrEnum):
    """An enum whose members are the names that the library knows them by."""

    @property
    def number(self) -> int:
        """The value in C, as an array of records holds it."""
        return list(type(self)).index(self)


class Fresh(int):
    """In place of a buffer that C fills, asks for new bytes of this size as a result."""


def log_report(status: str, message: str) -> None:
    """Passes what a mod reports to the logger "sprq"."""
    logging.getLogger("sprq").log(logging.INFO if status == "ok" else logging.WARNING, message)


def raise_error(status: int, message: str) -> NoReturn:
    raise BY_STATUS[status](message)


def counterpart(c_type: str) -> Any:
    """Gives the class for a C type, or an enum's members in order."""
    if c_type not in sprq._api._CLASSES:
        return Fresh if c_type == "sprq_buffer" else tuple
    found = getattr(sprq, sprq._api._CLASSES[c_type])
    return tuple(found) if issubclass(found, enum.Enum) else found


def dtype_of(c_type: str) -> np.dtype[Any] | None:
    description = sprq._api._DTYPES.get(c_type)
    if description is None:
        return None
    dtype: np.dtype[Any] = np.dtype(description, align=True)
    return np.dtype((Record, dtype), align=True) if dtype.names else dtype


def array_from(memory: bytearray, dtype: np.dtype[Any]) -> Array:
    array = np.frombuffer(memory, dtype)
    return array.view(Records) if dtype.names else array


def as_string(text: object, name: str) -> bytes:
    if not isinstance(text, str | os.PathLike):
        raise TypeError(f"{name} must be a string or a path, not {type(text).__name__}")
    encoded = os.fsdecode(text).encode("utf-8", "surrogateescape")
    if b"\0" in encoded:
        raise ArgumentError(f"{name} holds a null character")
    return encoded


def as_integers(given: object, dtype: np.dtype[Any], name: str) -> Array:
    """Gives a contiguous array of an integer type, and refuses values that it would change."""
    array = np.asarray(memoryview(given) if isinstance(given, bytes) else given)
    if array.dtype.kind == "f" and dtype.kind == "i" and np.isfinite(array).all():  # Positions.
        array = np.floor(array).clip(-(2.0**40), 2.0**40).astype(np.int64)
    if array.ndim == 0 or (array.size and array.dtype.kind not in "iub"):
        kind = f"of {array.dtype}" if array.ndim else type(given).__name__
        raise TypeError(f"{name} must be an array of integers, not {kind}")
    if array.size and not np.can_cast(array.dtype, dtype):
        limits = np.iinfo(dtype)
        if int(array.min()) < limits.min or int(array.max()) > limits.max:
            raise ArgumentError(f"{name} must be from {limits.min} to {limits.max}")
    return np.require(array, dtype, ["C", "A"])


def as_rgba(given: object, name: str) -> Array:
    """Gives colours of three or four channels, in any shape, as four."""
    array = as_integers(given, RGBA.base, name)
    if array.size == 0 or (array.ndim > 1 and array.shape[-1] == 4):
        return array
    if array.ndim == 1 or array.shape[-1] != 3:
        raise ArgumentError(f"{name} must have 3 or 4 channels, not the shape {array.shape}")
    return np.concatenate([array, np.full((*array.shape[:-1], 1), 255, np.uint8)], axis=-1)


def as_array(given: object, dtype: np.dtype[Any], name: str) -> Array:
    """Makes an array that C can read of one that it cannot."""
    if dtype == RGBA:
        return as_rgba(given, name)
    if not dtype.names:
        return as_integers(given, dtype, name)
    if not isinstance(given, np.ndarray) or given.dtype != dtype:
        raise TypeError(f"{name} must be a list of records, or an array like sprq.array's")
    return np.require(given, requirements=["C", "A"])


def size_of(memory: Any) -> int:
    return memoryview(memory).nbytes


def channels(colour: Any) -> Any:
    """Reads a colour such as "#ff00ff", "ff00ff" or "teal", and leaves any other kind alone."""
    if not isinstance(colour, str):
        return colour
    return PIL.ImageColor.getrgb(re.sub("^(?=[0-9a-fA-F]{6}$)", "#", colour))


def name_the_file(error: Exception, picture: object) -> None:
    """Starts a message with the picture's path, if it has one and the message lacks it."""
    if isinstance(picture, str | os.PathLike) and os.fsdecode(picture) not in str(error):
        error.args = (f"{os.fsdecode(picture)}: {error}",)


def as_pictures(pictures: Iterable[Any]) -> list[Any]:
    """Makes a Picture of each path, named by it, and of each image."""

    def wrap(item: Any) -> Any:
        if isinstance(item, tuple) and not isinstance(item, sprq.Image):
            return item
        return sprq.Picture(item if isinstance(item, str | os.PathLike) else None, item)

    if isinstance(pictures, str):
        raise TypeError("pictures must be a list, not str")
    return [wrap(item) for item in pictures]


def colour_bytes(colours: Colours | None) -> Any:
    """Leaves raw RGBA bytes alone, and makes them of rows of channels."""
    if isinstance(colours, list | tuple):
        colours = [(*one, 255) if len(one) == 3 else one for one in map(channels, colours)]
    return as_rgba(colours, "colours") if isinstance(colours, list | np.ndarray) else colours


def colour_array(colours: bytes) -> Array:
    return array_from(bytearray(colours), RGBA)


def as_image(picture: object, name: str) -> "sprq.Image":
    return sprq._image.from_picture(picture, name)
