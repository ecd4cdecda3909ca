"""Runs a trained model on the live changes."""

from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import MINUTE, NEVER
from assist_nodes.events.home import Presence, SensorChange
from assist_nodes.library.model import Library
from assist_nodes.recognition.binding import channel_numbers
from assist_nodes.recognition.changes import Change, hour_of
from assist_nodes.recognition.follower import Verdict, longest_silence
from assist_nodes.recognition.labels import UNRECOGNISED, everyday_name
from assist_nodes.recognition.model import Memory, Model

_SETTLE = 20.0  # a guess must stand this long, so that walking past the table is no meal
_TO_BEGIN = 0.3


@dataclass
class TrainedState:
    memory: Memory = field(default_factory=Memory)
    guess: Verdict | None = None
    settles: float | None = None
    lapses: float | None = None


class TrainedFollower:
    def __init__(self, model: Model, plan: CarePlan, library: Library, state: TrainedState) -> None:
        self._model, self._library, self._state = model, library, state
        self._sensors = plan.home.sensors
        self._channels = channel_numbers(model, self._sensors)
        self._zone = ZoneInfo(model.zone) if model.zone else plan.person.timezone
        self._names = {label: everyday_name(label, library) for label in model.activities}

    def hear(self, event: SensorChange | Presence, current: str) -> Verdict | None:
        if isinstance(event, Presence) or event.snapshot or event.sensor not in self._channels:
            return None
        state, model, now, number = (
            self._state,
            self._model,
            event.time,
            self._channels[event.sensor],
        )
        active = event.active != (self._sensors[event.sensor].invert and not model.planned)
        if model.channels[number].pulse and not active:
            return None
        label, chance = model.step(
            state.memory, Change(now, hour_of(now, self._zone), number, active)
        )
        activity, earlier = self._names[label], state.guess.activity if state.guess else current
        if chance < _TO_BEGIN and activity != earlier:
            activity = UNRECOGNISED
        if activity != earlier:
            state.settles = now + _SETTLE
        why = f"After {event.sensor} changed, the home's own model said {label} ({chance:.0%})."
        state.guess = Verdict(activity, chance, why)
        state.lapses = now + max(longest_silence(activity, self._library), 2 * _SETTLE)
        return None

    def next_wake(self) -> float:
        return self._state.settles or self._state.lapses or NEVER

    def wake(self, now: float, current: str) -> Verdict | None:
        state = self._state
        if state.settles:
            state.settles = None
            return state.guess
        state.guess = state.lapses = None
        minutes = longest_silence(current, self._library) / MINUTE
        return Verdict(UNRECOGNISED, 1.0, f"No sensor has changed for {minutes:.0f} min.")
