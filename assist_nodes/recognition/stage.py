"""The recognition stage: by the home's own model if it has one, and else from the library."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from random import Random

from assist_nodes.careplan.model import CarePlan
from assist_nodes.errors import InputError
from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.base import Event
from assist_nodes.events.decisions import Concern, Decision, Kind
from assist_nodes.events.home import Availability, Presence, SensorChange, Watch
from assist_nodes.library.loader import load_library
from assist_nodes.library.matching import Fittings
from assist_nodes.recognition.binding import plans_model
from assist_nodes.recognition.coldstart.follower import ColdFollower, ColdState
from assist_nodes.recognition.coldstart.model import ColdModel, learn_from_library
from assist_nodes.recognition.follower import Follower, Verdict
from assist_nodes.recognition.labels import UNRECOGNISED
from assist_nodes.recognition.store import fingerprint
from assist_nodes.recognition.trained import TrainedFollower, TrainedState
from assist_nodes.stage import Stage

_COLD_MODELS: dict[str, ColdModel] = {}  # the latest, since most edits of a plan leave the home be


@dataclass
class RecognitionState:
    activity: str = UNRECOGNISED
    recogniser: str = ""  # a digest of the one that the rest belongs to
    cold: ColdState = field(default_factory=ColdState)
    trained: TrainedState = field(default_factory=TrainedState)


class RecognitionStage(Stage[RecognitionState]):
    """A model that cannot be used is reported and passed over: it must not stop the care."""

    state_type = RecognitionState

    def __init__(
        self, plan: CarePlan, state: RecognitionState, *, cold: ColdModel | None = None
    ) -> None:
        """`cold` stands in for the model that the library would give."""
        super().__init__(plan, state)
        fittings, model = Fittings(load_library(plan.home.library), plan.home), None
        try:
            model = plans_model(plan)
        except InputError as error:
            self.problem = f"{error} (Until then, activities are told from the library alone.)"
            logging.getLogger(__name__).warning("%s", self.problem)
        self._follower: Follower
        if model:
            self._keep_state_if(fingerprint(model.core))
            self._follower = TrainedFollower(model, plan, fittings.library, state.trained)
        else:
            home = _digest(fittings)
            cold = cold or _cold_model(home, fittings)
            self._keep_state_if(home + fingerprint(cold.hmm))
            self._follower = ColdFollower(cold, fittings, plan.person.timezone, state.cold)

    def handle(self, event: Event) -> Iterable[Event]:
        match event:
            case SensorChange() | Presence():
                return self._tell(event.time, self._follower.hear(event, self.state.activity))
            case Availability(available=False):
                self.state.cold.scene.active_until.pop(event.sensor, None)
            case Watch(watching=False):
                self.state.cold.due = self.state.cold.belief = None
                self.state.trained.guess = None
                self.state.trained.settles = self.state.trained.lapses = None
                why = "The sensors are not being watched."
                return self._tell(event.time, Verdict(UNRECOGNISED, 1.0, why))
        return ()

    def next_wake(self) -> float:
        return 0.0 if self._stale() else self._follower.next_wake()

    def wake(self, now: float) -> Iterable[Event]:
        if self._stale():
            return self._tell(now, Verdict(UNRECOGNISED, 1.0, "The recogniser has changed."))
        return self._tell(now, self._follower.wake(now, self.state.activity))

    def _stale(self) -> bool:
        """An activity with no deadline to end it was announced by an earlier recogniser."""
        state = self.state
        return state.activity != UNRECOGNISED and not (state.cold.due or state.trained.lapses)

    def _tell(self, now: float, verdict: Verdict | None) -> list[Event]:
        if verdict is None or verdict.activity == self.state.activity:
            return []
        name = self.state.activity = verdict.activity
        return [
            ActivityEstimate(now, name, round(verdict.probability, 3)),
            Decision(now, kind=Kind.ACTIVITY, concern=Concern.ACTIVITY, rule=name, why=verdict.why),
        ]

    def _keep_state_if(self, recogniser: str) -> None:
        state = self.state
        if state.recogniser != recogniser:
            state.recogniser, state.cold, state.trained = recogniser, ColdState(), TrainedState()


def _digest(fittings: Fittings) -> str:
    """Of all that the cold start depends on, and so of no address or topic."""
    sensors = [
        (name, one.type, one.room, one.object, one.exit, one.off_after)
        for name, one in fittings.sensors.items()
    ]
    return sha256(repr((fittings.library, fittings.room_kinds, sensors)).encode()).hexdigest()[:16]


def _cold_model(home: str, fittings: Fittings) -> ColdModel:
    if home not in _COLD_MODELS:
        _COLD_MODELS.clear()
        _COLD_MODELS[home] = learn_from_library(fittings, Random(0))
    return _COLD_MODELS[home]
