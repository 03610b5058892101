"""Retro sprite and tile graphics: codecs, converters, console renderers and a game engine.

Formats are members of enums, or their names as strings. Memory is any buffer, and is shared with
C. A picture is a Pillow image, a path, a numpy array or a sprq.Image. A failure raises a subclass
of sprq.Error with the library's message.
"""

from sprq._api import *  # noqa: F403
from sprq._arrays import *  # noqa: F403
from sprq._classes import *  # noqa: F403
from sprq._codecs import *  # noqa: F403
from sprq._errors import *  # noqa: F403
from sprq._handles import HAS_IO as HAS_IO
from sprq._handles import core as _extension
from sprq._image import *  # noqa: F403

__version__: str = _extension.version()
