"""Runs Gazebo's server, the simulated home and the bridge, each in a process."""

import os
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

from assist_nodes.errors import InputError
from assist_nodes.gazebo import install
from assist_nodes.gazebo.world import write_world
from assist_nodes.ros.base import AssistNode
from assist_nodes.ros.gazebo.bridge import BridgeNode
from assist_nodes.ros.gazebo.home_node import HomeNode
from assist_nodes.ros.gazebo.scene import read_scene
from assist_nodes.ros.main import run_alone
from assist_nodes.ros.robot.spinning import spin, take_signals
from assist_nodes.simulation.floor import Floor

_NICENESS = 5  # on a busy machine the physics slows down, and not the robot's reactions


def server() -> None:
    run_alone(_serve)


def home() -> None:
    run_alone(lambda: spin(HomeNode(), take_signals().is_set))


def bridge() -> None:
    run_alone(_bridge)


def _bridge() -> None:
    ending, node = take_signals(), BridgeNode()
    spin(node, lambda: ending.is_set() or node.relay.poll() is not None)
    if not ending.is_set():
        sys.exit("the link to Gazebo has ended")


def _serve() -> None:
    node = AssistNode("gazebo")
    scene = read_scene(node)
    speed = node.setting("speed", 1.0, "The most simulated seconds in a real one.")
    gui = node.setting("gui", False, "Open Gazebo's window.")
    pictures = node.setting("pictures", "", "A folder for pictures from above, or empty.")
    node.destroy_node()
    if not speed > 0:
        raise InputError("speed must be above 0")
    grid, folder = Floor(scene.plan.home).grid, Path(pictures).expanduser() if pictures else None
    with tempfile.TemporaryDirectory(prefix="assist-gazebo-") as scratch, ExitStack() as stack:
        if folder:  # a camera works only while someone listens
            listen = [str(install.program()), "topic", "--echo", "--topic", "/camera"]
            audience = subprocess.Popen(
                listen, env=install.environment(), stdout=subprocess.DEVNULL
            )
            stack.callback(audience.terminate)
        world = write_world(Path(scratch), grid, scene.dock, speed=speed, pictures=folder)
        _run(install.server_command(world, scene.start, gui=gui))


def _run(command: list[str]) -> None:
    ending = take_signals()
    os.nice(_NICENESS)
    with subprocess.Popen(command, env=install.environment()) as gazebo:
        while not ending.wait(0.2):
            if gazebo.poll() is not None:
                sys.exit(gazebo.returncode)
        gazebo.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            gazebo.wait(2)
        gazebo.kill()
