"""What reaches the assistant from outside. Names are spelt as the care plan defines them."""

from dataclasses import dataclass
from enum import StrEnum

from assist_nodes.events.base import Event
from assist_nodes.events.decisions import Concern


@dataclass(frozen=True, slots=True)
class Started(Event):
    """The system came up. It was down since the last time in its journal, if there is one."""


class Level(StrEnum):
    ACTIVE = "active"
    INACTIVE = "inactive"
    UNAVAILABLE = "unavailable"
    AVAILABLE = "available"  # reachable again, with no word on its state


@dataclass(frozen=True, slots=True)
class Reading(Event):
    """What a sensor reported. A snapshot is a remembered state, and no news."""

    sensor: str
    level: Level
    snapshot: bool = False


@dataclass(frozen=True, slots=True)
class BatteryReport(Event):
    sensor: str
    low: bool


@dataclass(frozen=True, slots=True)
class Acknowledgement(Event):
    """A caregiver has seen a call. With an `episode`, it is good for that one alone."""

    rule: str
    episode: str = ""
    pause: float = 0.0  # for which an alert's calls pause, if longer than the usual hour


@dataclass(frozen=True, slots=True)
class DoseConfirmation(Event):
    """A caregiver's word that a dose was taken."""

    rule: str


class Reply(StrEnum):
    YES = "yes"
    NO = "no"
    DONE = "done"  # "I have done it already"
    LOST = "lost"  # "I cannot find it"
    NEXT = "next"  # "What do I do now?", about the task under way; its episode is ""


@dataclass(frozen=True, slots=True)
class Answer(Event):
    """The person's reply to a prompt of this episode; with "", about the dose that is due."""

    episode: str
    reply: Reply


@dataclass(frozen=True, slots=True, kw_only=True)
class SendFailure(Event):
    """The first try at sending this `notify` decision failed. The outbox goes on trying."""

    rule: str
    concern: Concern
    episode: str
    to: str
    text: str
    why: str
    urgent: bool = False


@dataclass(frozen=True, slots=True)
class HelpRequest(Event):
    """The person asked for help, or for `contact` to be called."""

    contact: str = ""


@dataclass(frozen=True, slots=True)
class SignOfLife(Event):
    """The person pressed a button or gave a confirmed reply, and so is at home."""
