"""What a trained recogniser hears: the same from a log's rows as from the live sensors."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import NamedTuple

from assist_nodes.events.base import DAY, HOUR

OTHER = "Other"


@dataclass(frozen=True, slots=True)
class Channel:
    """A sensor of the training logs, and how its values were read."""

    name: str
    pulse: bool = False  # only turning active counts, since its log and the live stream differ
    on_above: float | None = None  # for a sensor that reports numbers
    off_after: float = 0.0
    invert: bool = False


class Change(NamedTuple):
    time: float
    hour: float  # on the home's clock
    channel: int
    active: bool

    @property
    def symbol(self) -> int:
        return 2 * self.channel + self.active


@dataclass(frozen=True, slots=True)
class Recording:
    """One log's changes, each with the index of its activity."""

    changes: Sequence[Change]
    labels: Sequence[int]


def hour_of(time: float, zone: tzinfo) -> float:
    offset = datetime.fromtimestamp(time, zone).utcoffset()
    return (time + (offset.total_seconds() if offset else 0.0)) % DAY / HOUR
