"""The top level: which errand comes next."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from assist_nodes.events.prompts import Delivery
from assist_nodes.robot.room_level import RoomLevel
from assist_nodes.robot.scene import Contact, Scene
from assist_nodes.solvers.abstract_mdp import AbstractMdp
from assist_nodes.solvers.mdp import Choice

_AT_ONCE = 4  # deliveries in a plan
# What a second of delay costs, beside the 1 of being off the dock.
_URGENT, _ROUTINE, _LEADING = 1000.0, 1.0, 10.0
_FOUND, _REACHED = 0.9, 0.95


class Errand(Enum):
    FIND = auto()
    APPROACH = auto()
    LEAD = auto()
    GO_HOME = auto()


class Speak(NamedTuple):
    """Say the oldest delivery of this kind."""

    urgent: bool
    leads: bool

    @classmethod
    def of(cls, delivery: Delivery) -> "Speak":
        return cls(delivery.urgent, bool(delivery.lead_to))


class Duties(NamedTuple):
    waiting: tuple[Speak, ...]
    contact: Contact
    leading: bool
    home: bool


Action = Errand | Speak
_SECONDS = {Errand.FIND: 40.0, Errand.APPROACH: 8.0, Errand.LEAD: 60.0, Errand.GO_HOME: 30.0}
_SPEAKING = 6.0


class ErrandLevel(AbstractMdp[Scene, Duties, Action]):
    """The least weighted delay until all is said or given up, and the robot is charging."""

    pre_empts = True

    def project(self, ground: Scene) -> Duties:
        waiting = sorted(map(Speak.of, ground.waiting), reverse=True)[:_AT_ONCE]
        return Duties(tuple(waiting), ground.contact, ground.leading, ground.home)

    def is_goal(self, state: Duties) -> bool:
        return state.home and not state.waiting and not state.leading

    def choices(self, state: Duties) -> Iterator[Choice[Duties, Action]]:
        rate, out = _rate(state), state._replace(home=False)
        given_up = out._replace(waiting=())

        def errand(action: Errand, *outcomes: tuple[Duties, float]) -> Choice[Duties, Action]:
            return Choice(action, rate * _SECONDS[action], outcomes)

        if state.waiting and state.contact is Contact.UNSEEN:
            seen = out._replace(contact=Contact.SEEN)
            yield errand(Errand.FIND, (seen, _FOUND), (given_up, 1 - _FOUND))
        elif state.waiting and state.contact is Contact.SEEN:
            beside = out._replace(contact=Contact.BESIDE)
            yield errand(Errand.APPROACH, (beside, _REACHED), (given_up, 1 - _REACHED))
        else:
            for index, speak in enumerate(state.waiting):
                if speak.urgent or not (speak.leads and state.leading):  # one walk at a time
                    left = state.waiting[:index] + state.waiting[index + 1 :]
                    said = state._replace(waiting=left, leading=state.leading or speak.leads)
                    yield Choice(speak, rate * _SPEAKING, [(said, 1.0)])
        if state.leading:
            yield errand(Errand.LEAD, (out._replace(leading=False, contact=Contact.SEEN), 1.0))
        elif not state.waiting:
            yield errand(Errand.GO_HOME, (state._replace(home=True), 1.0))

    def bounds(self, state: Duties) -> tuple[float, float]:
        longest = (len(state.waiting) + 1) * (sum(_SECONDS.values()) + _SPEAKING)
        return _SPEAKING, (_rate(state) + _LEADING) * longest

    def subtask(self, action: Action, ground: Scene) -> RoomLevel | None:
        return RoomLevel(ground.search.layout) if action is Errand.FIND else None


def _rate(state: Duties) -> float:
    delays = sum(_URGENT if speak.urgent else _ROUTINE for speak in state.waiting)
    return 1 + delays + _LEADING * state.leading
