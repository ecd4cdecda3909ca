"""Follows the person's activity with the forward filter of an HMM (Rabiner, 1989, eq. 20)."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.base import MINUTE, NEVER, Event
from assist_nodes.events.decisions import Concern, Decision, Kind
from assist_nodes.events.home import Presence, SensorChange, Watch
from assist_nodes.library.names import recognised_activities
from assist_nodes.recognition.cues import CUES, OTHER, OUT, Cue
from assist_nodes.stage import Stage

_OTHER_STRENGTH = 3.0
_SURE = 0.6
_OUT_AFTER = 5 * MINUTE


@dataclass
class RecognitionState:
    belief: dict[str, float] = field(default_factory=dict)
    heard: float = 0.0
    activity: str = OTHER
    lapses: float | None = None
    out_at: float | None = None


class RecognitionStage(Stage[RecognitionState]):
    state_type = RecognitionState

    def __init__(self, plan: CarePlan, state: RecognitionState) -> None:
        super().__init__(plan, state)
        self._cues = {n: CUES.get(n, Cue()) for n in recognised_activities(plan.home.library)}

    def handle(self, event: Event) -> Iterable[Event]:
        match event:
            case SensorChange(opening=True) if event.sensor in self.plan.home.sensors:
                return list(self._observe(event))
            case Presence(possibly_out=out, door_open=door_open):
                self.state.out_at = event.time + _OUT_AFTER if out and not door_open else None
                if not out and self.state.activity == OUT:
                    return list(self._settle(event.time, OTHER, 1.0, "There is life at home."))
            case Watch(watching=False):
                return list(self._forget(event.time, OTHER, "The sensors are not being watched."))
        return ()

    def next_wake(self) -> float:
        return min(self.state.lapses or NEVER, self.state.out_at or NEVER)

    def wake(self, now: float) -> Iterable[Event]:
        if self.state.out_at is not None and self.state.out_at <= now:
            return list(self._forget(now, OUT, "Nothing shows life since the door was used."))
        return list(self._forget(now, OTHER, f"No more signs of {self.state.activity}."))

    def _observe(self, change: SensorChange) -> Iterator[Event]:
        state, sensor = self.state, self.plan.home.sensors[change.sensor]
        hour = datetime.fromtimestamp(change.time, self.plan.person.timezone).hour
        strengths = {n: cue.strength(change.sensor, sensor, hour) for n, cue in self._cues.items()}
        strengths[OTHER] = _OTHER_STRENGTH
        stay = 0.9 * math.exp((state.heard - change.time) / (20 * MINUTE))
        joint = {
            name: strength * (stay * state.belief.get(name, 0.0) + (1 - stay) / len(strengths))
            for name, strength in strengths.items()
        }
        total = sum(joint.values())
        state.belief, state.heard = {name: p / total for name, p in joint.items()}, change.time
        best = max(joint, key=joint.__getitem__)
        if state.activity != OUT and state.belief[best] >= _SURE:
            why = f"The latest sensor changes fit it best, the last being {change.sensor}."
            yield from self._settle(change.time, best, state.belief[best], why)

    def _forget(self, now: float, activity: str, why: str) -> Iterator[Event]:
        self.state.belief, self.state.out_at = {}, None
        yield from self._settle(now, activity, 1.0, why)

    def _settle(self, now: float, activity: str, probability: float, why: str) -> Iterator[Event]:
        self.state.lapses = None if activity in (OTHER, OUT) else now + self._cues[activity].holds
        if activity != self.state.activity:
            self.state.activity = activity
            yield ActivityEstimate(now, activity, probability)
            yield Decision(
                now, kind=Kind.ACTIVITY, concern=Concern.ACTIVITY, rule=activity, why=why
            )
