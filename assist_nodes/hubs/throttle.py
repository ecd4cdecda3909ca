"""Keeps one noisy sensor from flooding the assistant, and loses nothing that matters."""

from collections import defaultdict
from dataclasses import dataclass, field

from assist_nodes.events.base import Event
from assist_nodes.events.inputs import BatteryReport, Level, Reading

RATE = 4.0  # events a second from one sensor
BURST = 8.0
_REPEAT_AFTER = 0.5  # a repeat only shows that the sensor is alive


@dataclass(slots=True)
class _Backlog:
    """Any number of readings, as the few that have the same opening and the same end."""

    opening: tuple[Reading, ...] = ()  # with the closing before it, if that is waiting too
    state: Reading | None = None
    reach: Reading | None = None
    battery: BatteryReport | None = None

    def add(self, event: Reading | BatteryReport, was: Level | None) -> None:
        if isinstance(event, BatteryReport):
            self.battery = event
        elif event.level in (Level.AVAILABLE, Level.UNAVAILABLE):
            self.reach = event
        else:
            rises = event.level is Level.ACTIVE and was is not Level.ACTIVE
            if rises and (not self.opening or (self.opening[-1].snapshot and not event.snapshot)):
                self.opening = (self.state, event) if self.state else (event,)
                self.state = None
            elif event.level is not was or not self.state:  # a repeat must not hide the change
                self.state = event
            self.reach = None

    def events(self) -> list[Event]:
        state = None if self.opening and self.state == self.opening[-1] else self.state
        return [event for event in (*self.opening, state, self.reach, self.battery) if event]


@dataclass(slots=True)
class _Lane:
    credit: float = BURST
    topped_up: float = 0.0
    backlog: _Backlog | None = None
    level: Level | None = None
    last: dict[type, tuple[Event, float]] = field(default_factory=dict)


class Throttle:
    """A token bucket for each sensor. Within its allowance an event passes at once."""

    def __init__(self) -> None:
        self._lanes: dict[str, _Lane] = defaultdict(_Lane)

    def offer(self, event: Reading | BatteryReport, now: float) -> list[Event]:
        lane = self._lanes[event.sensor]
        before, at = lane.last.get(type(event), (None, 0.0))
        if event == before and (isinstance(event, BatteryReport) or now - at < _REPEAT_AFTER):
            return []
        lane.last[type(event)] = event, now
        lane.backlog = lane.backlog or _Backlog()
        lane.backlog.add(event, lane.level)
        if isinstance(event, Reading) and event.level in (Level.ACTIVE, Level.INACTIVE):
            lane.level = event.level
        return self._release(lane, now)

    def due(self, now: float) -> list[Event]:
        return [event for lane in self._lanes.values() for event in self._release(lane, now)]

    def drain(self) -> list[Event]:
        lanes, self._lanes = self._lanes.values(), defaultdict(_Lane)
        return [event for lane in lanes if lane.backlog for event in lane.backlog.events()]

    @staticmethod
    def _release(lane: _Lane, now: float) -> list[Event]:
        lane.credit = min(BURST, lane.credit + RATE * (now - lane.topped_up))
        lane.topped_up = now
        if not lane.backlog or lane.credit < 1:
            return []
        events, lane.backlog = lane.backlog.events(), None
        lane.credit -= len(events)
        return events
