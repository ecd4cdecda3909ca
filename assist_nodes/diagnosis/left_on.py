"""Things that stay running or open for longer than the library allows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from assist_nodes.careplan.home import SensorType
from assist_nodes.careplan.words import say_duration
from assist_nodes.events.base import NEVER
from assist_nodes.events.tasks import Finding, FindingKind
from assist_nodes.library.matching import Fittings


@dataclass
class Running:
    since: float
    alone_since: float | None = None


class LeftOn:
    """`running` holds the active sensors that have a limit and have not been found yet."""

    def __init__(self, home: Fittings, running: dict[str, Running]) -> None:
        self._home, self._running = home, running
        self._limited = {n for n, thing in home.things.items() if thing.longest or thing.unattended}
        for name in running.keys() - self._limited:
            del running[name]
        self._reckon()

    def change(self, sensor: str, active: bool, now: float) -> None:
        if sensor in self._limited:
            if active:
                self._running.setdefault(sensor, Running(now))
            else:
                self._running.pop(sensor, None)
            self._reckon()

    def person_in(self, room: str, now: float) -> None:
        """Only a sign of life elsewhere, or going out (""), shows that a thing is alone."""
        if not self._running:
            return
        for name, running in self._running.items():
            place = self._home.sensors[name].room
            if room == place:
                running.alone_since = None
            elif running.alone_since is None and (not room or place in self._home.watched):
                running.alone_since = now
        self._reckon()

    def forget(self) -> None:
        self._running.clear()
        self._reckon()

    def overdue(self, now: float, clock: Callable[[float], str]) -> Iterator[Finding]:
        for name in [name for name in self._running if min(self._deadlines(name)) <= now]:
            too_long = self._deadlines(name)[0] <= now
            running, sensor = self._running.pop(name), self._home.sensors[name]
            state = "open" if sensor.type is SensorType.CONTACT else "on"
            why = f"'{name}' has been {state} since {clock(running.since)}"
            if too_long or running.alone_since is None:
                why += f", which is {say_duration(now - running.since)}."
            else:
                why += (
                    f", with nobody seen in the {sensor.room} since {clock(running.alone_since)}."
                )
            yield Finding(time=now, kind=FindingKind.LEFT_ON, subject=name, why=why)
        self._reckon()

    def _deadlines(self, name: str) -> tuple[float, float]:
        running, thing = self._running[name], self._home.things[name]
        lag, alone = self._home.off_lag(name), running.alone_since
        return (
            running.since + thing.longest + lag if thing.longest else NEVER,
            alone + thing.unattended + lag if thing.unattended and alone is not None else NEVER,
        )

    def _reckon(self) -> None:
        self.due = min([min(self._deadlines(name)) for name in self._running], default=NEVER)
