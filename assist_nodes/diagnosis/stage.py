"""The diagnosis stage (Courtemanche et al., section 3.4). Nothing that it finds calls anybody."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

from assist_nodes.careplan.model import CarePlan
from assist_nodes.careplan.schedule import Calendar
from assist_nodes.diagnosis.health import Health, HealthCheck
from assist_nodes.diagnosis.left_on import LeftOn, Running
from assist_nodes.diagnosis.routine import DAY_ENDS, HABIT_OF_ROOM, Diary, Routine
from assist_nodes.diagnosis.slips import findings_in
from assist_nodes.diagnosis.whereabouts import Location, Locator
from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.base import NEVER, Event
from assist_nodes.events.decisions import Concern, Decision, Kind
from assist_nodes.events.home import Availability, Presence, SensorChange, Watch
from assist_nodes.events.tasks import Finding, TaskProgress
from assist_nodes.library.loader import load_library
from assist_nodes.library.matching import Fittings
from assist_nodes.library.model import Step
from assist_nodes.stage import Stage


@dataclass
class DiagnosisState:
    said: dict[str, tuple[str, list[str]]] = field(default_factory=dict)  # by task: episode, slips
    running: dict[str, Running] = field(default_factory=dict)
    location: Location = field(default_factory=Location)
    health: Health = field(default_factory=Health)
    diary: Diary = field(default_factory=Diary)
    unavailable: list[str] = field(default_factory=list)
    active: dict[str, bool] = field(default_factory=dict)  # only for sensors on things
    day_ends: float | None = None


class DiagnosisStage(Stage[DiagnosisState]):
    state_type = DiagnosisState

    def __init__(self, plan: CarePlan, state: DiagnosisState) -> None:
        super().__init__(plan, state)
        self._home = home = Fittings(load_library(plan.home.library), plan.home)
        self._calendar = Calendar(plan.person.timezone)
        kinds = {name: home.room_kinds.get(one.room, "") for name, one in home.sensors.items()}
        needs = {name: {HABIT_OF_ROOM[k]} for name, k in kinds.items() if k in HABIT_OF_ROOM}
        self._routine = Routine(state.diary, self._calendar, needs)
        self._left_on = LeftOn(home, state.running)
        self._health = HealthCheck(home, state.health)
        self._locator = Locator(home, state.location)
        self._locator.distrust(self._faulty())

    def handle(self, event: Event) -> Iterable[Event]:
        state, now = self.state, event.time
        if state.day_ends is None:
            state.day_ends = self._calendar.next_at(DAY_ENDS, after=now)
        match event:
            case SensorChange() if event.sensor in self._home.sensors:
                return self._sense(event)
            case TaskProgress() if event.slips:
                return self._found(self._slips(event))
            case ActivityEstimate():
                self._routine.doing(event.activity, now)
            case Presence():
                if event.possibly_out and not event.door_open:
                    self._left_on.person_in("", now)
                return self._locator.presence(event.possibly_out, now)
            case Availability() if event.sensor in self._home.sensors:
                self._reach(event)
            case Watch():
                self._routine.watch("", event.watching, now)
                self._left_on.forget()
                for name, active in state.active.items():
                    if event.watching and active and name not in state.unavailable:
                        self._left_on.change(name, True, now)
                return self._locator.forget(now)
        return ()

    def rewound(self) -> Self:
        """The routine took weeks to learn, and holds no times."""
        return type(self)(self.plan, DiagnosisState(diary=Diary(days=self.state.diary.days)))

    def next_wake(self) -> float:
        return min(self._left_on.due, self._locator.due, self.state.day_ends or NEVER)

    def wake(self, now: float) -> Iterator[Event]:
        state = self.state
        if self._left_on.due <= now:
            yield from self._found(self._left_on.overdue(now, self._clock))
        if self._locator.due <= now:
            yield from self._locator.fade(now)
        if state.day_ends and state.day_ends <= now:
            state.day_ends = self._calendar.next_at(DAY_ENDS, after=now)
            yield from self._health.end_day(now)
            self._locator.distrust(self._faulty())
            yield from self._found(self._routine.end_day(now, state.health.stuck))

    def _sense(self, change: SensorChange) -> list[Event]:
        made: list[Event] = [*self._health.change(change)]
        if made:
            self._locator.distrust(self._faulty())
        if change.sensor in self._home.things:
            self.state.active[change.sensor] = change.active
            self._left_on.change(change.sensor, change.active, change.time)
        if change.life:
            room = self._home.sensors[change.sensor].room
            self._left_on.person_in(room, change.time)
            made += self._locator.life_in(room, change.time)
            self._routine.life_in(self._home.room_kinds[room], change.time)
        return made

    def _reach(self, event: Availability) -> None:
        state, name = self.state, event.sensor
        state.unavailable = [other for other in state.unavailable if other != name]
        if not event.available:
            state.unavailable.append(name)
            self._health.unwatched(name)
        self._left_on.change(name, event.available and state.active.get(name, False), event.time)
        self._routine.watch(name, event.available, event.time)
        self._locator.distrust(self._faulty())

    def _slips(self, progress: TaskProgress) -> Iterable[Finding]:
        if not (task := self._home.library.tasks.get(progress.activity)):
            return ()
        episode, said = self.state.said.get(task.name, ("", []))
        said = said if episode == progress.episode else []
        self.state.said[task.name] = progress.episode, said
        return findings_in(progress, task, said, trusted=self._trusted, clock=self._clock)

    def _trusted(self, step: Step) -> bool:
        """A stuck sensor's silence is no evidence."""
        home = self._home
        return not any(
            home.things[name].name in (step.thing, *step.or_using)
            if name in home.things
            else home.room_kinds[home.sensors[name].room] == step.goes_to
            for name in self.state.health.stuck
        )

    def _found(self, findings: Iterable[Finding]) -> Iterator[Event]:
        for finding in findings:
            yield finding
            yield Decision(
                time=finding.time,
                kind=Kind.FINDING,
                concern=Concern.ACTIVITY,
                rule=finding.activity or finding.subject,
                status=finding.kind.value,
                episode=finding.episode,
                why=finding.why,
            )

    def _faulty(self) -> set[str]:
        return {*self.state.unavailable, *self.state.health.stuck}

    def _clock(self, moment: float) -> str:
        return f"{datetime.fromtimestamp(moment, self._calendar.zone):%H:%M}"
