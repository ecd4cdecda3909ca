"""The care plan as the stages see it: names spelt as defined, and durations in seconds."""

from datetime import time
from enum import StrEnum
from pathlib import Path
from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict

from assist_nodes.careplan.schedule import ALL_DAY, EVERY_DAY, ClockRange
from assist_nodes.events.base import HOUR, MINUTE


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class SensorType(StrEnum):
    CONTACT = "contact"
    MOTION = "motion"
    POWER = "power"


class Sensor(Section):
    type: SensorType
    room: str
    object: str = ""  # what it senses, in the activity library's words
    exit: bool = False
    on_above: float = 10.0
    off_after: float = 5 * MINUTE
    mqtt: str = ""
    entity: str = ""


class Room(Section):
    """`at` is a free spot, and `area` the corners x0, y0, x1, y1, in metres on the map."""

    at: tuple[float, float] | None = None
    area: tuple[float, float, float, float] | None = None


class Robot(Section):
    dock: tuple[float, float, float]  # x and y in metres, and heading in radians


class Home(Section):
    rooms: dict[str, Room]
    sensors: dict[str, Sensor]
    map: Path | None = None
    robot: Robot | None = None
    model: Path | None = None  # a recogniser from `assist train`
    library: Path | None = None  # more activities


class Person(Section):
    name: str
    timezone: ZoneInfo
    quiet_hours: ClockRange | None = None


class Contact(Section):
    phone: str = ""
    notify: tuple[str, ...] = ()


class Escalation(Section):
    call: tuple[str, ...] = ()
    next_after: float = 10 * MINUTE


class Remind(Section):
    times: int
    every: float = 10 * MINUTE


class Rule(Section):
    days: frozenset[int] = EVERY_DAY
    call: tuple[str, ...] = ()  # its own list; see `CarePlan.call_list`


class Medication(Rule):
    at: time
    sensor: str = ""
    kept: str = ""
    if_not_found: Literal["lead", "call"] = "call"
    early: float = HOUR
    late: float = 2 * HOUR
    remind: Remind = Remind(times=3)


class Unless(Section):
    sensor: str = ""
    activity: str = ""
    within: float = HOUR


class Reminder(Rule):
    at: time
    say: str
    unless: Unless | None = None
    remind: Remind = Remind(times=1)


class Alert(Rule):
    call_after: float = 5 * MINUTE
    say: str = ""  # in place of the standard prompt


class ExitAlert(Alert):
    type: Literal["exit"]
    sensor: str
    between: ClockRange
    likely_places: str = ""


class LeftOnAlert(Alert):
    type: Literal["left_on"]
    sensor: str
    after: float
    between: ClockRange = ALL_DAY


class InactivityAlert(Alert):
    type: Literal["inactivity"]
    between: ClockRange
    after: float


class ActivityHelp(Section):
    """Turns help on for one activity of the library."""


class CarePlan(Section):
    home: Home
    person: Person
    contacts: dict[str, Contact] = {}
    escalation: Escalation = Escalation()
    medications: dict[str, Medication] = {}
    reminders: dict[str, Reminder] = {}
    alerts: dict[str, ExitAlert | LeftOnAlert | InactivityAlert] = {}
    activities: dict[str, ActivityHelp] = {}

    def call_list(self, rule: Rule | None = None) -> tuple[str, ...]:
        """Who is called, in order: the rule's own list, or the plan's, or every contact."""
        return (rule.call if rule else ()) or self.escalation.call or tuple(self.contacts)
