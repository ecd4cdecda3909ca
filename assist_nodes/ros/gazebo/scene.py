"""The parameters on which Gazebo's server and the simulated home must agree."""

from dataclasses import dataclass
from datetime import datetime

from assist_nodes.careplan.clocks import parse_clock
from assist_nodes.careplan.loader import load_plan
from assist_nodes.careplan.model import CarePlan
from assist_nodes.careplan.schedule import instant
from assist_nodes.errors import InputError
from assist_nodes.robot.geometry import Pose
from assist_nodes.ros.base import AssistNode
from assist_nodes.simulation.world import default_start


@dataclass(frozen=True, slots=True)
class Scene:
    plan: CarePlan
    dock: Pose
    start: float


def read_scene(node: AssistNode) -> Scene:
    plan = load_plan(path := node.plan_file())
    if not (plan.home.robot and plan.home.map):
        raise InputError("Gazebo needs `map` and `robot` in the home", file=path)
    text, zone = node.setting("start", "12:29", "The time of day at first."), plan.person.timezone
    try:
        clock = parse_clock(text)
    except ValueError as error:
        raise InputError(f"start: {text!r} {error}. For example, 12:29.") from None
    day = datetime.fromtimestamp(default_start(plan), zone).date()
    return Scene(plan, Pose(*plan.home.robot.dock), instant(day, clock, zone))
