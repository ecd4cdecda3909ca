"""The sensing stage: only a change is an event."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from assist_nodes.careplan.model import CarePlan, SensorType
from assist_nodes.events.base import NEVER, Event
from assist_nodes.events.home import Availability, Downtime, Presence, SensorChange, Watch
from assist_nodes.events.inputs import Level, Reading, Started
from assist_nodes.sensing.presence import Absence
from assist_nodes.stage import Stage


@dataclass
class SensingState:
    active: dict[str, bool] = field(default_factory=dict)  # only the sensors whose state is known
    unavailable: list[str] = field(default_factory=list)
    off_at: dict[str, float] = field(default_factory=dict)  # power sensors that are on, but low
    absences: dict[str, Absence] = field(default_factory=dict)  # by exit door


class SensingStage(Stage[SensingState]):
    state_type = SensingState

    def __init__(self, plan: CarePlan, state: SensingState) -> None:
        super().__init__(plan, state)
        self._sensors = plan.home.sensors

    def handle(self, event: Event) -> Iterator[Event]:
        match event:
            case Reading() if event.sensor in self._sensors:
                yield from self._reach(event)
                if event.level in (Level.ACTIVE, Level.INACTIVE):
                    yield from self._read(event)
            case Downtime():
                yield Watch(event.time, watching=False)
            case Started():
                yield Watch(event.time, watching=True)

    def next_wake(self) -> float:
        return min(self.state.off_at.values(), default=NEVER)

    def wake(self, now: float) -> Iterator[Event]:
        for name in [name for name, due in self.state.off_at.items() if due <= now]:
            del self.state.off_at[name]
            self.state.active[name] = False
            yield SensorChange(now, name, active=False)

    def _reach(self, reading: Reading) -> Iterator[Event]:
        available = reading.level is not Level.UNAVAILABLE
        if available == (reading.sensor in self.state.unavailable):
            if available:
                self.state.unavailable.remove(reading.sensor)
            else:
                self.state.unavailable.append(reading.sensor)
            yield Availability(reading.time, reading.sensor, available)

    def _read(self, reading: Reading) -> Iterator[Event]:
        name, now, active = reading.sensor, reading.time, reading.level is Level.ACTIVE
        sensor, was = self._sensors[name], self.state.active.get(name)
        if sensor.type is SensorType.POWER:
            if was and not active:
                self.state.off_at.setdefault(name, now + sensor.off_after)
                return
            self.state.off_at.pop(name, None)
        self.state.active[name] = active
        snapshot = reading.snapshot and not (sensor.exit and active and was is False)
        if active == bool(was) and not (snapshot and active):
            return
        moved = sensor.type is SensorType.MOTION and active
        handled = sensor.type is SensorType.CONTACT and not sensor.exit
        change = SensorChange(now, name, active, snapshot, (moved or handled) and not snapshot)
        yield change
        if sensor.exit or (change.life and self.state.absences):
            yield from self._follow_absences(change)

    def _follow_absences(self, change: SensorChange) -> Iterator[Event]:
        absences, before = self.state.absences, self._presence(change.time)
        if change.life:
            room = self._sensors[change.sensor].room
            for door, absence in list(absences.items()):
                at_the_door = room == self._sensors[door].room
                if absence.ended_by(change.sensor, change.time, at_the_door=at_the_door):
                    del absences[door]
        elif change.opening:
            absences[change.sensor] = Absence()
        elif change.sensor in absences:
            absences[change.sensor] = Absence(closed=None if change.active else change.time)
        if (after := self._presence(change.time)) != before:
            yield after

    def _presence(self, now: float) -> Presence:
        absences = self.state.absences.values()
        return Presence(now, bool(absences), any(one.closed is None for one in absences))
