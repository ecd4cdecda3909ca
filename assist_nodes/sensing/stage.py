"""The sensing stage: only a change is an event."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from assist_nodes.careplan.model import CarePlan, SensorType
from assist_nodes.events.base import NEVER, Event
from assist_nodes.events.home import Downtime, Presence, SensorChange, Watch
from assist_nodes.events.inputs import Level, Reading, SignOfLife, Started
from assist_nodes.events.robot import RobotMotion
from assist_nodes.events.system import ClockChange, PlanChanged
from assist_nodes.sensing.presence import Absence
from assist_nodes.sensing.reach import Reachability
from assist_nodes.sensing.robot_mask import RobotMask
from assist_nodes.stage import Stage


@dataclass
class SensingState:
    active: dict[str, bool] = field(default_factory=dict)  # only the sensors whose state is known
    reach: Reachability = field(default_factory=Reachability)
    robot: RobotMask = field(default_factory=RobotMask)
    off_at: dict[str, float] = field(default_factory=dict)  # power sensors that are on, but low
    absences: dict[str, Absence] = field(default_factory=dict)  # by exit door


class SensingStage(Stage[SensingState]):
    state_type = SensingState

    def __init__(self, plan: CarePlan, state: SensingState) -> None:
        super().__init__(plan, state)
        sensors = self._sensors = plan.home.sensors
        self._exits = {name: sensor.room for name, sensor in sensors.items() if sensor.exit}
        self._telling = {
            name
            for name, sensor in sensors.items()
            if sensor.type is SensorType.CONTACT or not plan.home.pets
        }

    def handle(self, event: Event) -> Iterator[Event]:
        match event:
            case Reading() if event.sensor in self._sensors:
                yield from self.state.reach.hear(event, self._sensors[event.sensor])
                if event.level in (Level.ACTIVE, Level.INACTIVE):
                    yield from self._read(event)
            case RobotMotion():
                self.state.robot.hear(event)
            case SignOfLife() if self.state.absences:
                yield from self._answered(event.time)
            case Downtime():
                self.state.reach.excuse(event.until - event.time)
                yield Watch(event.time, watching=False)
            case Started():
                yield Watch(event.time, watching=True)
                yield from self._fit_plan(event.time)
            case PlanChanged():
                yield from self._fit_plan(event.time)
            case ClockChange() if event.to < event.time:
                self._set_back(event.to)

    def next_wake(self) -> float:
        return min([NEVER, *self.state.off_at.values(), *self.state.reach.silent_at.values()])

    def wake(self, now: float) -> Iterator[Event]:
        for name in [name for name, due in self.state.off_at.items() if due <= now]:
            del self.state.off_at[name]
            self.state.active[name] = False
            yield SensorChange(now, name, active=False)
        yield from self.state.reach.wake(now)

    def rewound(self) -> Self:
        return self

    def _set_back(self, to: float) -> None:
        state = self.state
        state.off_at = dict.fromkeys(state.off_at, to)
        state.reach.expect(self._sensors, to)
        state.robot = RobotMask()
        for door, absence in state.absences.items():
            state.absences[door] = Absence(closed=absence.closed and to)

    def _fit_plan(self, now: float) -> Iterator[Event]:
        """A door that an edit removed will never be seen to close."""
        self.state.reach.expect(self._sensors, now)
        absences = self.state.absences
        for door in [door for door in absences if door not in self._exits]:
            absences[door].closed = absences[door].closed or now
            yield self._presence(now)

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
        if (
            sensor.type is SensorType.MOTION
            and active
            and self.state.robot.covers(sensor.room, now)
        ):
            snapshot = True
        if active == bool(was) and not (snapshot and active):
            return
        # A bed may report that it is empty minutes late, when the person is already outside.
        moved = sensor.type in (SensorType.MOTION, SensorType.OCCUPANCY) and active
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
                near = room == self._exits.get(door, room)
                if absence.ended_by(
                    change.sensor, change.time, at_the_door=near, telling=self._telling
                ):
                    del absences[door]
        elif change.opening:
            absences[change.sensor] = Absence()
        elif change.sensor in absences:
            absences[change.sensor] = Absence(closed=None if change.active else change.time)
        if (after := self._presence(change.time)) != before:
            yield after

    def _answered(self, now: float) -> Iterator[Event]:
        """Someone at an open door may answer, and then still go."""
        before, absences = self._presence(now), self.state.absences.items()
        self.state.absences = {door: one for door, one in absences if one.closed is None}
        if (after := self._presence(now)) != before:
            yield after

    def _presence(self, now: float) -> Presence:
        absences = self.state.absences.values()
        return Presence(now, bool(absences), any(one.closed is None for one in absences))
