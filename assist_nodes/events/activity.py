"""What recognition makes of the sensor changes."""

from dataclasses import dataclass

from assist_nodes.events.base import Event


@dataclass(frozen=True, slots=True)
class ActivityEstimate(Event):
    """The likeliest activity changed. It holds until the next estimate."""

    activity: str
    probability: float
