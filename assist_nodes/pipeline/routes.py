"""The one table of which stage hears which event, and from whom."""

from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.base import Event
from assist_nodes.events.caregiver import DoseCorrection, Pause, SpokenMessage
from assist_nodes.events.decisions import Decision
from assist_nodes.events.home import Availability, Downtime, Presence, SensorChange, Watch
from assist_nodes.events.inputs import (
    Acknowledgement,
    Answer,
    BatteryReport,
    DoseConfirmation,
    HelpRequest,
    Reading,
    SendFailure,
    SignOfLife,
    Started,
)
from assist_nodes.events.prompts import Delivery, DeliveryReport, Hint, PromptStanding, Recall
from assist_nodes.events.robot import RobotMotion
from assist_nodes.events.system import ClockChange, PlanChanged
from assist_nodes.events.talk import Forecast, Heard, MoveRequest, Remark
from assist_nodes.events.tasks import Finding, NextSteps, TaskProgress, Whereabouts

WORLD = "world"

_ALL: set[type[Event]] = {PlanChanged, ClockChange}
_HOME: set[type[Event]] = {SensorChange, Availability, Presence, Watch, Answer, *_ALL}
_FOR_CARE: set[type[Event]] = {
    HelpRequest,
    SignOfLife,
    DoseCorrection,
    Pause,
    SpokenMessage,
    Acknowledgement,
    DoseConfirmation,
    BatteryReport,
    DeliveryReport,
    SendFailure,
}
_TALK: set[type[Event]] = {Heard, Forecast}

# A stage takes its time from its first source, and never waits for another. It passes on what it
# heard if one of its own listeners hears that type. Stages are listed upstream first.
ROUTES: dict[str, dict[str, set[type[Event]]]] = {
    "sensing": {
        WORLD: {Started, Reading, Answer, RobotMotion, *_FOR_CARE, *_TALK, *_ALL},
        # Dialogue must hear none of these, or it would pass them round for ever.
        "dialogue": {Answer, HelpRequest, SignOfLife},
    },
    "recognition": {"sensing": _HOME},
    "tracking": {"recognition": {ActivityEstimate, *_HOME}},
    "diagnosis": {"tracking": {ActivityEstimate, TaskProgress, *_HOME}},
    "planning": {"diagnosis": {ActivityEstimate, TaskProgress, Finding, Whereabouts, *_HOME}},
    "care": {
        "sensing": {Downtime, *_HOME, *_FOR_CARE, *_TALK},
        "planning": {ActivityEstimate, Finding},
    },
    "dialogue": {
        "care": {Decision, PromptStanding, DeliveryReport, SensorChange, *_TALK, *_ALL},
        "planning": {Hint, PromptStanding, Whereabouts, ActivityEstimate},
    },
}

# The stages of each node.
NODES = {
    "sensing": ("sensing",),
    "recognition": ("recognition", "tracking"),
    "diagnosis": ("diagnosis",),
    "planning": ("planning",),
    "dialogue": ("care", "dialogue"),
}

# What each stage makes that is of use outside the pipeline.
RESULTS: dict[str, set[type[Event]]] = {
    "sensing": {SensorChange, Availability, Presence},
    "care": {Decision},
    "recognition": {Decision, ActivityEstimate},
    "tracking": {Decision, TaskProgress},
    "diagnosis": {Decision, Finding, Whereabouts},
    "planning": {Decision, NextSteps, Hint},
    "dialogue": {Decision, Delivery, Recall, Remark, MoveRequest},
}


def listeners(source: str) -> list[str]:
    return [stage for stage, sources in ROUTES.items() if source in sources]


def passed_on(stage: str) -> set[type[Event]]:
    return {kind for listener in listeners(stage) for kind in ROUTES[listener][stage]}
