"""Retro sprite and tile graphics: codecs, converters, console renderers and a game engine.

Formats are members of enums, or their names as strings. Memory is any buffer, and is shared with
C. A picture is a Pillow image, a path, a numpy array or a sprq.Image. A failure raises a subclass
of sprq.Error with the library's message.
"""

import sprq._core as _core
import sprq._support as _support
from sprq._api import *  # noqa: F403
from sprq._arrays import Records as Records
from sprq._codecs import *  # noqa: F403
from sprq._errors import *  # noqa: F403
from sprq._support import array as array

_core.set_support(_support)

HAS_IO = bool(_core.HAS_IO)
__version__: str = _core.version()
