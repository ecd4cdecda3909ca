"""The care stage: runs the plan's rules on the stream from sensing, and waits for nothing else."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Self

from assist_nodes.care import clock_change
from assist_nodes.care.faults import FaultRecord
from assist_nodes.care.outgoing import Outgoing
from assist_nodes.care.records import Records
from assist_nodes.care.rule import Rule
from assist_nodes.care.rulebook import Rulebook
from assist_nodes.care.situation import Situation
from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import NEVER, Event
from assist_nodes.events.decisions import Decision, Kind
from assist_nodes.events.home import SensorChange
from assist_nodes.events.inputs import Acknowledgement, SendFailure
from assist_nodes.events.system import ClockChange, Fault
from assist_nodes.stage import Stage


@dataclass
class CareState:
    time: float = 0.0
    situation: Situation = field(default_factory=Situation)
    records: Records = field(default_factory=Records)
    outgoing: Outgoing = field(default_factory=Outgoing)


class CareStage(Stage[CareState]):
    state_type = CareState

    def __init__(self, plan: CarePlan, state: CareState) -> None:
        super().__init__(plan, state)
        self._wakes: dict[Rule, float] = {}
        self._rulebook = self._open_rulebook()

    def counts(self, ack: Acknowledgement) -> bool:
        return any(rule.is_acknowledged_by(ack) for rule in self._wakes)

    def rules(self) -> list[Rule]:
        return list(self._wakes)

    def faults(self) -> dict[str, str]:
        return {part: r.problem for part, r in self.state.records.faults.items() if r.problem}

    def handle(self, event: Event) -> Iterator[Event]:
        state = self.state
        state.time = event.time
        state.situation.update(event, self.plan.home)
        if isinstance(event, ClockChange):
            state.time = event.to
            clock_change.shift(state.situation, state.records, event.to - event.time)
            self._rulebook = self._open_rulebook()
            return
        if isinstance(event, Fault) and event.part not in state.records.faults:
            state.records.faults[event.part] = FaultRecord()
            self._rulebook = None
        self._rulebook = self._rulebook or self._open_rulebook()
        if self._rulebook:
            yield from self._voice(self._hear(self._rulebook, event))

    def replanned(self, plan: CarePlan, now: float) -> Self:
        self.state.time = now
        return super().replanned(plan, now)

    def rewound(self) -> Self:
        return self

    def next_wake(self) -> float:
        state = self.state
        if state.outgoing.dropped:
            return state.time
        release = state.situation.voice_from if state.outgoing.held else NEVER
        return min(release, min(self._wakes.values(), default=NEVER))

    def wake(self, now: float) -> Iterator[Event]:
        self.state.time = now
        yield from self.state.outgoing.release(now, self.state.situation.voice_from)
        for rule in [rule for rule, due in self._wakes.items() if due <= now]:
            yield from self._voice(rule.wake(now))
            self._wakes[rule] = rule.next_wake()

    def _open_rulebook(self) -> Rulebook | None:
        state = self.state
        if state.situation.first_start is None:
            return None
        state.situation.meet(self.plan.home, state.time)
        rulebook = Rulebook(self.plan, state.situation, state.records, state.time)
        self._wakes = {rule: rule.next_wake() for rule in rulebook.rules}
        state.outgoing.keep_only({rule.episode.id for rule in rulebook.rules if rule.episode})
        return rulebook

    def _hear(self, rulebook: Rulebook, event: Event) -> Iterator[Event]:
        rules = rulebook.hearing(event)
        for rule in rules:
            yield from rule.hear(event)
        match event:
            case SensorChange(opening=True) if event.sensor in rulebook.boxes:
                yield from rulebook.boxes[event.sensor].opened(event.time)
            case SendFailure(episode=""):
                yield from self._pass_on(event)
        for rule in rules:
            self._wakes[rule] = rule.next_wake()

    def _pass_on(self, failure: SendFailure) -> Iterator[Event]:
        """A lone message, such as that of an extra dose, goes to the next contact instead."""
        contacts = self.plan.call_list(self.plan.medications.get(failure.rule))
        if failure.rule in self.plan.medications and failure.to in contacts[:-1]:
            yield Decision(
                time=failure.time,
                kind=Kind.NOTIFY,
                concern=failure.concern,
                rule=failure.rule,
                why=failure.why,
                text=failure.text,
                to=contacts[contacts.index(failure.to) + 1],
            )

    def _voice(self, events: Iterable[Event]) -> Iterator[Event]:
        made = list(events)
        if self._rulebook and (summary := self._rulebook.summary):
            for decision in made:
                if isinstance(decision, Decision):
                    summary.note(decision)
        return self.state.outgoing.voice(made, self.state.situation.voice_from)
