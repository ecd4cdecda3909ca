"""The care stage: runs the plan's rules on the stream from sensing, and waits for nothing else."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from assist_nodes.care.rule import Rule
from assist_nodes.care.rulebook import Records, Rulebook
from assist_nodes.care.situation import Situation
from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import NEVER, Event
from assist_nodes.events.decisions import Decision, Kind
from assist_nodes.events.home import SensorChange
from assist_nodes.events.prompts import PromptStanding, Standing
from assist_nodes.stage import Stage


@dataclass
class CareState:
    time: float = 0.0
    situation: Situation = field(default_factory=Situation)
    records: Records = field(default_factory=Records)
    held: list[Decision] = field(default_factory=list)  # decided for a time when it was down


class CareStage(Stage[CareState]):
    state_type = CareState

    def __init__(self, plan: CarePlan, state: CareState) -> None:
        super().__init__(plan, state)
        self._wakes: dict[Rule, float] = {}
        self._rulebook = self._open_rulebook()

    def handle(self, event: Event) -> Iterator[Event]:
        self.state.time = event.time
        self.state.situation.update(event, self.plan.home)
        self._rulebook = self._rulebook or self._open_rulebook()
        if self._rulebook:
            yield from self._voice(self._hear(self._rulebook, event))

    def next_wake(self) -> float:
        release = self.state.situation.voice_from if self.state.held else NEVER
        return min(release, min(self._wakes.values(), default=NEVER))

    def wake(self, now: float) -> Iterator[Event]:
        self.state.time = now
        yield from self._release(now)
        for rule in [rule for rule, due in self._wakes.items() if due <= now]:
            yield from self._voice(rule.wake(now))
            self._wakes[rule] = rule.next_wake()

    def _open_rulebook(self) -> Rulebook | None:
        state = self.state
        if state.situation.first_start is None:
            return None
        rulebook = Rulebook(self.plan, state.situation, state.records, state.time)
        self._wakes = {rule: rule.next_wake() for rule in rulebook.rules}
        return rulebook

    def _hear(self, rulebook: Rulebook, event: Event) -> Iterator[Event]:
        rules = rulebook.hearing(event)
        for rule in rules:
            yield from rule.hear(event)
        if isinstance(event, SensorChange) and event.opening and event.sensor in rulebook.boxes:
            yield from rulebook.boxes[event.sensor].opened(event.time)
        for rule in rules:
            self._wakes[rule] = rule.next_wake()

    def _voice(self, events: Iterable[Event]) -> Iterator[Event]:
        state = self.state
        for event in events:
            if isinstance(event, PromptStanding) and event.standing is Standing.OVER:
                stale = (Kind.PROMPT, event.episode)
                state.held = [one for one in state.held if (one.kind, one.episode) != stale]
            if isinstance(event, Decision) and (
                state.held or event.time < state.situation.voice_from
            ):
                state.held.append(event)
            else:
                yield event

    def _release(self, now: float) -> Iterator[Event]:
        if now >= self.state.situation.voice_from:
            held, self.state.held = self.state.held, []
            for decision in held:
                if decision.kind is not Kind.PROMPT or now < decision.expires:
                    yield replace(decision, time=now)
