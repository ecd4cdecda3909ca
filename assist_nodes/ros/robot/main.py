"""Runs the robot node."""

import faulthandler
import signal
import threading
import time

from rclpy.executors import SingleThreadedExecutor

from assist_nodes.ros.main import _alone
from assist_nodes.ros.robot.node import RobotNode

_HUNG_AFTER = 60.0
_LAST_WORDS = 0.3  # seconds for a stop or a cancellation to get out


def robot() -> None:
    _alone(_serve)


def _serve() -> None:
    """Takes the signals from rclpy, whose shutdown would leave no way to stop the wheels."""
    ending = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: ending.set())
    while not ending.is_set():
        node, executor = RobotNode(), SingleThreadedExecutor()
        node.every(5.0, lambda: faulthandler.dump_traceback_later(_HUNG_AFTER, exit=True))
        executor.add_node(node)
        try:
            while not (ending.is_set() or node.outdated):
                executor.spin_once(timeout_sec=0.2)
        finally:
            node.halt()
            time.sleep(_LAST_WORDS)
            node.destroy_node()
