"""What every format's parser makes of a line."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple


class Format(Enum):
    OWN = auto()
    HISTORY = auto()
    CAPTURE = auto()
    CASAS = auto()


class Record(NamedTuple):
    stamp: str
    name: str  # a sensor, an entity or a topic
    value: str
    activity: str = ""
    room: str = ""
    mark: str = ""  # "begin" or "end", if the activity spans rows
    retained: bool = False


# Raises ValueError for a line that cannot be read, and returns None for one that holds no row.
Parser = Callable[[str], Record | None]
