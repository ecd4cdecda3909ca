"""The robot node, a body and a base station's topics, over real DDS, a tenth of a second a step."""

import json
import time
from contextlib import ExitStack
from itertools import count

import pytest
import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from elder_assist.srv import ConfirmDelivery
from rclpy.executors import SingleThreadedExecutor, TimeoutException
from rclpy.parameter import Parameter

from assist_nodes.events.decisions import Concern
from assist_nodes.events.prompts import Delivery, DeliveryReport, Recall, Voice
from assist_nodes.events.robot import RobotMotion
from assist_nodes.events.tasks import Whereabouts
from assist_nodes.resources import CONFIG
from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.map_file import read_map
from assist_nodes.robot.profiles import load_profile
from assist_nodes.ros import topics
from assist_nodes.ros.convert import from_message, message_type, to_message
from assist_nodes.ros.robot import voice
from assist_nodes.ros.robot.node import RobotNode
from assist_nodes.ros.robot.voice import SPEECH
from test.support import lidar
from test.support.robot_body import Body
from test.support.ros import context, new_namespace
from test.support.scenario import at
from test.support.scripted_robot import ScriptedRobot

FLAT = CONFIG / "maps" / "flat.yaml"
DOCK = Pose(0.5, 5.1, 3.14)  # facing the wall
PERSON = 3.6, 5.7


class Bench:
    def __init__(self, stack, folder, robot, navigator, *, pose=DOCK, clock="10:00", **home):
        rooms = {"living room": [2.8, 6.0], "kitchen": [8.4, 7.0], "hall": [9.0, 3.7]}
        home = {"map": str(FLAT), "robot": {"dock": DOCK}, "rooms": rooms, **home}
        self.plan = {"home": home, "person": {"name": "Dad", "timezone": "Europe/London"}}
        self.plan["contacts"] = {"ann": {"notify": "${ANN_URL}"}}
        self.care = folder / "care.yaml"
        self.care.write_text(json.dumps(self.plan))
        namespace, own = new_namespace(), stack.enter_context(context())
        options = {"context": own, "namespace": namespace}
        options["cli_args"] = ["--ros-args", "-r", "/clock:=clock"]
        settings = {"care_plan": str(self.care), "robot": robot, "navigator": navigator}
        overrides = [Parameter(k, value=v) for k, v in (settings | {"use_sim_time": True}).items()]
        self.node = node = rclpy.create_node("bench", start_parameter_services=False, **options)
        self.body = Body(node, read_map(FLAT), load_profile(robot), pose, at(clock))
        self.body.discs = lidar.legs(PERSON)
        self.real = ScriptedRobot(node, self.body, DOCK) if navigator == "nav2" else None
        self.robot = RobotNode(
            parameter_overrides=overrides, start_parameter_services=False, **options
        )
        stack.callback(node.destroy_node)
        stack.callback(self.robot.destroy_node)
        self.reports = self._collect(DeliveryReport, topics.INPUTS[DeliveryReport])
        self.motions = self._collect(RobotMotion, topics.INPUTS[RobotMotion])
        self.speech = self._collect(Delivery, SPEECH)
        self.speech_node, self.diagnosed = list(node.subscriptions)[-1], {}
        node.create_subscription(DiagnosticArray, "/diagnostics", self._hear_diagnostics, 10)
        self.answer, self.asked, self._ids = True, [], count()
        self.service = node.create_service(ConfirmDelivery, "confirm_delivery", self._confirm)
        self._out = {
            kind: node.create_publisher(message_type(kind), *topics.OUTPUTS[kind])
            for kind in (Delivery, Recall, Whereabouts)
        }
        self._executor = SingleThreadedExecutor(context=own)
        for each in (node, self.robot):
            self._executor.add_node(each)
        self.wait(0.3)
        self.send(Whereabouts(self.body.now, "living room", 1.0))

    @property
    def problems(self):
        return {part: text for part, text in self.robot.problems().items() if text}

    def prompt(self, concern=Concern.MEDICATION, **fields):
        now = self.body.now
        given = {"time": now, "expires": now + 600, "room": "living room", **fields}
        words = {"rule": "pills", "episode": "e", "text": "Pills."}
        return Delivery(
            id=f"d{next(self._ids)}", voice=Voice.ROBOT, concern=concern, **words, **given
        )

    def deliver(self, *concern, **fields):
        self.send(delivery := self.prompt(*concern, **fields))
        return delivery

    def send(self, event):
        self._out[type(event)].publish(to_message(event))
        self._settle()

    def outcome(self, delivery, seconds=200, step=0.1):
        """Runs until the robot's last word on it."""

        def last():
            return [r for r in self.reports if r.id == delivery.id and r.outcome != "accepted"]

        return self.until(last, seconds, step)[0].outcome

    def until(self, condition, seconds=120, step=0.1):
        deadline = self.body.now + seconds
        while not (value := condition()):
            assert self.body.now < deadline, (self.body.pose, self.reports, self.problems)
            if self.real:
                self.real.step()
            self.body.step(step)
            self._settle()
        return value

    def run(self, seconds, step=0.5):
        end = self.body.now + seconds
        self.until(lambda: self.body.now >= end, seconds + 1, step)

    def wait(self, seconds):
        """Real seconds, in which simulated time stands still."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            self._executor.spin_once(timeout_sec=left)

    def _settle(self):
        while True:
            try:
                handler, _, _ = self._executor.wait_for_ready_callbacks(timeout_sec=0)
            except TimeoutException:
                return
            handler()
            if handler.exception():
                raise handler.exception()

    def _collect(self, kind, topic):
        heard = []
        self.node.create_subscription(
            message_type(kind), topic.name, lambda m: heard.append(from_message(m)), topic.qos
        )
        return heard

    def _confirm(self, request, response):
        self.asked.append(request.id)
        response.say = self.answer
        return response

    def _hear_diagnostics(self, report):
        if report.status[0].name == self.robot.get_fully_qualified_name():
            self.diagnosed = {pair.key: pair.value for pair in report.status[0].values}


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.setattr(voice, "ANSWER_WITHIN", 60.0)  # real seconds, which a busy machine eats
    with ExitStack() as stack:
        yield lambda robot, navigator, **more: Bench(stack, tmp_path, robot, navigator, **more)
