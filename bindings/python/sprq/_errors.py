"""An exception for each kind of failure."""

__all__ = [
    "ArgumentError",
    "CancelledError",
    "DataError",
    "Error",
    "FileError",
    "LimitError",
    "OutOfMemoryError",
    "UnsupportedError",
]


class Error(Exception):
    """A failure in libsprq. The message names its cause and place."""


class ArgumentError(Error, ValueError):
    """The call is wrong: a short buffer, a bad name, a closed handle."""


class DataError(Error, ValueError):
    """The input is damaged, or the target cannot represent it."""


class UnsupportedError(Error):
    """The input is valid, but this build or CPU does not handle it."""


class LimitError(Error):
    """A stated limit of size or effort was passed."""


class OutOfMemoryError(Error, MemoryError):
    """An allocation failed."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class CancelledError(Error):
    """The call's `progress` function returned False."""


# In the order of sprq_status.
BY_STATUS = (
    Error,
    ArgumentError,
    DataError,
    UnsupportedError,
    LimitError,
    OutOfMemoryError,
    FileError,
    CancelledError,
)

for _class in BY_STATUS:
    _class.__module__ = "sprq"
