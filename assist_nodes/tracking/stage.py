"""The tracking stage: the analysis module of Courtemanche et al., section 3.3."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.base import NEVER, Event
from assist_nodes.events.home import Availability, Presence, SensorChange, Watch
from assist_nodes.events.inputs import Answer, Reply
from assist_nodes.events.questions import question_in
from assist_nodes.library.loader import load_library
from assist_nodes.library.matching import Fittings
from assist_nodes.library.model import Task
from assist_nodes.stage import Stage
from assist_nodes.tracking.answers import weigh_answer
from assist_nodes.tracking.attempt import Attempt, schedule
from assist_nodes.tracking.grammar import Edge, Grammar, Recipe, Signal, mask_of
from assist_nodes.tracking.hypotheses import NOTHING, Hypothesis, settle
from assist_nodes.tracking.moves import overdue
from assist_nodes.tracking.parser import Scene, parse
from assist_nodes.tracking.reports import Told, report

_SETTLING = 30.0  # someone who is in a room for less than this is passing through
_TURNED_ON = 5.0  # a caregiver turns on the tasks that the person does
_RECOGNISED = 1.5


@dataclass
class TrackingState:
    fingerprint: int = 0  # of the grammar that the hypotheses are numbered by
    hypotheses: tuple[Hypothesis, ...] = NOTHING
    told: dict[str, Told] = field(default_factory=dict)
    active: dict[str, bool] = field(default_factory=dict)
    unavailable: list[str] = field(default_factory=list)
    everyday: str = ""
    room: str = ""  # where the person last settled or did something
    entered: str = ""
    settles: float | None = None


class TrackingStage(Stage[TrackingState]):
    state_type = TrackingState

    def __init__(self, plan: CarePlan, state: TrackingState) -> None:
        super().__init__(plan, state)
        self._home = Fittings(load_library(plan.home.library), plan.home)
        self._grammar = Grammar(self._home)
        self._due = NEVER
        if state.fingerprint != self._grammar.fingerprint:
            state.fingerprint, state.hypotheses = self._grammar.fingerprint, NOTHING
        self._keep(state.hypotheses)

    def handle(self, event: Event) -> Iterable[Event]:
        state = self.state
        match event:
            case SensorChange() if event.sensor in self._home.sensors:
                return self._sense(event)
            case ActivityEstimate():
                state.everyday = event.activity
            case Availability():
                state.unavailable = [name for name in state.unavailable if name != event.sensor]
                if not event.available:
                    state.unavailable.append(event.sensor)
                    return self._believe(self._blinded(event.time), event.time)
            case Presence(possibly_out=True, door_open=False):
                state.room, state.entered, state.settles = "", "", None
                return self._report(event.time)
            case Watch():  # anything may have happened meanwhile
                state.settles = None
                return self._believe(NOTHING, event.time)
            case Answer() if event.reply is not Reply.NEXT:
                return self._hear(event)
        return ()

    def next_wake(self) -> float:
        return self._due if self.state.settles is None else min(self._due, self.state.settles)

    def wake(self, now: float) -> Iterable[Event]:
        state = self.state
        if state.settles is not None and state.settles <= now:
            self._settle(state.entered, now)
            return self._report(now)
        return self._believe([self._aged(one, now) for one in state.hypotheses], now)

    def _sense(self, change: SensorChange) -> Iterable[Event]:
        state, room = self.state, self._home.sensors[change.sensor].room
        if change.life and room != state.entered:
            state.entered = room
            moved = self._due != NEVER and room != state.room
            state.settles = change.time + _SETTLING if moved else None
        if change.sensor not in self._home.things:
            return ()
        signal = Signal(change.sensor, Edge.ON if change.active else Edge.OFF)
        known = signal in self._grammar.index and not change.snapshot
        arrived = known and change.active and room != state.room
        if arrived:
            self._settle(room, change.time)
        state.active[change.sensor] = change.active
        if (known and self._parse(signal, change.time)) or arrived:
            return self._report(change.time)
        return ()

    def _settle(self, room: str, now: float) -> None:
        state = self.state
        state.room, state.entered, state.settles = room, room, None
        if (signal := Signal(room, Edge.SETTLED)) in self._grammar.index:
            self._parse(signal, now)

    def _parse(self, signal: Signal, now: float) -> bool:
        state = self.state
        holding = {(name, Edge.ON if on else Edge.OFF) for name, on in state.active.items()}
        holding.add((state.room, Edge.SETTLED))
        scene = Scene(now, state.room, holding, self._blind, self._per_day)
        parsed = parse(state.hypotheses, signal, scene, self._grammar)
        if parsed:
            self._keep(parsed)
        return bool(parsed)

    def _hear(self, answer: Answer) -> Iterable[Event]:
        for task, told in self.state.told.items():
            if question := question_in(answer.episode, told.progress.episode):
                weighed = weigh_answer(
                    self.state.hypotheses,
                    self._grammar,
                    task=task,
                    question=question,
                    reply=answer.reply,
                    now=answer.time,
                )
                return self._believe(weighed, answer.time)
        return ()

    def _aged(self, hypothesis: Hypothesis, now: float) -> Hypothesis:
        weight, attempts = hypothesis.weight, []
        for attempt in hypothesis.attempts:
            left: Attempt | None = attempt
            if attempt.due <= now:
                recipe = self._grammar.recipes[attempt.recipe]
                chance, left = overdue(attempt, recipe, now, hypothesis.attempts)
                weight *= chance
            if left:
                attempts.append(left)
        return Hypothesis(weight, tuple(attempts), hypothesis.committed)

    def _blinded(self, now: float) -> Iterator[Hypothesis]:
        def blinded(attempt: Attempt) -> Attempt:
            recipe = self._grammar.recipes[attempt.recipe]
            if attempt.over or not self._blind(recipe) & attempt.pending(recipe):
                return attempt
            return schedule(
                attempt._replace(blind=attempt.blind | self._blind(recipe)), recipe, now
            )

        for one in self.state.hypotheses:
            yield one._replace(attempts=tuple(map(blinded, one.attempts)))

    def _blind(self, recipe: Recipe) -> int:
        """The steps that a sensor which is out of reach would have shown."""
        if not self.state.unavailable:
            return 0
        sensors = self._home.sensors
        lost = {name for name in self.state.unavailable if name in sensors}
        lost |= {sensors[name].room for name in lost if name not in self._home.things}
        return mask_of(any(one.source in lost for one in signals) for signals in recipe.signals)

    def _per_day(self, task: Task) -> float:
        per_day = task.per_day * (_TURNED_ON if task.name in self.plan.activities else 1.0)
        return per_day * (_RECOGNISED if task.everyday == self.state.everyday else 1.0)

    def _believe(self, candidates: Iterable[Hypothesis], now: float) -> Iterable[Event]:
        self._keep(settle(candidates, self._grammar))
        return self._report(now)

    def _keep(self, hypotheses: tuple[Hypothesis, ...]) -> None:
        self.state.hypotheses = hypotheses
        self._due = min([one.due for each in hypotheses for one in each.attempts], default=NEVER)

    def _report(self, now: float) -> Iterable[Event]:
        state = self.state
        return list(report(state.hypotheses, self._grammar, state.told, now, state.room))
