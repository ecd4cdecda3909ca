"""Topic names and QoS. Every name but /clock and /diagnostics is relative."""

from typing import NamedTuple

from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.base import Event
from assist_nodes.events.decisions import Decision
from assist_nodes.events.home import Presence, SensorChange
from assist_nodes.events.inputs import Answer, Reading
from assist_nodes.events.prompts import Delivery, DeliveryReport, Recall
from assist_nodes.events.robot import RobotMotion
from assist_nodes.events.talk import Heard, MoveRequest, Remark
from assist_nodes.events.tasks import Finding, NextSteps, TaskProgress, Whereabouts


def _reliable(depth: int, durability: DurabilityPolicy) -> QoSProfile:
    return QoSProfile(depth=depth, reliability=ReliabilityPolicy.RELIABLE, durability=durability)


EVENTS = _reliable(100, DurabilityPolicy.VOLATILE)
STATE = _reliable(1, DurabilityPolicy.TRANSIENT_LOCAL)
# A late listener gets the last batches, and from them knows what to fetch from the journal.
STREAM = _reliable(20, DurabilityPolicy.TRANSIENT_LOCAL)


class Topic(NamedTuple):
    name: str
    qos: QoSProfile


OUTPUTS: dict[type[Event], Topic] = {
    SensorChange: Topic("sensor_changes", EVENTS),
    Presence: Topic("presence", STATE),
    ActivityEstimate: Topic("activity", STATE),
    TaskProgress: Topic("task_progress", EVENTS),
    Finding: Topic("findings", EVENTS),
    Whereabouts: Topic("whereabouts", STATE),
    NextSteps: Topic("next_steps", STATE),
    Decision: Topic("decisions", EVENTS),
    Delivery: Topic("deliveries", EVENTS),
    Recall: Topic("recalls", EVENTS),
    Remark: Topic("remarks", EVENTS),
    MoveRequest: Topic("move_requests", EVENTS),
}

INPUTS: dict[type[Event], Topic] = {
    Reading: Topic("readings", EVENTS),
    Answer: Topic("answers", EVENTS),
    Heard: Topic("heard", EVENTS),
    DeliveryReport: Topic("delivery_reports", EVENTS),
    RobotMotion: Topic("robot_motion", EVENTS),
}

ROBOT_POSE = Topic("robot_pose", STATE)


def stream(source: str, *, rehearsal: bool) -> str:
    """A simulation has streams of its own, so that a running home never acts on one."""
    return f"{'rehearsal' if rehearsal else 'stream'}/{source}"
