"""Runs the robot node."""

import faulthandler
import threading

from assist_nodes.ros.main import run_alone
from assist_nodes.ros.robot.node import RobotNode
from assist_nodes.ros.robot.spinning import spin, take_signals

_HUNG_AFTER = 60.0


def robot() -> None:
    run_alone(_keep_up)


def _keep_up() -> None:
    ending = take_signals()
    while not ending.is_set():
        _serve(RobotNode(), ending)


def _serve(node: RobotNode, ending: threading.Event) -> None:
    node.every(5.0, lambda: faulthandler.dump_traceback_later(_HUNG_AFTER, exit=True))
    spin(node, lambda: ending.is_set() or node.outdated)
