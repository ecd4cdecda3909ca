"""Where the person is: a Bayes filter over the rooms, whose missing mass is "nobody knows"."""

import math
from dataclasses import dataclass, field

from assist_nodes.events.base import MINUTE, NEVER
from assist_nodes.events.tasks import Whereabouts
from assist_nodes.library.matching import Fittings

_SURE = 0.5
_STAY = 40 * MINUTE  # in one room, on average
_UNSEEN = 0.04  # a move to a room with a working motion sensor goes unnoticed
_JUST_MOVED = 0.3  # they have changed rooms by the time of any one sign of life
_FALSE_SIGN = 0.004  # a room shows life while they are elsewhere, relative to while they are there
_HOME_IF_POSSIBLY_OUT = 0.4


@dataclass
class Location:
    belief: dict[str, float] = field(default_factory=dict)
    at: float = 0.0
    possibly_out: bool = False
    told: str = ""


class Locator:
    def __init__(self, home: Fittings, state: Location) -> None:
        self._home, self._state = home, state
        self._rooms = tuple(home.room_kinds)
        state.belief = {room: p for room, p in state.belief.items() if room in home.room_kinds}
        self.distrust(set())

    def distrust(self, sensors: set[str]) -> None:
        """Silence means that they stayed put only as far as the other rooms are watched."""
        watched = {room for room, names in self._home.watched.items() if set(names) - sensors}
        self._unseen = {room: _UNSEEN if room in watched else 1.0 for room in self._rooms}
        unseen, others = sum(self._unseen.values()), max(len(self._rooms) - 1, 1)
        self._fading = {
            room: max((unseen - self._unseen[room]) / others, _UNSEEN) / _STAY
            for room in self._rooms
        }
        self._reckon()

    def life_in(self, room: str, now: float) -> list[Whereabouts]:
        state, arriving = self._state, _JUST_MOVED / len(self._rooms)
        before = self._faded(now)
        here = before.pop(room, 0.0) * (1 - _JUST_MOVED) + arriving
        total = here + (1 - here) * _FALSE_SIGN
        scale = (1 - _JUST_MOVED) * _FALSE_SIGN / total
        state.belief = {other: p * scale for other, p in before.items() if p > 0.01}
        state.belief[room], state.at = here / total, now
        return self._news(now)

    def presence(self, possibly_out: bool, now: float) -> list[Whereabouts]:
        self._state.possibly_out = possibly_out
        return self._news(now)

    def forget(self, now: float) -> list[Whereabouts]:
        self._state.belief = {}
        return self._news(now)

    def fade(self, now: float) -> list[Whereabouts]:
        self._state.told, self.due = "", NEVER
        return [self._whereabouts(now)]

    def _faded(self, now: float) -> dict[str, float]:
        elapsed, fading = now - self._state.at, self._fading
        return {
            room: p * math.exp(-fading[room] * elapsed) for room, p in self._state.belief.items()
        }

    def _news(self, now: float) -> list[Whereabouts]:
        state = self._state
        belief = state.belief if now == state.at else self._faded(now)
        room = next((room for room, p in belief.items() if p > _SURE), "")
        room = "" if state.possibly_out else room
        changed, state.told = room != state.told, room
        self._reckon()
        return [self._whereabouts(now)] if changed else []

    def _reckon(self) -> None:
        state, self.due = self._state, NEVER
        if sure := state.belief.get(state.told):
            self.due = state.at + math.log(sure / _SURE) / self._fading[state.told]

    def _whereabouts(self, now: float) -> Whereabouts:
        """Half of what has faded goes to the rooms that could have been entered unseen."""
        faded, room = self._faded(now), self._state.told
        home = _HOME_IF_POSSIBLY_OUT if self._state.possibly_out else 1.0
        spare = max(1 - sum(faded.values()), 0.0) / 2 / max(sum(self._unseen.values()), 1.0)
        belief = [(faded.get(one, 0.0) + spare * self._unseen[one]) * home for one in self._rooms]
        probability = belief[self._rooms.index(room)] if room else 1 - sum(belief)
        return Whereabouts(now, room, probability, self._rooms, tuple(belief))
