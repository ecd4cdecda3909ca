"""Sends an idle robot home: after a restart, a knock off its dock, or a bad seat on it."""

from zoneinfo import ZoneInfo

from assist_nodes.careplan.schedule import Calendar, ClockRange
from assist_nodes.events.base import MINUTE, NEVER
from assist_nodes.robot.errands import Errands
from assist_nodes.ros.robot.navigator import RobotNavigator

_SETTLE = 10.0  # seconds astray, in case someone is still putting it down


class Strays:
    """A robot with no charging dock is carried to its cable, so it goes home only at its start."""

    def __init__(
        self, navigator: RobotNavigator, errands: Errands, night: ClockRange, zone: ZoneInfo
    ) -> None:
        self._navigator, self._errands = navigator, errands
        self._night, self._calendar = night, Calendar(zone)
        self._started = self._due = NEVER

    def review(self, now: float) -> None:
        navigator = self._navigator
        self._started = min(self._started, now)
        wanted = navigator.charges or now < self._started + MINUTE
        if not wanted or navigator.docked or self._errands.next_step != NEVER:
            self._due = NEVER
        elif self._due == NEVER:
            self._due = now + _SETTLE
        elif now >= self._due:
            dusk, dawn = next(self._calendar.spans(self._night, after=now))
            self._due = dawn
            if now < dusk:
                navigator.dock()
                self._errands.next_step = now  # to announce the motion, and to see it through
