"""Who is called next, and when."""

from dataclasses import dataclass, field
from enum import Enum, auto

from assist_nodes.care.protocols import CALLS
from assist_nodes.events.base import HOUR

_ROUNDS = 3
_SLOW = HOUR
_PAUSE = HOUR


class Reach(Enum):
    FIRST = auto()  # the first contact alone
    LIST = auto()  # each contact once
    ROUNDS = auto()  # round the list until the episode ends


@dataclass
class Calls:
    """The calls of one episode."""

    due: float | None = None
    state: str = "calling"
    made: int = 0
    notified: list[str] = field(default_factory=list)
    unreached: list[str] = field(default_factory=list)  # the last call to each of them failed

    def place(self, now: float, contacts: tuple[str, ...], next_after: float, reach: Reach) -> str:
        """Make the call that is due, and return its contact."""
        if self.state == "paused":
            self.start_afresh(now)
        contact = contacts[self.made % len(contacts)]
        self.made += 1
        self.note(contact)
        self.unreached = [name for name in self.unreached if name != contact]
        if reach is Reach.FIRST or (reach is Reach.LIST and self.made >= len(contacts)):
            self.due = None
        else:
            if self.state == "calling" and self.made >= _ROUNDS * len(contacts):
                CALLS.fire(self, "slow_down")
            self.due = now + (_SLOW if self.state == "hourly" else next_after)
        return contact

    def note(self, contact: str) -> None:
        if contact not in self.notified:
            self.notified.append(contact)

    def acknowledge(self, now: float, reach: Reach, pause: float) -> None:
        if reach is Reach.ROUNDS:
            CALLS.fire(self, "pause")
            self.due = now + max(pause, _PAUSE)
        else:
            CALLS.fire(self, "stop")
            self.due = None

    def move_on(self, contact: str, now: float, contacts: tuple[str, ...], reach: Reach) -> None:
        """A send failed. Call the next contact at once, unless their last call failed too."""
        size = len(contacts)
        latest = self.made and contact == contacts[(self.made - 1) % size]
        if latest and self.state in ("calling", "hourly") and contact not in self.unreached:
            self.unreached.append(contact)
            more = reach is Reach.ROUNDS or self.made < size
            if more and contacts[self.made % size] not in self.unreached:
                self.due = now

    def start_afresh(self, due: float) -> None:
        CALLS.fire(self, "start_afresh")
        self.due, self.made = due, 0
