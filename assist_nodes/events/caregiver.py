"""What a caregiver can do besides acknowledging a call and confirming a dose."""

from dataclasses import dataclass
from enum import StrEnum

from assist_nodes.events.base import Event


@dataclass(frozen=True, slots=True)
class DoseCorrection(Event):
    """A caregiver's word on the dose of an `episode`. No correction makes a dose due again."""

    rule: str
    episode: str
    taken: bool


class PauseReason(StrEnum):
    VISITOR = "visitor"
    OUTING = "outing"
    REFILL = "refill"


@dataclass(frozen=True, slots=True)
class Pause(Event):
    """It replaces any earlier one for its reason, so one that ends at once calls that off."""

    reason: PauseReason
    until: float


@dataclass(frozen=True, slots=True)
class SpokenMessage(Event):
    text: str
