"""What tracking, diagnosis and planning say about the person's tasks."""

from dataclasses import dataclass

from assist_nodes.events.base import Event


@dataclass(frozen=True, slots=True)
class TaskProgress(Event):
    activity: str


@dataclass(frozen=True, slots=True)
class Finding(Event):
    activity: str


@dataclass(frozen=True, slots=True)
class Whereabouts(Event):
    """The likeliest room changed. It is "" when unknown."""

    room: str
    probability: float


@dataclass(frozen=True, slots=True)
class NextSteps(Event):
    steps: tuple[str, ...]
