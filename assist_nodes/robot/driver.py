"""Gives the navigator each goal once, however often an errand asks for it."""

from assist_nodes.robot.geometry import Point
from assist_nodes.robot.navigator import Navigator, Progress


class Driver:
    def __init__(self, navigator: Navigator) -> None:
        self.navigator = navigator
        self._goal: Point | str | None = None

    @property
    def here(self) -> Point:
        return self.navigator.pose.point

    @property
    def moving(self) -> bool:
        return self.navigator.progress is Progress.MOVING

    @property
    def home(self) -> bool:
        if self._goal is None:
            return self.navigator.docked
        return self._goal == "dock" and self.navigator.progress is Progress.STOPPED

    def head_for(self, goal: Point) -> Progress:
        if goal != self._goal:
            self._goal = goal
            self.navigator.go_to(goal)
        return self.navigator.progress

    def dock(self) -> Progress:
        if self._goal != "dock":
            self._goal = "dock"
            self.navigator.dock()
        return self.navigator.progress

    def halt(self) -> None:
        """The next goal is given afresh, even if it is the same."""
        if self.moving:
            self.navigator.stop()
        self._goal = None
