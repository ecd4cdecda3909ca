"""How a prompt gets from its decision to the person's ears."""

from dataclasses import dataclass
from enum import StrEnum

from assist_nodes.events.base import Event
from assist_nodes.events.decisions import Concern


class Standing(StrEnum):
    DUE = "due"
    WAITING = "waiting"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class PromptStanding(Event):
    """Whether the prompts already decided for an episode may still be said."""

    episode: str
    standing: Standing


@dataclass(frozen=True, slots=True)
class Hint(Event):
    """Help with an activity, or a question about it. Dialogue decides whether it is a prompt."""

    activity: str
    episode: str
    text: str
    why: str
    expires: float


class Voice(StrEnum):
    ROBOT = "robot"
    SPEAKER = "speaker"


@dataclass(frozen=True, slots=True, kw_only=True)
class Delivery(Event):
    """A prompt to be said. Its voice asks again, by `id`, just before speaking."""

    id: str
    voice: Voice
    concern: Concern
    rule: str
    episode: str
    text: str
    room: str  # where the person probably is; "" to say it in every room
    expires: float
    urgent: bool = False
    lead_to: str = ""  # a place or room to which the robot then takes the person
    by: float = 0.0  # when the robot must be with the person; 0 leaves it until `expires`

    @property
    def deadline(self) -> float:
        return min(self.by or self.expires, self.expires)


@dataclass(frozen=True, slots=True)
class Recall(Event):
    """A delivery is no longer wanted."""

    id: str


class Outcome(StrEnum):
    ACCEPTED = "accepted"  # the robot is on its way, and will report again
    TOO_SLOW = "too_slow"  # the robot cannot be there in time, or its battery is too low
    SPOKEN = "spoken"
    DROPPED = "dropped"  # asked again, and told no
    NOT_FOUND = "not_found"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class DeliveryReport(Event):
    """A voice's word on a delivery. It re-enters as an input.

    The robot may add a FAILED for the sake of its `why`, such as when it could not then lead.
    """

    id: str
    outcome: Outcome
    why: str = ""  # what stood in the way, if a caregiver could mend it
