"""robot.launch.py under the real `ros2 launch`, on simulated time, so that no wheel turns."""

import pytest

from assist_nodes.resources import CONFIG
from test.support.launching import PATIENCE, parameters_of, ros2_launch  # noqa: F401

pytest.importorskip("launch_ros", reason="launch_ros comes only with a ROS installation")

COMMON = (
    "robot.launch.py",
    f"care_plan:={CONFIG / 'care.yaml'}",
    "use_sim_time:=true",
    "speech:=false",
)


def test_the_robot_node_gets_its_arguments_and_rviz_its_node(tmp_path, parameters_of):  # noqa: F811
    arguments = "robot:=turtlebot3", "navigator:=builtin", "namespace:=flat", "rviz:=true"
    with ros2_launch(tmp_path, *COMMON, *arguments) as (_, output):
        assert parameters_of("/flat/robot", "robot", "navigator") == ["turtlebot3", "builtin"]
        assert "[view_node-2]: process started" in output.read_text()


def test_an_unknown_robot_stops_the_launch_with_the_reason(tmp_path):
    with ros2_launch(tmp_path, *COMMON, "robot:=turtlebot5") as (process, output):
        assert process.wait(PATIENCE) != 0
    assert "there is no robot profile 'turtlebot5'" in output.read_text()
