"""Arrays of records whose fields are attributes, even those that numpy has a use for."""

import sys
from typing import TYPE_CHECKING, Any

import numpy as np

import sprq._core as core

# For the fields of a record: the name of its type in C.
C_TYPES: dict[tuple[str, ...], str] = {}
# For the fields of a record that has flips: which of them holds those, and their bits.
FLIPS: dict[tuple[str, ...], tuple[str, int, int]] = {}


def with_flips(word: Any, flip_x: Any, flip_y: Any, x_bit: int, y_bit: int) -> Any:
    """Sets or clears each flip that is not None, in a number or an array."""
    for flip, bit in (flip_x, x_bit), (flip_y, y_bit):
        if flip is not None:
            word = (word | bit) - bit * np.logical_not(flip).astype(np.int64)
    return word if isinstance(word, np.ndarray) else int(word)


def get_field(self: Any, name: str) -> Any:
    if name in (self.dtype.names or ()):
        return self[name]
    if name not in ("flip_x", "flip_y") or self.dtype.names not in FLIPS:
        raise AttributeError(f"these records have no field {name!r}")
    holder, x_bit, y_bit = FLIPS[self.dtype.names]
    flipped = self[holder] & (x_bit if name == "flip_x" else y_bit) != 0
    return np.broadcast_to(flipped, self.shape)[()]  # Read-only, as a change to it would be lost.


def set_field(self: Any, name: str, value: Any) -> None:
    if name in (names := self.dtype.names or ()):
        if names in C_TYPES and isinstance(value, str | tuple if self.dtype[name].shape else str):
            alone = tuple(value if other == name else None for other in names)  # A colour or name.
            value = core.make_array(C_TYPES[names], [alone])[name][0]
        self[name] = value
    elif name in ("flip_x", "flip_y") and self.dtype.names in FLIPS:
        holder, *bits = FLIPS[self.dtype.names]
        flips = (value, None) if name == "flip_x" else (None, value)
        self[holder] = with_flips(self[holder], *flips, *bits)
    else:
        object.__setattr__(self, name, value)


def field_first(name: str, base: type) -> Any:
    """Makes an attribute that is the field of that name, but for numpy's own code."""

    def get(self: Any) -> Any:
        for_numpy = sys._getframe(1).f_globals.get("__name__", "").startswith("numpy.")
        if name in (self.dtype.names or ()) and not for_numpy:
            return self[name]
        return getattr(base, name).__get__(self)

    return property(get)


class Record(np.void):  # type: ignore[misc]
    __slots__ = ()
    __getattr__, __setattr__ = get_field, set_field
    flags, size = field_first("flags", np.void), field_first("size", np.void)


class Records(np.ndarray[Any, Any]):
    """An array of records, whose fields are attributes, as in `sprites.x += 1`."""

    __slots__ = ()
    flags, size = field_first("flags", np.ndarray), field_first("size", np.ndarray)
    if TYPE_CHECKING:  # They heed only these two written as methods, which cost one more call.

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...
    else:
        __getattr__ = get_field
        __setattr__ = set_field

    def __getitem__(self, key: Any) -> Any:
        return np.asarray(self)[key] if isinstance(key, str) else super().__getitem__(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        if hasattr(value, "_fields") and self.dtype.names in C_TYPES:
            value = core.make_array(C_TYPES[self.dtype.names], [value])[0]
        super().__setitem__(key, value)
