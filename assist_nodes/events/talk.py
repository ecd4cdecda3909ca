"""The conversation: what the person says, and what the assistant says and does in return."""

from dataclasses import dataclass
from enum import StrEnum

from assist_nodes.events.base import Event

SILENCE = ""
OTHER_SPEECH = "..."  # stands for words that are not meant for the assistant, and are not kept


class Channel(StrEnum):
    BUTTON = "button"  # its text is "yes", "no" or "help"
    TEXT = "text"
    SPEECH = "speech"


@dataclass(frozen=True, slots=True)
class Heard(Event):
    """A microphone that listened for an answer and got none says so, with the text SILENCE."""

    text: str
    channel: Channel


@dataclass(frozen=True, slots=True)
class Remark(Event):
    """A reply, said at once where the person was heard. A question waits for an answer."""

    text: str
    question: bool = False


class Move(StrEnum):
    AWAY = "away"
    TO_ROOM = "to_room"


@dataclass(frozen=True, slots=True)
class MoveRequest(Event):
    """The person asked the robot to get out of the way, or to go to a `room`."""

    move: Move
    room: str = ""


@dataclass(frozen=True, slots=True)
class Outlook:
    day: str  # an ISO date, or "" for the weather just now
    sky: str  # a key of the wording, under `sky`
    degrees: float  # a day's highest


@dataclass(frozen=True, slots=True)
class Forecast(Event):
    outlooks: tuple[Outlook, ...]
