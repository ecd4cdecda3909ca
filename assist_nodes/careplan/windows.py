"""Finds windows that overlap in a week with no change of the clocks."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import time
from itertools import pairwise

from assist_nodes.careplan.durations import WEEK
from assist_nodes.careplan.rules import Medication
from assist_nodes.events.base import DAY, HOUR, MINUTE


@dataclass(frozen=True, slots=True, order=True)
class Window:
    start: float  # seconds since Monday's midnight
    end: float
    name: str


def seconds_of(clock: time) -> float:
    return clock.hour * HOUR + clock.minute * MINUTE + clock.second


def clock_of(seconds: float) -> time:
    minutes = int(seconds % DAY // MINUTE)
    return time(*divmod(minutes, 60))


def first_overlap(doses: Mapping[str, Medication]) -> tuple[str, str] | None:
    """The names of two doses whose windows overlap. It may be one dose twice."""
    windows = []
    for name, dose in doses.items():
        for day in dose.days:
            start = (day * DAY + seconds_of(dose.at) - dose.early) % WEEK
            # The second week's copy catches a window that runs past Sunday night.
            for shifted in (start, start + WEEK):
                windows.append(Window(shifted, shifted + dose.early + dose.late, name))
    pairs = pairwise(sorted(windows))
    return next(((one.name, other.name) for one, other in pairs if other.start < one.end), None)
