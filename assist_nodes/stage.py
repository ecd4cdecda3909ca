"""What every stage is: a function of its events, with no clock, thread, socket or ROS."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, Self, TypeVar

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import NEVER, Event

StateT = TypeVar("StateT")


class Stage(ABC, Generic[StateT]):
    """Takes events in time order, returns events, and tells when it next needs waking.

    All that a stage remembers is in `state`: a dataclass with a default for every field, which
    pydantic can turn into JSON and back. A restart or an edited plan builds a new stage on the old
    state, so the state may name rules and sensors that the plan no longer has.
    """

    state_type: type[StateT]
    problem = ""  # what it is having to work without, for its node to report

    def __init__(self, plan: CarePlan, state: StateT) -> None:
        self.plan = plan
        self.state = state

    @abstractmethod
    def handle(self, event: Event) -> Iterable[Event]:
        """React at `event.time`. Every earlier deadline has been woken for."""

    def replanned(self, plan: CarePlan, now: float) -> Self:
        """The stage to go on with after an edit of the plan."""
        return type(self)(plan, self.state)

    def rewound(self) -> Self:
        """The stage to go on with once the clock has been set back, and its times lie ahead."""
        return type(self)(self.plan, self.state_type())

    def next_wake(self) -> float:
        """The earliest deadline. It is asked for after every event, so it must be cheap."""
        return NEVER

    def wake(self, now: float) -> Iterable[Event]:
        """Act on the deadline that `next_wake` named."""
        return ()
