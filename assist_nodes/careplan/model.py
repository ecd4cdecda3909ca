"""The care plan as the stages see it: names spelt as defined, and durations in seconds."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator

from assist_nodes.careplan.dialling import check_phone, is_url, url_problem
from assist_nodes.careplan.dialogue import Dialogue
from assist_nodes.careplan.durations import WEEK
from assist_nodes.careplan.fields import (
    NO,
    YES,
    Clock,
    ContactNames,
    Duration,
    Exact,
    Interval,
    Named,
    Port,
    Range,
    SecretText,
    WebAddress,
    Words,
    Zone,
)
from assist_nodes.careplan.home import (
    ALARM_TYPES,
    Home,
    HomeAssistant,
    Host,
    Mqtt,
    Place,
    Robot,
    Room,
    Sensor,
    SensorType,
    Speaker,
)
from assist_nodes.careplan.names import fold
from assist_nodes.careplan.rules import (
    Alert,
    AnyAlert,
    Emergency,
    ExitAlert,
    InactivityAlert,
    LeftOnAlert,
    Medication,
    Remind,
    Reminder,
    Rule,
    Unless,
)
from assist_nodes.careplan.section import Section
from assist_nodes.careplan.validators import (
    by_name,
    from_text,
    lasting,
    listed,
    matching,
    parse_number,
)
from assist_nodes.careplan.wording import Wording, read_changes
from assist_nodes.events.base import DAY, MINUTE

__all__ = [
    "ALARM_TYPES",
    "ActivityHelp",
    "Alert",
    "CarePlan",
    "Contact",
    "Emergency",
    "Escalation",
    "ExitAlert",
    "Heartbeat",
    "History",
    "Home",
    "HomeAssistant",
    "InactivityAlert",
    "LeftOnAlert",
    "Medication",
    "Mqtt",
    "Person",
    "Place",
    "Remind",
    "Reminder",
    "Robot",
    "Room",
    "Rule",
    "Section",
    "Sensor",
    "SensorType",
    "Speaker",
    "Summary",
    "Unless",
    "Web",
]

FORMAT_VERSION = 1


def _reaches_someone(url: str) -> str:
    if "${" not in url and not is_url(url):
        raise ValueError("is neither an Apprise URL nor a ${NAME} from the environment")
    if problem := url_problem(url):
        raise ValueError(problem)
    return url


def _unless_off(value: Any) -> Any:
    return None if isinstance(value, str) and fold(value) in ("none", *NO) else value


def _turned_on(value: Any) -> Any:
    """`pasta: yes` turns help on, as the name alone does, and `pasta: no` leaves it off."""
    activities = by_name(_unless_off(value) or {})
    if not isinstance(activities, dict):
        return activities
    return {
        name: {} if isinstance(settings, str) and fold(settings) in YES else settings
        for name, settings in activities.items()
        if not (isinstance(settings, str) and fold(settings) in NO)
    }


def _readable(version: int) -> int:
    if version != FORMAT_VERSION:
        raise ValueError("is a format that this release cannot read")
    return version


NotifyUrl = Annotated[SecretText, from_text(str.strip), AfterValidator(_reaches_someone)]


class Person(Section):
    name: Words
    timezone: Zone
    quiet_hours: Annotated[Range | None, BeforeValidator(_unless_off)] = None


class Contact(Section):
    phone: Annotated[Exact, AfterValidator(check_phone)] = ""
    notify: Annotated[tuple[NotifyUrl, ...], BeforeValidator(listed)] = ()


class Escalation(Section):
    call: ContactNames = ()
    next_after: Interval = 10 * MINUTE


class ActivityHelp(Section):
    """Turns help on for one activity of the library."""


class Summary(Section):
    """A daily message that says how the day went."""

    at: Clock
    to: ContactNames = ()  # in a plan, the first contact unless others are named


class Heartbeat(Section):
    """An outside URL that is fetched regularly, so that a dead system gets noticed."""

    url: Annotated[
        SecretText, matching(r"(?:https?://|\$\{)\S+", "must start with http:// or https://")
    ]
    every: Interval = 5 * MINUTE


class History(Section):
    keep: Annotated[Duration, lasting(WEEK, 36_500 * DAY)] = 400 * DAY


class Web(Section):
    listen: Host = "127.0.0.1"
    port: Port = 8765
    url: WebAddress = ""  # the address at which caregivers' phones reach it


class CarePlan(Section):
    version: Annotated[int, from_text(parse_number), AfterValidator(_readable)] = FORMAT_VERSION
    home: Home
    person: Person
    contacts: Named[Contact] = Field(default_factory=dict)
    escalation: Escalation = Escalation.model_construct()
    medications: Named[Medication] = Field(default_factory=dict)
    reminders: Named[Reminder] = Field(default_factory=dict)
    alerts: Named[AnyAlert] = Field(default_factory=dict)
    activities: Annotated[dict[Words, ActivityHelp], BeforeValidator(_turned_on)] = Field(
        default_factory=dict
    )
    dialogue: Dialogue = Dialogue.model_construct()
    wording: Annotated[dict[str, str], BeforeValidator(read_changes)] = Field(default_factory=dict)
    summary: Summary | None = None
    heartbeat: Heartbeat | None = None
    history: History = History.model_construct()
    web: Web = Web.model_construct()

    @property
    def words(self) -> Wording:
        return Wording(self.wording)

    def call_list(self, rule: Rule | None = None) -> tuple[str, ...]:
        """Who is called, in order: the rule's own list, or the plan's, or every contact."""
        return (rule.call if rule else ()) or self.escalation.call or tuple(self.contacts)

    @field_validator("summary")
    @classmethod
    def _to_first_contact(cls, summary: Summary | None, info: ValidationInfo) -> Summary | None:
        if summary is None or summary.to:
            return summary
        order = info.data.get("escalation", Escalation()).call or info.data.get("contacts", ())
        return summary.model_copy(update={"to": tuple(order)[:1]})
