"""The decisions of the contract: what `assist replay` prints, and the history keeps."""

from dataclasses import dataclass
from datetime import datetime, tzinfo
from enum import StrEnum

from assist_nodes.events.base import Event


class Kind(StrEnum):
    PROMPT = "prompt"
    NOTIFY = "notify"
    CLEAR = "clear"
    DOSE = "dose"
    SENSOR = "sensor"
    ACTIVITY = "activity"
    FINDING = "finding"


class Concern(StrEnum):
    """What kind of rule decided."""

    MEDICATION = "medication"
    REMINDER = "reminder"
    ALERT = "alert"
    SENSOR = "sensor"
    ACTIVITY = "activity"
    SYSTEM = "system"


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision(Event):
    kind: Kind
    concern: Concern
    rule: str
    why: str
    text: str = ""
    to: str = ""
    status: str = ""
    episode: str = ""
    expires: float = 0.0  # a prompt is never said at or after this time
    urgent: bool = False
    lead_to: str = ""  # a place or room to which the robot then takes the person
    witness: str = ""  # of a dose: "box", "person" or "caregiver"

    def stamp(self, zone: tzinfo) -> str:
        """Its time in ISO 8601 with the offset, to the millisecond where it has any."""
        moment = datetime.fromtimestamp(self.time, zone)
        return moment.isoformat(
            timespec="milliseconds" if moment.microsecond >= 1000 else "seconds"
        )

    def headline(self) -> str:
        match self.kind:
            case Kind.PROMPT:
                return f'{self.rule}: prompt "{self.text}"'
            case Kind.NOTIFY:
                return f'{self.rule}: call {self.to} "{self.text}"'
            case Kind.CLEAR:
                return f'{self.rule}: all clear to {self.to} "{self.text}"'
            case Kind.DOSE | Kind.SENSOR:
                return f"{self.rule}: {self.kind} {self.status}. {self.why}"
            case _:
                return f"{self.rule}: {self.why}"
