"""Runs the node behind config/assist.rviz."""

from assist_nodes.ros.main import run_alone
from assist_nodes.ros.robot.spinning import spin, take_signals
from assist_nodes.ros.rviz.node import ViewNode


def view() -> None:
    run_alone(lambda: spin(ViewNode(), take_signals().is_set))
