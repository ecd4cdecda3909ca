"""config/assist.rviz against what is really published. RViz itself is not run."""

import os
import sys
from contextlib import ExitStack

import pytest
import yaml
from rclpy.qos import DurabilityPolicy, HistoryPolicy, QoSProfile, ReliabilityPolicy

from assist_nodes.careplan.loader import load_plan
from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.decisions import Concern, Decision, Kind
from assist_nodes.events.home import Availability, SensorChange
from assist_nodes.events.prompts import Delivery, PromptStanding, Standing, Voice
from assist_nodes.events.tasks import NextSteps, Whereabouts
from assist_nodes.pipeline.batch import Batch
from assist_nodes.resources import CONFIG
from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.map_file import read_map
from assist_nodes.robot.profiles import load_profile
from assist_nodes.ros import topics
from assist_nodes.ros.convert import message_type, to_message
from assist_nodes.ros.processes import ros_arguments
from assist_nodes.ros.robot.actions import interface
from assist_nodes.simulation.world import default_start
from test.support.groups import own_group
from test.support.interfaces import interfaces  # noqa: F401
from test.support.robot_body import Body
from test.support.ros import new_namespace, probing
from test.support.servers import wait_for

VIEW = yaml.safe_load((CONFIG / "assist.rviz").read_text())["Visualization Manager"]
# From rviz_default_plugins/plugins_description.xml
TYPES = {
    "rviz_default_plugins/Map": "nav_msgs/msg/OccupancyGrid",
    "rviz_default_plugins/Path": "nav_msgs/msg/Path",
    "rviz_default_plugins/MarkerArray": "visualization_msgs/msg/MarkerArray",
}
TF = QoSProfile(depth=100)  # as tf2_ros listens
PLAN = load_plan(CONFIG / "care.yaml")
NOON = default_start(PLAN) + 6 * 3600


def qos(topic):
    def policy(kind, name):
        return kind[topic[f"{name} Policy"].upper().replace(" ", "_")]

    return QoSProfile(
        depth=topic["Depth"],
        history=policy(HistoryPolicy, "History"),
        reliability=policy(ReliabilityPolicy, "Reliability"),
        durability=policy(DurabilityPolicy, "Durability"),
    )


def alert(kind, **more):
    facts = {"time": NOON, "concern": Concern.ALERT, "rule": "stove left on", "episode": "e"}
    return Decision(kind=kind, why="", **facts, **more)


class Window:
    """Subscribes as RViz would, and only once the robot is on its way."""

    def __init__(self, node):
        self.node, self.seen, self._publishers = node, {}, {}

    def open(self):
        for display in VIEW["Displays"]:
            topic = display["Topic"]
            self._follow(display["Name"], TYPES[display["Class"]], topic["Value"], qos(topic))
        self._follow("tf", "tf2_msgs/msg/TFMessage", "/tf", TF)

    def publish(self, event):
        topic = topics.OUTPUTS.get(type(event))
        name, profile = topic or (topics.stream(event.source, rehearsal=True), topics.STREAM)
        if name not in self._publishers:
            kind = message_type(type(event))
            self._publishers[name] = self.node.create_publisher(kind, name, profile)
        self._publishers[name].publish(to_message(event))

    def texts(self, group):
        markers = self.seen["Home"].markers
        return " ".join(marker.text for marker in markers if marker.ns == group)

    def _follow(self, name, kind, topic, profile):
        self.node.create_subscription(
            interface(kind), topic, lambda message: self.seen.update({name: message}), profile
        )


@pytest.fixture(scope="module")
def window(interfaces, tmp_path_factory):  # noqa: F811
    namespace, care = new_namespace(), tmp_path_factory.mktemp("view") / "care.yaml"
    home = yaml.safe_load((CONFIG / "home.yaml").read_text())
    home |= {"map": str(PLAN.home.map), "keep_out": [[5, 1, 6, 2]]}
    care.with_name("home.yaml").write_text(yaml.dump(home))
    care.write_text((CONFIG / "care.yaml").read_text())
    settings = {"care_plan": str(care), "use_sim_time": True}
    arguments = ros_arguments(namespace, settings | {"robot": "gazebo", "navigator": "builtin"})
    with ExitStack() as stack:
        for module, entry in (("rviz", "view"), ("robot", "robot")):
            code = f"from assist_nodes.ros.{module}.main import {entry}; {entry}()"
            command = [sys.executable, "-c", code, *arguments]
            stack.enter_context(own_group(command, env=os.environ | interfaces))
        window = Window(node := stack.enter_context(probing(namespace)).node)
        dock, grid = Pose(*PLAN.home.robot.dock), read_map(PLAN.home.map)
        body = Body(node, grid, load_profile("gazebo"), dock, NOON)
        words = {"id": "1", "rule": "r", "episode": "r", "text": "Hello.", "room": "kitchen"}
        errand = Delivery(
            time=NOON, voice=Voice.ROBOT, concern=Concern.REMINDER, expires=NOON + 900, **words
        )
        node.create_timer(0.1, lambda: body.pose.x < 1 and body.step())
        node.create_timer(1.0, lambda: window.publish(errand))
        wait_for(lambda: body.pose.x >= 1, "the robot to set out", 120)
        node.create_timer(0.2, lambda: body.step(0.0))
        window.open()
        window.publish(Whereabouts(NOON, "kitchen", 0.7, ("kitchen", "hall"), (0.7, 0.2)))
        window.publish(ActivityEstimate(NOON, "cooking", 0.9))
        window.publish(NextSteps(NOON, ("boil water", "add pasta")))
        changes = SensorChange(NOON, "stove", True), Availability(NOON, "fridge", False)
        window.publish(Batch("sensing", 1, 0, NOON, changes))
        prompt = alert(Kind.PROMPT, text="The stove is on.", expires=NOON + 900)
        window.publish(Batch("care", 1, 0, NOON, (prompt, alert(Kind.NOTIFY, to="daughter"))))
        wait_for(lambda: len(window.seen) == 4, lambda: f"more than {list(window.seen)}", 60)
        groups = VIEW["Displays"][-1]["Namespaces"].keys() | {""}
        wait_for(lambda: {m.ns for m in window.seen["Home"].markers} == groups, "every group", 60)
        yield window


def test_everything_shown_is_in_a_frame_that_tf_joins_to_the_fixed_one(window):
    fixed, seen = VIEW["Global Options"]["Fixed Frame"], window.seen
    (link,) = seen["tf"].transforms
    assert link.header.frame_id == fixed
    assert link.header.stamp.sec >= NOON
    assert 0.8 < link.transform.translation.x < 1.3
    parts = [seen["Map"], seen["Path"], *seen["Path"].poses, *seen["Home"].markers]
    assert {part.header.frame_id for part in parts} == {fixed, link.child_frame_id}


def test_the_map_and_the_path_are_the_real_ones(window):
    grid, shown = read_map(PLAN.home.map), window.seen["Map"]
    assert (shown.info.height, shown.info.width) == grid.cells.shape
    assert list(shown.data) == grid.cells.ravel().tolist()
    assert window.seen["Path"].poses[-1].pose.position.x > 5  # towards the kitchen


def test_rviz_would_accept_every_marker(window):
    first, *markers = window.seen["Home"].markers
    assert first.action == first.DELETEALL
    assert len({(marker.ns, marker.id) for marker in markers}) == len(markers)
    for marker in markers:
        assert marker.color.a > 0
        assert marker.pose.orientation.w == 1
        if marker.type == marker.TEXT_VIEW_FACING:
            assert marker.text.strip() and marker.scale.z > 0
        else:
            assert marker.scale.x > 0
            assert len(marker.points) > 1 or min(marker.scale.y, marker.scale.z) > 0


def test_the_markers_tell_what_is_going_on_until_it_is_over(window):
    assert "living room" in window.texts("rooms")
    assert window.texts("whereabouts").split() == ["20%", "70%"]
    for state in ("stove: on", "fridge: offline", "pillbox: ?"):
        assert state in window.texts("sensors")
    assert "cooking" in window.texts("activities")
    assert "boil water, add pasta" in window.texts("next steps")
    assert "The stove is on." in window.texts("prompt")
    assert "stove left on: calling daughter" in window.texts("alerts")
    window.publish(Batch("care", 2, 1, NOON, (PromptStanding(NOON, "e", Standing.OVER),)))
    wait_for(lambda: not window.texts("alerts") + window.texts("prompt"), "the alert to go")
