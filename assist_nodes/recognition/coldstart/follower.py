"""Runs the cold-start HMM on the live changes."""

from dataclasses import dataclass, field
from datetime import tzinfo

from assist_nodes.events.base import DAY, MINUTE, NEVER
from assist_nodes.events.home import Presence, SensorChange
from assist_nodes.library.matching import Fittings
from assist_nodes.recognition.arrays import Floats, Saved
from assist_nodes.recognition.changes import hour_of
from assist_nodes.recognition.coldstart.minutes import Minutes, Scene
from assist_nodes.recognition.coldstart.model import ColdModel
from assist_nodes.recognition.follower import Verdict, longest_silence
from assist_nodes.recognition.labels import UNRECOGNISED

_TO_BEGIN, _TO_GO_ON = 0.4, 0.25  # probabilities; the gap between them stops flicker
_LONGEST_NAP = 20 * MINUTE  # between looks while nothing changes


@dataclass
class ColdState:
    scene: Scene = field(default_factory=Scene)
    belief: Saved | None = None
    sensor: str = ""  # the last to show the person
    heard: float = 0.0  # when it last did
    due: float | None = None


class ColdFollower:
    def __init__(
        self, model: ColdModel, fittings: Fittings, zone: tzinfo, state: ColdState
    ) -> None:
        self._model, self._fittings, self._zone, self._state = model, fittings, zone, state
        self._minutes = Minutes(fittings)

    def hear(self, event: SensorChange | Presence, current: str) -> Verdict | None:
        state = self._state
        if isinstance(event, SensorChange) and event.sensor not in self._minutes.heard:
            return None
        # An event comes before a deadline of its instant, but belongs to the next minute.
        verdict = self.wake(event.time, current) if self.next_wake() <= event.time else None
        if state.due is None:
            state.scene.minute = int(event.time // MINUTE)
        self._catch_up(event.time)
        self._minutes.hear(state.scene, event)
        if isinstance(event, Presence) or event.opening:
            state.heard, state.due = event.time, (state.scene.minute + 1) * MINUTE
            state.sensor = event.sensor if isinstance(event, SensorChange) else state.sensor
        return verdict

    def next_wake(self) -> float:
        return self._state.due or NEVER

    def wake(self, now: float, current: str) -> Verdict | None:
        state = self._state
        things = self._minutes.things_in_use(state.scene)
        self._catch_up(now)
        silence = now - state.heard
        if silence > DAY or state.belief is None:
            state.belief = state.due = None
            return Verdict(UNRECOGNISED, 1.0, "No sensor has shown the person for a day.")
        verdict = self._judge(state.belief, current, things, silence)
        left = longest_silence(verdict.activity, self._fittings.library) - silence
        wait = min(silence, _LONGEST_NAP, left if left >= 0 else NEVER)
        state.due = now + MINUTE * (wait // MINUTE + 1)
        return verdict

    def _judge(self, belief: Floats, current: str, things: set[str], silence: float) -> Verdict:
        chances = zip(self._model.activities, (belief @ self._model.member).tolist(), strict=True)
        named = {name: chance for name, chance in chances if self._borne_out(name, things, silence)}
        best, why = max(named, key=named.__getitem__, default=""), self._evidence(silence)
        rest = max(1 - sum(named.values()), 0.0)
        if named.get(current, 0.0) >= _TO_GO_ON:
            return Verdict(current, named[current], why)
        if named.get(best, 0.0) >= _TO_BEGIN:
            return Verdict(best, named[best], why)
        return Verdict(UNRECOGNISED, rest, f"{why} No activity fits that well.")

    def _catch_up(self, now: float) -> None:
        state, scene = self._state, self._state.scene
        if minutes := int(now // MINUTE) - scene.minute:
            hour = hour_of(now, self._zone)
            for _ in range(minutes):
                state.belief = self._model.forward(state.belief, *self._minutes.close(scene), hour)
        if self._minutes.still_moving(scene):
            state.heard = now

    def _borne_out(self, activity: str, things: set[str], silence: float) -> bool:
        """The hour alone must never be taken for a meal."""
        library, scene = self._fittings.library, self._state.scene
        if not (kind := library.everyday.get(activity)):
            return False
        if not kind.rooms:
            return scene.outside
        there = self._fittings.room_kinds.get(scene.room) in kind.rooms and not scene.outside
        used = not things.isdisjoint(kind.uses)
        return (there or used) and silence <= longest_silence(activity, library)

    def _evidence(self, silence: float) -> str:
        state, ago = self._state, round(silence / MINUTE)
        when = f"{ago} min ago" if ago > 1 else "just now"
        if state.scene.outside:
            return "Too little has moved since the door was used to show that anyone is in."
        return f"The last sign of the person was {state.sensor or 'the door'}, {when}."
