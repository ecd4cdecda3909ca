"""Real Gazebo, which `make gazebo-test` installs. Ground truth is used for scoring alone."""

import json
import math
import os
import re
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from geometry_msgs.msg import PoseStamped
from nav_msgs.msg import Odometry

from assist_nodes.careplan.loader import load_plan
from assist_nodes.events.home import SensorChange
from assist_nodes.events.prompts import Delivery
from assist_nodes.gazebo import install
from assist_nodes.gazebo.world import write_world
from assist_nodes.resources import CONFIG
from assist_nodes.robot.geometry import Pose, between
from assist_nodes.robot.localisation.frames import compose
from assist_nodes.robot.localisation.walls import Walls
from assist_nodes.robot.map_file import read_map
from assist_nodes.robot.pilot import HALT
from assist_nodes.robot.profiles import load_profile
from assist_nodes.ros.convert import from_time, message_type
from assist_nodes.ros.processes import NodeProcesses, ros_arguments
from assist_nodes.ros.robot.messages import from_pose
from assist_nodes.ros.robot.voice import SPEECH
from assist_nodes.simulation.floor import Floor
from test.support.groups import own_group
from test.support.ros import new_namespace, probing
from test.support.servers import wait_for

PLAN = f"""\
home: {json.dumps(str(CONFIG / "home.yaml"))}
person: {{name: Mum, timezone: America/New_York}}
contacts: {{ann: {{notify: "${{ANN_URL}}"}}}}
reminders:
  water: {{at: 07:53, say: Please have a glass of water.}}
"""
# The scripted resident goes from the living room to the bedroom at 07:52.
START = "07:51:50"
MAPS = [CONFIG / "maps" / "flat.yaml", *map(Path, os.environ.get("MAPS", "").split())]


@pytest.fixture
def gazebo(monkeypatch):
    def use(variable):
        if not (prefix := os.environ.get(variable)):
            pytest.skip("`make gazebo-test` installs Gazebo and runs this")
        monkeypatch.setenv("ASSIST_GAZEBO", prefix)
        monkeypatch.setenv("GZ_IP", "127.0.0.1")
        monkeypatch.setenv("GZ_PARTITION", new_namespace())

    return use


class Trace:
    """Poses by topic, each with its time."""

    def __init__(self, node):
        self.poses = defaultdict(list)
        for topic in ("truth/robot", "truth/resident", "odom"):
            node.create_subscription(Odometry, topic, self._keeper(topic, "pose"), 100)
        node.create_subscription(PoseStamped, "robot_pose", self._keeper("belief"), 100)

    def last(self, topic):
        return self.poses[topic][-1]

    def at(self, topic, time):
        (start, before), (end, after) = sorted(
            sorted(self.poses[topic], key=lambda each: abs(each[0] - time))[:2]
        )
        return between(before.point, after.point, (time - start) / (end - start))

    def _keeper(self, topic, inner=""):
        def keep(message):
            pose = from_pose(getattr(message.pose, inner) if inner else message.pose)
            self.poses[topic].append((from_time(message.header.stamp), pose))

        return keep


@pytest.mark.timeout(900)
def test_a_reminder_is_driven_to_the_person_and_the_robot_goes_back(gazebo, tmp_path):
    gazebo("ASSIST_GAZEBO")
    (care := tmp_path / "care.yaml").write_text(PLAN)
    home, namespace, said = load_plan(care).home, new_namespace(), []
    floor, dock = Floor(home), Pose(*home.robot.dock)
    settings = {"care_plan": str(care), "use_sim_time": True, "start": START, "speed": 2.0}
    settings |= {"state_dir": str(tmp_path / "state"), "robot": "gazebo", "navigator": "builtin"}
    with ExitStack() as stack:

        def start(module, entry, **more):
            code = f"from assist_nodes.ros.{module}.main import {entry}; {entry}()"
            arguments = ros_arguments(namespace, settings | more)
            command = [sys.executable, "-uc", code, *arguments]
            return stack.enter_context(own_group(command, env=os.environ | {"TMPDIR": tmp_path}))

        probe = stack.enter_context(probing(namespace))
        node, trace, changes = probe.node, Trace(probe.node), probe.collect(SensorChange)
        nodes = stack.enter_context(NodeProcesses(namespace, settings)).running
        parts = [start("robot", "robot"), start("gazebo", "home"), start("gazebo", "bridge")]
        parts += [nodes["sensing"], nodes["dialogue"]]
        wanted = {"robot", "simulator", "sensing", "dialogue"}
        wait_for(lambda: wanted <= set(node.get_node_names()), "the nodes", 120)
        parts.append(start("gazebo", "server", pictures=os.environ.get("PICTURES", "")))

        def hear(_):
            said.append([trace.last(f"truth/{who}") for who in ("robot", "resident")])

        node.create_subscription(message_type(Delivery), SPEECH.name, hear, SPEECH.qos)

        def is_over():
            assert all(part.poll() is None for part in parts)
            if len(truth := trace.poses["truth/robot"]) < 30:
                return False
            assert truth[-1][0] - truth[0][0] < 360, f"the errand is not over; {said=}"
            still = math.dist(truth[-1][1], truth[-30][1]) < 0.005
            return said and still and math.dist(truth[-1][1].point, dock.point) < 0.3

        wait_for(is_over, "the errand", 780)
        topics = {
            name
            for name, _ in node.get_subscriber_names_and_types_by_node("robot", f"/{namespace}")
        }

    assert f"/{namespace}/scan" in topics
    assert not [name for name in topics if "truth" in name or "resident" in name]

    (((spoken_at, robot), (_, person)),) = said
    assert floor.room_at(person.point) == "bedroom"
    assert floor.grid.sees(robot.point, person.point)
    assert HALT < math.dist(robot.point, person.point) < 1.6

    truth, radius = trace.poses["truth/robot"], load_profile("gazebo").radius
    assert all(floor.grid.fits(pose.point, radius + 0.005) for _, pose in truth)
    driving = [(t, pose) for t, pose in truth if math.dist(pose.point, dock.point) > 0.05]
    nearest = min(math.dist(pose.point, trace.at("truth/resident", t)) for t, pose in driving)
    assert nearest > HALT
    parked = math.dist(truth[-1][1].point, dock.point)
    assert parked < 0.06
    assert abs(truth[-1][1].turn_to(dock.heading)) < 0.15

    def error(topic, frame):
        poses = trace.poses[topic]
        poses = [(t, compose(frame, pose)) for t, pose in poses if driving[0][0] < t < truth[-1][0]]
        return max(math.dist(pose.point, trace.at("truth/robot", t)) for t, pose in poses)

    believed, drift = error("belief", Pose(0, 0, 0)), error("odom", dock)
    assert believed < 0.12
    assert drift > 0.2  # odometry alone would not have done

    # The person stays in the bedroom, so all this motion is the robot's.
    stirred = [
        c for c in changes if c.sensor == "hall motion" and c.time > driving[0][0] and c.active
    ]
    assert stirred
    assert not any(change.life for change in stirred)
    print(
        f"\nspoke {spoken_at - driving[0][0]:.0f} s after setting out; nearest to the person "
        f"{nearest:.2f} m; parked {parked:.3f} m off; worst pose error {believed:.3f} m, "
        f"and by odometry alone {drift:.2f} m"
    )


@pytest.mark.parametrize("path", MAPS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_the_world_loads_in_harmonic_and_its_lidar_sees_the_map(gazebo, tmp_path, path):
    gazebo("HARMONIC")
    grid = read_map(path)
    roomiest = np.unravel_index(grid.clearance.argmax(), grid.clearance.shape)
    pose = Pose(*grid.centres(*roomiest)[0], 0.7)
    command = install.server_command(write_world(tmp_path, grid, pose), 1.75e9)
    listen = [install.program(), "topic", "-e", "-n1", "--json-output", "-t", "/robot/scan"]
    environment, log = install.environment(), tmp_path / "log"
    version = subprocess.check_output([install.program(), "sim", "--versions"], env=environment)
    assert version.startswith(b"8.")
    with log.open("w") as file, own_group(command, env=environment, stdout=file, stderr=file):
        wait_for(
            lambda: b"/robot/scan" in subprocess.check_output([*listen[:2], "-l"], env=environment),
            log.read_text,
            120,
        )
        heard = subprocess.check_output(listen, env=environment, timeout=60)
    assert not re.search(r"\[Err\]", log.read_text()), log.read_text()
    scan = json.loads(heard.splitlines()[0])
    ranges = np.array(list(map(float, scan["ranges"])))
    angles = scan["angleMin"] + scan["angleStep"] * np.arange(len(ranges))
    hits = (np.column_stack((np.cos(angles), np.sin(angles))) * ranges[:, None])[ranges < 12]
    assert scan["frame"] == "base_link"
    assert len(hits) > 300
    assert Walls(grid).fit(pose, hits) > 0.95
