"""What the stage needs from a recogniser, and how long an answer may outlive its evidence."""

from dataclasses import dataclass
from typing import Protocol

from assist_nodes.events.base import DAY, MINUTE
from assist_nodes.events.home import Presence, SensorChange
from assist_nodes.library.model import Library, Movement

_SILENCE = {Movement.BUSY: 10 * MINUTE, Movement.SOME: 20 * MINUTE}
_SILENCE_IF_UNKNOWN = 30 * MINUTE


@dataclass(frozen=True, slots=True)
class Verdict:
    activity: str
    probability: float
    why: str


class Follower(Protocol):
    """`current` is the activity that was last announced. A verdict may repeat it."""

    def hear(self, event: SensorChange | Presence, current: str) -> Verdict | None: ...

    def next_wake(self) -> float: ...

    def wake(self, now: float, current: str) -> Verdict | None: ...


def longest_silence(activity: str, library: Library) -> float:
    """How long an activity may go on with no sign of the person."""
    kind = library.everyday.get(activity)
    if kind is None:
        return _SILENCE_IF_UNKNOWN
    return min(kind.longest, _SILENCE.get(kind.movement, DAY)) if kind.rooms else DAY
