"""What happens to the assistant itself."""

from dataclasses import dataclass

from assist_nodes.events.base import Event


@dataclass(frozen=True, slots=True)
class PlanChanged(Event):
    """From here on, the stages run on the edited plan."""


@dataclass(frozen=True, slots=True)
class ClockChange(Event):
    """At `time` the host's clock was set to `to`, or began or ceased to be trusted."""

    to: float
    trusted: bool


@dataclass(frozen=True, slots=True)
class Fault(Event):
    """A part of the assistant has a problem, or with "" has it no longer."""

    part: str
    problem: str
