"""Runs the node behind config/assist.rviz."""

import rclpy

from assist_nodes.ros.main import _alone
from assist_nodes.ros.rviz.node import ViewNode


def view() -> None:
    _alone(lambda: rclpy.spin(ViewNode()))
