"""The questionnaires. Those for medication and wandering follow Gu et al., PlanRob 2020."""

from dataclasses import dataclass
from datetime import date, time
from enum import StrEnum, auto
from functools import reduce

from assist_nodes.careplan.clocks import DAY_NAMES
from assist_nodes.careplan.model import CarePlan, SensorType
from assist_nodes.careplan.schedule import ClockRange
from assist_nodes.events.base import MINUTE
from assist_nodes.web.setup.splice import Value

_DAYS = tuple((name[:3].lower(), name) for name in DAY_NAMES)


class Input(StrEnum):
    TEXT = auto()
    SECRET = auto()
    TIME = auto()
    DATE = auto()
    RANGE = auto()
    NUMBER = auto()
    MINUTES = auto()
    ONE = auto()
    MANY = auto()
    ORDER = auto()


@dataclass(frozen=True, slots=True)
class Question:
    key: str  # in the rule, with dots between the levels
    text: str
    input: Input
    options: tuple[tuple[str, str], ...] = ()  # each value, and its words
    start: tuple[str, ...] = ()
    required: bool = False
    hint: str = ""

    def answer_in(self, rule: object) -> list[str]:
        """What the form shows for an existing rule."""
        value = reduce(lambda owner, name: getattr(owner, name, None), self.key.split("."), rule)
        match value:
            case _ if value is None or self.input is Input.SECRET:
                return []
            case ClockRange():
                return [f"{value.start:%H:%M}", f"{value.end:%H:%M}"]
            case time():
                return [f"{value:%H:%M}"]
            case frozenset():
                return [_DAYS[day][0] for day in sorted(value)]
            case tuple():
                return list(value)
            case float():
                return [f"{value / MINUTE:g}"]
            case date() | int() | _:
                return [str(value)] if value != "" else []

    def value_of(self, answer: list[str]) -> Value | None:
        """What goes into the plan. None leaves the key out."""
        if not answer:
            return None
        if self.input in (Input.MANY, Input.ORDER):
            return list(dict.fromkeys(answer))
        return "-".join(answer) + " min" * (self.input is Input.MINUTES)


@dataclass(frozen=True, slots=True)
class Questionnaire:
    title: str
    section: str
    questions: tuple[Question, ...]
    type: str = ""


def questionnaires(plan: CarePlan) -> dict[str, Questionnaire]:
    who, home = plan.person.name, plan.home

    def named(*names: str, none: str = "") -> tuple[tuple[str, str], ...]:
        return (("", none),) * bool(none) + tuple((name, name) for name in names)

    def sensors(*types: SensorType, exits: bool = False) -> list[str]:
        return [n for n, one in home.sensors.items() if one.type in types and one.exit == exits]

    def minutes(key: str, text: str, start: str = "", *, required: bool = True) -> Question:
        return Question(key, text, Input.MINUTES, start=(start,) * bool(start), required=required)

    def calls(text: str, hint: str = "Leave it empty for the usual contacts.") -> Question:
        return Question("call", text, Input.ORDER, named(*plan.contacts), hint=hint)

    def repeats(text: str, times: str) -> tuple[Question, ...]:
        count = Question("remind.times", text, Input.NUMBER, start=(times,), required=True)
        return count, minutes("remind.every", "How many minutes apart?", "10")

    def hours(text: str, *start: str) -> Question:
        return Question("between", text, Input.RANGE, start=start, required=True)

    def one(key: str, text: str, options: tuple[tuple[str, str], ...]) -> Question:
        return Question(key, text, Input.ONE, options, required=not options or bool(options[0][0]))

    places = [*home.places, *home.rooms]
    things = sensors(SensorType.POWER, SensorType.CONTACT)
    days = Question("days", "On which days?", Input.MANY, _DAYS, tuple(dict(_DAYS)), required=True)
    wait = minutes("call_after", f"How many minutes after speaking to {who} should I call?", "5")
    emergency = (
        one(
            "emergency.contact",
            "Should I call an emergency contact too, such as a monitoring service?",
            named(*plan.contacts, none="No"),
        ),
        minutes("emergency.after", "If so, after how many minutes?", required=False),
    )
    not_found = (("lead", "Lead the way to it, and then call"), ("call", "Call at once"))
    medication = (
        Question("at", f"What time should {who} take it?", Input.TIME, required=True),
        days,
        one(
            "sensor",
            "Which sensor is on the box?",
            named(*sensors(SensorType.CONTACT), none="None"),
        ),
        Question("kept", "Where is it kept?", Input.TEXT, hint="For example, kitchen table."),
        Question("may_be_moved", "If it may get moved, where to?", Input.MANY, named(*places)),
        one("if_not_found", f"What should I do if {who} cannot find it?", not_found),
        *repeats(f"How many times should I remind {who} before I call?", "3"),
        calls("Who should I call?"),
    )
    wandering = (
        hours(f"When should {who} not go out?", "22:00", "06:00"),
        one("sensor", "Which door?", named(*sensors(SensorType.CONTACT, exits=True))),
        wait,
        calls(f"Who should I call if {who} does not come back?"),
        *emergency,
        Question("likely_places", f"Where is {who} likely to be found?", Input.TEXT),
    )
    reminder = (
        Question("at", "At what time?", Input.TIME, required=True),
        Question("say", "What should I say?", Input.TEXT, required=True),
        days,
        Question("date", "Is it on one date only?", Input.DATE, hint="For an appointment."),
        one(
            "unless.sensor",
            "Skip it if this has just been used:",
            named(*things, none="Never skip"),
        ),
        one("escort_to", f"Should the robot then take {who} somewhere?", named(*places, none="No")),
        *repeats("How many times should I say it?", "1"),
        calls("Who should I call if it is not done?", "Leave it empty to call nobody."),
    )
    left_on = (
        one("sensor", "What might be left on, or open?", named(*things)),
        minutes("after", "For how many minutes, with nobody in its room?", "15"),
        wait,
        calls("Who should I call?"),
        *emergency,
    )
    still = (
        hours(f"When is {who} usually up and about?", "08:00", "21:00"),
        minutes("after", "After how many minutes with no movement should I ask?", "240"),
        wait,
        calls("Who should I call?"),
        *emergency,
    )
    reach = "An Apprise address from the installer. It is never shown again. Empty keeps the old."
    contact = (
        Question(
            "phone", "What is their phone number?", Input.TEXT, hint="Start with + and the country."
        ),
        Question("notify", "Where do messages go?", Input.SECRET, hint=reach),
    )
    return {
        "medication": Questionnaire("Medication reminder", "medications", medication),
        "exit": Questionnaire("Wandering alert", "alerts", wandering, "exit"),
        "reminder": Questionnaire("Reminder or appointment", "reminders", reminder),
        "left_on": Questionnaire("Something left on", "alerts", left_on, "left_on"),
        "inactivity": Questionnaire("No movement", "alerts", still, "inactivity"),
        "contact": Questionnaire("Someone to call", "contacts", contact),
    }
