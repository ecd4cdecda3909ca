"""The story of test/ros/test_link_cut.py. Each side runs in a network namespace of its own.

The sides share a folder, and nothing else but one cable. The robot's side keeps the simulated
time there, and each side publishes it on its own `/clock`, as two machines have two clocks.
"""

import json
import math
import mmap
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from rosgraph_msgs.msg import Clock

from assist_nodes.careplan.loader import load_plan
from assist_nodes.events.decisions import Decision
from assist_nodes.events.inputs import Level, Reading
from assist_nodes.events.prompts import Delivery, DeliveryReport
from assist_nodes.robot.chassis import STILL
from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.map_file import read_map
from assist_nodes.robot.profiles import load_profile
from assist_nodes.ros import topics
from assist_nodes.ros.convert import from_message, message_type, to_time
from assist_nodes.ros.processes import NodeProcesses, ros_arguments
from assist_nodes.ros.robot.voice import SPEECH
from test.support import lidar
from test.support.robot_body import Body
from test.support.ros import probing
from test.support.scenario import at
from test.support.servers import wait_for

START, CUT_FOR = at("06:59"), 600.0
PERSON = 3.0, 5.9
NOW, UNTIL, SPEED, AWAY = range(4)  # the shared numbers
PATIENCE = 90
NEEDED = {"sensing", "dialogue", "robot"}


def shared(folder):
    with (folder / "shared").open("r+b") as file:
        return memoryview(mmap.mmap(file.fileno(), 0)).cast("d")


def note(folder, name, **facts):
    with (folder / f"{name}.jsonl").open("a") as file:
        print(json.dumps(facts), file=file)


def ip(words, inside=None):
    enter = ["nsenter", f"--target={inside}", "--net"] if inside else []
    subprocess.run([*enter, "ip", *words.split()], check=True)


def robot_side(folder):
    """Time waits for the robot node while it drives, so that a busy machine does no harm."""
    numbers, plan = shared(folder), load_plan(folder / "care.yaml")
    print(flush=True)
    sys.stdin.readline()  # the cable is in
    settings = {"care_plan": str(folder / "care.yaml"), "use_sim_time": True}
    settings |= {"robot": "gazebo", "navigator": "builtin"}
    entry = "from assist_nodes.ros.robot.main import robot; robot()"
    arguments = [*ros_arguments("home", settings), "-r", "/clock:=/robot_clock"]
    rclpy.init(args=["--ros-args", "-r", "/clock:=/robot_clock"])
    node, dock = rclpy.create_node("body", namespace="home"), Pose(*plan.home.robot.dock)
    body = Body(node, read_map(plan.home.map), load_profile("gazebo"), dock, START)
    body.discs = lidar.legs(PERSON)

    def said(message):
        note(folder, "speech", time=body.now, rule=message.rule)

    node.create_subscription(message_type(Delivery), SPEECH.name, said, SPEECH.qos)
    with subprocess.Popen([sys.executable, "-c", entry, *arguments]) as robot:
        try:
            while numbers[UNTIL]:
                commands, driving = body.commands, body.command != STILL
                step = 0.1 if driving or numbers[SPEED] < 10 else 0.5
                body.step(step if body.now < numbers[UNTIL] else 0.0)
                numbers[NOW], numbers[AWAY] = body.now, math.dist(body.pose.point, dock.point)
                deadline = time.monotonic() + (1.0 if driving else step / numbers[SPEED])
                while body.commands == commands and (left := deadline - time.monotonic()) > 0:
                    rclpy.spin_once(node, timeout_sec=left)
        finally:
            robot.terminate()
    note(folder, "robot", bumps=body.wheels.bumps, status=robot.returncode)


def base_side(folder):
    (folder / "shared").write_bytes(bytes(32))
    numbers = shared(folder)
    numbers[NOW], numbers[UNTIL], numbers[SPEED] = START, START, 1
    command = ["unshare", "--net", sys.executable, "-P", __file__, "robot", folder]
    with ExitStack() as stack:
        robot = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        stack.enter_context(robot)
        stack.callback(numbers.__setitem__, UNTIL, 0)
        robot.stdout.readline()
        ip(f"link add cable type veth peer name cable netns {robot.pid}")
        for inside, host in ((None, 1), (robot.pid, 2)):
            ip(f"address add 10.0.0.{host}/24 dev cable", inside)
            ip("link set lo up", inside)
            ip("link set cable up", inside)
        wait_for(lambda: b"state UP" in subprocess.check_output(["ip", "link"]), "the cable")
        robot.stdin.close()
        settings = {"care_plan": str(folder / "care.yaml"), "state_dir": str(folder / "state")}
        stack.enter_context(NodeProcesses("home", settings | {"use_sim_time": True}))
        play(folder, numbers, stack.enter_context(probing("home")))


def play(folder, numbers, probe):
    node, heard, reports = probe.node, {}, []
    clock = node.create_publisher(Clock, "/clock", 10)
    node.create_timer(0.05, lambda: clock.publish(Clock(clock=to_time(numbers[NOW]))))

    def diagnosed(report):
        heard[report.status[0].name.removeprefix("/home/")] = time.monotonic()

    def reported(message):
        reports.append(report := from_message(message))
        note(folder, "reports", time=numbers[NOW], id=report.id, outcome=report.outcome)

    def decided(d):
        facts = {"kind": d.kind, "rule": d.rule, "status": d.status, "decided": d.time}
        note(folder, "decisions", time=numbers[NOW], **facts)

    def delivered(d):
        note(folder, "deliveries", time=d.time, id=d.id, rule=d.rule, voice=d.voice)

    def run_to(moment, speed, done=lambda: False):
        numbers[SPEED], numbers[UNTIL] = speed, moment
        wait_for(lambda: numbers[NOW] >= moment or done(), "time to pass", 3 * PATIENCE)

    def trip(sensor):
        for level in (Level.ACTIVE, Level.INACTIVE):
            probe.publish(Reading(0.0, sensor, level))

    def hear_everyone():
        heard.clear()
        wait_for(lambda: heard.keys() >= NEEDED, lambda: f"more than {heard}", PATIENCE)
        time.sleep(2)  # for every topic to be matched

    node.create_subscription(DiagnosticArray, "/diagnostics", diagnosed, 50)
    name, qos = topics.INPUTS[DeliveryReport]
    node.create_subscription(message_type(DeliveryReport), name, reported, qos)
    probe.hear(Decision, decided)
    probe.hear(Delivery, delivered)

    hear_everyone()
    trip("sofa")
    run_to(at("07:01:55"), 60)
    run_to(at("07:03"), 5, lambda: numbers[AWAY] > 0.1)  # the robot sets out with the dose prompt
    ip("link set cable down")
    cut = numbers[NOW]
    trip("box")
    trip("door")
    run_to(cut + 40, 5)
    run_to(cut + CUT_FOR, 20)
    silence = time.monotonic() - heard["robot"]
    ip("link set cable up")
    note(folder, "link", cut=cut, mended=numbers[NOW], silence=silence, away=numbers[AWAY])
    hear_everyone()
    trip("sofa")
    run_to(at("07:13:55"), 20)
    reports.clear()
    run_to(at("07:16"), 5, lambda: any(report.outcome == "spoken" for report in reports))
    run_to(at("07:18"), 10, lambda: numbers[AWAY] < 0.1)
    note(folder, "end", away=numbers[AWAY])


if __name__ == "__main__":
    {"base": base_side, "robot": robot_side}[sys.argv[1]](Path(sys.argv[2]))
