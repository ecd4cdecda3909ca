"""Runs a node until Ctrl-C or SIGTERM, and leaves ROS up for the node's last words."""

import signal
import threading
from collections.abc import Callable
from typing import Any

from rclpy.executors import SingleThreadedExecutor


def take_signals() -> threading.Event:
    """From rclpy, whose shutdown would leave no way to stop the wheels. A signal sets the event."""
    ending = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: ending.set())
    return ending


def spin(node: Any, until: Callable[[], bool]) -> None:
    executor = SingleThreadedExecutor()
    executor.add_node(node)
    try:
        while not until():
            executor.spin_once(timeout_sec=0.2)
    finally:
        node.destroy_node()
