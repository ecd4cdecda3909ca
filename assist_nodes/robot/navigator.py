"""What errands ask of a navigator. The built-in one is in `pilot`."""

from enum import Enum, auto
from typing import Protocol

from assist_nodes.robot.geometry import Point, Pose


class Progress(Enum):
    MOVING = auto()
    STOPPED = auto()  # at the goal, or told to stop
    FAILED = auto()


class Navigator(Protocol):
    """No call waits. A new goal replaces the last, and `progress` speaks of the newest."""

    @property
    def pose(self) -> Pose: ...

    @property
    def progress(self) -> Progress: ...

    def go_to(self, goal: Point, *, within: float = 0.0) -> None:
        """Drive to the goal, or until it is in sight and `within` so many metres."""

    def dock(self) -> None: ...

    def stop(self) -> None: ...
