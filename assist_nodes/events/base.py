"""Times are POSIX seconds, and durations are seconds."""

import math
from dataclasses import dataclass

NEVER = math.inf

# A deadline fires once time has passed it, so that an event at the same instant comes first.
INSTANT = 1e-6

MINUTE = 60.0
HOUR = 60 * MINUTE
DAY = 24 * HOUR


@dataclass(frozen=True, slots=True)
class Event:
    """Fields are what a ROS message can hold, so "" stands for no name and there is no None."""

    time: float
