"""The kinds of argument that many functions take."""

import mmap
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, Union

import numpy as np
import PIL.Image
from numpy.typing import NDArray

from sprq._record_arrays import Records as Records

if TYPE_CHECKING:
    from sprq._image import Image

Array: TypeAlias = NDArray[Any]
Buffer: TypeAlias = bytearray | memoryview | mmap.mmap | Array
Bytes: TypeAlias = bytes | Buffer
Colours: TypeAlias = Bytes | Sequence[Sequence[int] | str]
Text: TypeAlias = str | os.PathLike[str]
AnyPicture: TypeAlias = Union["Image", PIL.Image.Image, Array, Text]
