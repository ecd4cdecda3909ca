"""The unit of a stage's output stream."""

from dataclasses import dataclass

from assist_nodes.events.base import NEVER, Event


@dataclass(frozen=True, slots=True)
class Cursor:
    """A stage has heard every batch of `source` that has events, up to `seq`."""

    source: str
    seq: int


# Not frozen, since that would triple the cost of making one, and each step makes seven.
@dataclass(slots=True)
class Batch:
    """All that `source` has to say before `time`. With no events, it only moves time on.

    `seq` rises but may skip. `previous` is the seq of the last earlier batch that had events,
    which is how a listener knows that it missed one.
    """

    source: str
    seq: int
    previous: int
    time: float
    events: tuple[Event, ...]
    next_wake: float = NEVER
    cursors: tuple[Cursor, ...] = ()
