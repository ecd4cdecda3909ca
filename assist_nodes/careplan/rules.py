"""Medications, reminders and alerts."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, ValidationInfo, model_validator

from assist_nodes.careplan.durations import WEEK
from assist_nodes.careplan.faults import EntryError
from assist_nodes.careplan.fields import (
    Clock,
    ContactName,
    ContactNames,
    Date,
    Days,
    Delay,
    Duration,
    Interval,
    OptionalSensorName,
    Period,
    PlaceName,
    PlaceNames,
    Range,
    SensorName,
    Text,
    Words,
)
from assist_nodes.careplan.names import fold
from assist_nodes.careplan.schedule import ALL_DAY, EVERY_DAY
from assist_nodes.careplan.section import Section, standard_keys
from assist_nodes.careplan.validators import choice, from_text, lasting, parse_number, within
from assist_nodes.events.base import HOUR, MINUTE


def _times(text: str) -> float:
    text = fold(text)
    return {"once": 1, "twice": 2}.get(text) or parse_number(text.removesuffix(" times"))


class Remind(Section):
    times: Annotated[int, from_text(_times), within(1, 50)]
    every: Interval = 10 * MINUTE


def _times_default(times: int) -> BeforeValidator:
    def fill(value: Any) -> Any:
        if isinstance(value, dict):
            return {"times": times} | standard_keys(value, Remind.model_fields)
        return {"times": value} if isinstance(value, str) else value

    return BeforeValidator(fill)


class Rule(Section):
    days: Days = EVERY_DAY
    call: ContactNames = ()  # its own list; see `CarePlan.call_list`


class Medication(Rule):
    at: Clock
    sensor: OptionalSensorName = ""
    kept: Text = ""
    if_not_found: Annotated[Literal["lead", "call"], choice({"lead": "lead", "call": "call"})] = (
        "call"
    )
    may_be_moved: PlaceNames = ()
    early: Annotated[Duration, lasting(0, WEEK)] = HOUR
    late: Period = 2 * HOUR
    remind: Annotated[Remind, _times_default(3)] = Remind.model_construct(times=3)


class Unless(Section):
    sensor: OptionalSensorName = ""
    activity: Text = ""
    within: Period = HOUR

    @model_validator(mode="after")
    def _one_condition(self) -> Self:
        if bool(self.sensor) == bool(self.activity):
            raise EntryError(
                "it needs either `sensor` or `activity`. "
                "For example, `unless: {sensor: fridge, within: 60 min}`."
            )
        return self


class Reminder(Rule):
    at: Clock
    date: Date | None = None
    say: Words
    escort_to: PlaceName = ""
    may_wait: Delay = 0.0  # for a better moment
    unless: Unless | None = None
    remind: Annotated[Remind, _times_default(1)] = Remind.model_construct(times=1)

    @model_validator(mode="after")
    def _on_one_of_its_days(self) -> Self:
        if self.date and self.date.weekday() not in self.days:
            problem = f"{self.date} is a {self.date:%A}, which `days` leaves out. Remove `days`."
            raise EntryError(problem, "date")
        return self


class Emergency(Section):
    """One more call, to a monitoring service for example, if the alert goes on for `after`."""

    contact: ContactName
    after: Delay


class Alert(Rule):
    call_after: Delay = 5 * MINUTE
    say: Text = ""  # in place of the standard prompt
    emergency: Emergency | None = None


def _places(value: Any) -> Any:
    is_texts = isinstance(value, list) and all(isinstance(place, str) for place in value)
    return ", ".join(value) if is_texts else value


class ExitAlert(Alert):
    type: Literal["exit"]
    sensor: SensorName
    between: Range
    likely_places: Annotated[Text, BeforeValidator(_places)] = ""


class LeftOnAlert(Alert):
    type: Literal["left_on"]
    sensor: SensorName
    after: Period
    between: Range = ALL_DAY


class InactivityAlert(Alert):
    type: Literal["inactivity"]
    between: Range
    after: Period


_ALERTS: dict[str, type[Alert]] = {
    "exit": ExitAlert,
    "left_on": LeftOnAlert,
    "inactivity": InactivityAlert,
}


class _AlertType(Section):
    type: Annotated[str, choice({name: name for name in _ALERTS})]


def _alert_of_its_type(value: Any, info: ValidationInfo) -> Any:
    """Choosing first means that faults are reported against the one type that was meant."""
    if isinstance(value, Alert):
        return value
    if isinstance(value, dict):
        keys = dict.fromkeys(key for alert in _ALERTS.values() for key in alert.model_fields)
        value = standard_keys(value, keys)
    head = {"type": value.get("type")} if isinstance(value, dict) else value
    kind = _AlertType.model_validate(head).type
    return _ALERTS[kind].model_validate(value | {"type": kind}, context=info.context)


AnyAlert = Annotated[ExitAlert | LeftOnAlert | InactivityAlert, BeforeValidator(_alert_of_its_type)]
