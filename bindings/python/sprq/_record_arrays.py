"""Arrays of records whose fields are attributes, even those that numpy has a use for."""

import sys
from typing import Any

import numpy as np


def get_field(self: Any, name: str) -> Any:
    if name not in (self.dtype.names or ()):
        raise AttributeError(f"these records have no field {name!r}")
    return self[name]


def set_field(self: Any, name: str, value: Any) -> None:
    if name in (self.dtype.names or ()):
        self[name] = value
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


class Record(np.void):
    __slots__ = ()
    __getattr__, __setattr__ = get_field, set_field
    flags, size = field_first("flags", np.void), field_first("size", np.void)


class Records(np.ndarray[Any, Any]):
    __slots__ = ()
    __getattr__, __setattr__ = get_field, set_field
    flags, size = field_first("flags", np.ndarray), field_first("size", np.ndarray)

    def __getitem__(self, key: Any) -> Any:
        return np.asarray(self)[key] if isinstance(key, str) else super().__getitem__(key)
