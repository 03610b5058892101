"""What the extension and the generated layer call on."""

import enum
import functools
import logging
import os
from collections.abc import Iterable, Sequence
from typing import Any, NoReturn

import numpy as np

import sprq._core as core
from sprq._arrays import C_TYPES, Record, Records
from sprq._errors import BY_STATUS
from sprq._image import flipbook_from, from_picture
from sprq._values import Array, Fresh, as_integers, as_rgba, channels

# By the name of a C type. The generated layer adds the rest.
CLASSES: dict[str, Any] = {"buffer": Fresh}
DTYPES: dict[str, Any] = {}


def array(record: type[tuple[Any, ...]], items: int | Iterable[tuple[Any, ...]]) -> Records:
    """Makes an array of a class of records, such as Sprite: so many default ones, or those given.

    Its fields are attributes, as in `sprites.x += 1`, and calls take it without a copy.
    """
    c_type = next((name for name, known in CLASSES.items() if known is record), "")
    if not isinstance(DTYPES.get(c_type), list):
        raise TypeError(f"there are no arrays of {record.__name__}; use a list")
    made: Records = core.make_array(c_type, list(items) if isinstance(items, Iterable) else [()])
    return made if isinstance(items, Iterable) else made.repeat(items).view(Records)


def log_report(status: str, message: str) -> None:
    """Passes what a mod reports to the logger "sprq"."""
    logging.getLogger("sprq").log(logging.INFO if status == "ok" else logging.WARNING, message)


def name_the_file(error: Exception, picture: object) -> None:
    """Starts a message with the picture's path, if it has one and the message lacks it."""
    if isinstance(picture, str | os.PathLike) and os.fsdecode(picture) not in str(error):
        error.args = (f"{os.fsdecode(picture)}: {error}",)


def raise_error(status: int, message: str) -> NoReturn:
    raise BY_STATUS[status](message)


def class_of(c_type: str) -> Any:
    """Gives the class for a C type, or an enum's members in order."""
    found = CLASSES.get(c_type, tuple)
    return tuple(found) if issubclass(found, enum.Enum) else found


@functools.cache
def dtype_of(c_type: str) -> Any:
    if c_type not in DTYPES:
        return None
    dtype = np.dtype(DTYPES[c_type], align=True)
    if dtype.names:
        C_TYPES[dtype.names] = c_type
    return np.dtype((Record, dtype), align=True) if dtype.names else dtype


def array_from(memory: bytearray, dtype: np.dtype[Any]) -> Array:
    items = np.frombuffer(memory, dtype)
    return items.view(Records) if dtype.names else items


def colour_array(colours: bytes) -> Array:
    return array_from(bytearray(colours), dtype_of("rgba"))


def as_string(text: object, _: str, name: str) -> bytes:
    if not isinstance(text, str | os.PathLike):
        raise TypeError(f"{name} must be a string or a path, not {type(text).__name__}")
    return os.fsdecode(text).encode("utf-8", "surrogateescape")


def as_array(given: object, c_type: str, name: str) -> Array:
    """Makes an array that C can read of one that it cannot."""
    dtype = dtype_of(c_type)
    if not dtype.names:
        return as_rgba(given, name) if c_type == "rgba" else as_integers(given, dtype, name)
    if not isinstance(given, np.ndarray) or given.dtype != dtype:
        raise TypeError(f"{name} must be a list of records, or an array like sprq.array's")
    return np.require(given, requirements=["C", "A"])


def as_record(given: Any, c_type: str, name: str) -> tuple[Any, ...]:
    """Makes a tuple of what is neither a plain one nor of the record's own class."""
    if c_type == "image":
        return from_picture(given, name)
    if c_type == "flipbook":
        return flipbook_from(given, name)
    if c_type == "picture" and not isinstance(given, list):
        return given if isinstance(given, str | os.PathLike) else None, given
    if c_type == "rgba" and isinstance(given, str):
        return channels(given, name)
    if isinstance(given, Record) and given.dtype == dtype_of(c_type):
        return tuple(given.item())
    if isinstance(given, Sequence | np.ndarray) and not isinstance(given, tuple | str | bytes):
        return tuple(given)
    raise TypeError(f"{name} must be {class_of(c_type).__name__}, not {type(given).__name__}")
