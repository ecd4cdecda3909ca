"""What errands ask of a navigator. The built-in one is in `pilot`."""

from enum import Enum, auto
from typing import Protocol

from assist_nodes.robot.geometry import Point, Pose


class Progress(Enum):
    MOVING = auto()  # from the moment that a goal is taken, undocking and waiting included
    STOPPED = auto()  # at the goal, or told to stop
    FAILED = auto()  # no way, or none in time; the robot stands still


class Navigator(Protocol):
    """No call waits. A new goal replaces the last, and `progress` speaks of the newest.

    The navigator keeps its routes out of the keep-out zones, and its distance from the person.
    """

    @property
    def pose(self) -> Pose: ...

    @property
    def progress(self) -> Progress: ...

    @property
    def battery(self) -> float | None:
        """The charge from 0 to 1, or None if it is not known."""

    @property
    def docked(self) -> bool: ...

    def can_reach(self, goal: Point, seconds: float) -> bool:
        """Whether it can be at the goal so soon, undocking included. The present goal stands."""

    def go_to(self, goal: Point, *, within: float = 0.0) -> None:
        """Undock if need be, and drive to the goal, or until it is in sight `within` metres."""

    def dock(self) -> None:
        """Drive home from anywhere, and dock."""

    def stop(self) -> None: ...
