"""What is left of a task, as a chain of stretches of work with waits between them.

Times within a job hang on anchors: 0 is the start of the plan, and n the end of its nth stretch.
"""

from dataclasses import dataclass
from typing import NamedTuple

from assist_nodes.planning.part_mdp import Action


class Lag(NamedTuple):
    anchor: int
    seconds: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Stretch:
    """Actions of one sub-activity with no wait among them. Nothing is planned into the middle."""

    name: str  # it stays the same while the first actions get done
    part: str
    room: str
    actions: tuple[Action, ...]
    seconds: float
    hands: int = 2
    after: tuple[Lag, ...] = ()  # it starts no sooner than any of these
    within: tuple[Lag, ...] = ()  # and no later than any of these
    needs: tuple[tuple[str, int], ...] = ()  # shared things, and how many tasks each can serve
    holds: tuple[str, ...] = ()  # those that it leaves running
    frees: tuple[tuple[str, float], ...] = ()  # and those that are free so long after its end
    guarded: bool = False  # a hob or the like is on in its room until it is done
    last: bool = False  # as getting into bed is
    linger: float = 0.0  # the waits that it sets off end this long after it
    tail: float = 0.0  # the least time from its start to the job's end


class Wait(NamedTuple):
    name: str
    part: str
    room: str
    seconds: float
    ends: tuple[Lag, ...]  # at the latest of these


@dataclass(frozen=True, slots=True, kw_only=True)
class Job:
    task: str
    stretches: tuple[Stretch, ...]
    waits: tuple[Wait, ...] = ()
    begun: bool = False
    running: tuple[tuple[str, float], ...] = ()  # things that it has at the start, and until when
