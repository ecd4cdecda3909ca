"""What tracking, diagnosis and planning say about the person's tasks."""

from dataclasses import dataclass
from enum import StrEnum

from assist_nodes.events.base import Event


class TaskStatus(StrEnum):
    POSSIBLE = "possible"  # not the tracker's choice, but too costly to ignore
    UNDER_WAY = "under_way"
    SUSPENDED = "suspended"
    STALLED = "stalled"
    DONE = "done"
    ABANDONED = "abandoned"
    WITHDRAWN = "withdrawn"  # the tracker no longer believes in it

    @property
    def ended(self) -> bool:
        return self in (TaskStatus.DONE, TaskStatus.ABANDONED, TaskStatus.WITHDRAWN)


class FindingKind(StrEnum):
    OMITTED = "omitted"
    WRONG_ORDER = "wrong_order"
    REPETITION = "repetition"
    OVERLONG = "overlong"
    ABANDONED = "abandoned"
    LEFT_ON = "left_on"  # running or open
    ROUTINE = "routine"


@dataclass(frozen=True, slots=True)
class Slip:
    """A departure from the library at `step`, which came to light at or after the step `seen`."""

    kind: FindingKind
    step: str
    seen: str
    seen_at: float
    probability: float


@dataclass(frozen=True, slots=True, kw_only=True)
class TaskProgress(Event):
    """One attempt at a task, which `episode` names from its start to its end."""

    activity: str
    episode: str
    status: TaskStatus
    probability: float
    risk: float  # the probability times the cost of ignoring it
    started: float
    step: str  # the last one that was seen
    step_time: float
    done: tuple[str, ...]  # seen, answered for, or implied by a later step
    remaining: tuple[str, ...]
    unsensed: tuple[str, ...]  # those of the remaining steps that no sensor would show
    slips: tuple[Slip, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding(Event):
    """`subject` is the step, the sensor or the habit. Outside a task, `activity` is ""."""

    kind: FindingKind
    subject: str
    why: str
    activity: str = ""
    episode: str = ""
    probability: float = 1.0


@dataclass(frozen=True, slots=True)
class Whereabouts(Event):
    """The likeliest room changed. It is "" when unknown."""

    room: str
    probability: float
    rooms: tuple[str, ...] = ()
    belief: tuple[float, ...] = ()  # for each of `rooms`; the rest is "out, or nobody knows"


@dataclass(frozen=True, slots=True)
class NextSteps(Event):
    """The plan for the tasks under way. Each step's task, length and start stand at its index."""

    steps: tuple[str, ...]
    activities: tuple[str, ...] = ()
    seconds: tuple[float, ...] = ()
    starts: tuple[float, ...] = ()  # seconds after `time`
