"""Sensors that are in reach but no longer tell the truth: stuck active, or gone flat.

Each is judged against the signs of life that the other sensors show, so that an empty home or a
quiet day never makes one look broken.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from assist_nodes.careplan.home import ALARM_TYPES
from assist_nodes.careplan.words import say_count, say_duration
from assist_nodes.events.base import DAY, HOUR
from assist_nodes.events.decisions import Concern, Decision, Kind
from assist_nodes.events.home import SensorChange
from assist_nodes.library.matching import Fittings

_MOTION_HELD = 3 * HOUR
_SIGNS_ELSEWHERE = 20
_UNSEEN_USES = 12  # changes of things in its room, while a motion sensor that saw them stays quiet
# The days running on which a sensor must have changed, and then the days of silence that are too
# many. People go through their rooms every day, but may well do without the stove for a few.
_MOTION_DAYS, _OTHER_DAYS = (7, 2), (21, 5)
_LIVED_DAY = 20  # signs of life


@dataclass
class Record:
    changed: float
    active: bool = False
    contrary: int = 0  # signs of life since then that it is at odds with
    agreed: int = 0  # uses of things in its room that a motion sensor saw, up to _UNSEEN_USES
    today: bool = False
    streak: int = 0
    quiet_days: int = 0


@dataclass
class Health:
    records: dict[str, Record] = field(default_factory=dict)
    stuck: list[str] = field(default_factory=list)
    signs_today: int = 0


class HealthCheck:
    def __init__(self, home: Fittings, state: Health) -> None:
        self._home, self._state = home, state
        self._judged = {name for name, one in home.sensors.items() if one.type not in ALARM_TYPES}
        self._motion = {name: room for room, names in home.watched.items() for name in names}
        state.records = {name: one for name, one in state.records.items() if name in self._judged}
        state.stuck = [name for name in state.stuck if name in self._judged]

    def change(self, change: SensorChange) -> Iterator[Decision]:
        name, now, state = change.sensor, change.time, self._state
        if name not in self._judged:
            return
        record = state.records.get(name) or state.records.setdefault(name, Record(now))
        if change.snapshot and change.active == record.active:
            return
        record.changed, record.active, record.today = now, change.active, True
        record.contrary = record.quiet_days = 0
        if name in state.stuck:
            state.stuck.remove(name)
            yield _decision(now, name, "ok", f"'{name}' has changed state again.")
        if change.life:
            state.signs_today += 1
            yield from self._cross_check(name, now)

    def unwatched(self, name: str) -> None:
        """What it did while out of reach is unknown, so its record starts afresh."""
        self._state.records.pop(name, None)

    def end_day(self, now: float) -> Iterator[Decision]:
        lived, self._state.signs_today = self._state.signs_today >= _LIVED_DAY, 0
        for name, record in self._state.records.items():
            habit, too_many = _MOTION_DAYS if name in self._motion else _OTHER_DAYS
            if record.today:
                record.streak = min(record.streak + 1, habit)
            elif lived and record.streak >= habit:
                record.quiet_days = min(record.quiet_days + 1, too_many)
            elif lived:
                record.streak = 0
            record.today = False
            thing = self._home.things.get(name)
            if record.active and thing and thing.longest and now - record.changed >= DAY:
                yield from self._stuck(name, now, "has been active for {span}")
            elif record.quiet_days >= too_many:
                why = "used to change every day, and has not for {span}, while others have"
                yield from self._stuck(name, now, why)

    def _cross_check(self, witness: str, now: float) -> Iterator[Decision]:
        where, handled = self._home.sensors[witness].room, witness not in self._motion
        for name, room in self._motion.items():
            record = self._state.records.get(name)
            if record is None or name == witness:
                continue
            if record.active and room != where:
                record.contrary = min(record.contrary + 1, _SIGNS_ELSEWHERE)
                if record.contrary == _SIGNS_ELSEWHERE and now - record.changed >= _MOTION_HELD:
                    why = "has shown motion for {span} on end, while other rooms showed life"
                    yield from self._stuck(name, now, why)
            elif handled and room == where and record.active:
                record.agreed = min(record.agreed + 1, _UNSEEN_USES)
            elif handled and room == where and record.agreed == _UNSEEN_USES:
                record.contrary = min(record.contrary + 1, _UNSEEN_USES)
                if record.contrary == _UNSEEN_USES and now - record.changed >= _MOTION_HELD:
                    uses = say_count(_UNSEEN_USES, "time")
                    why = f"has seen nothing for {{span}}, though things near it moved {uses}"
                    yield from self._stuck(name, now, why)

    def _stuck(self, name: str, now: float, why: str) -> Iterator[Decision]:
        if name not in self._state.stuck:
            self._state.stuck.append(name)
            span = say_duration((now - self._state.records[name].changed) // HOUR * HOUR)
            yield _decision(now, name, "stuck", f"'{name}' {why.format(span=span)}.")


def _decision(now: float, name: str, status: str, why: str) -> Decision:
    return Decision(
        time=now, kind=Kind.SENSOR, concern=Concern.SENSOR, rule=name, status=status, why=why
    )
