"""Runs the node behind config/assist.rviz."""

from assist_nodes.ros.main import _alone
from assist_nodes.ros.robot.spinning import spin, take_signals
from assist_nodes.ros.rviz.node import ViewNode


def view() -> None:
    _alone(lambda: spin(ViewNode(), take_signals().is_set))
