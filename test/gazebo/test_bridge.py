import math

import pytest
from rclpy.parameter import Parameter
from sensor_msgs.msg import LaserScan

from assist_nodes.errors import InputError
from assist_nodes.ros.gazebo.bridge import BridgeNode
from assist_nodes.ros.gazebo.translate import TO_ROS
from assist_nodes.ros.robot.actions import interface
from assist_nodes.ros.robot.messages import from_scan
from test.support.interfaces import interfaces  # noqa: F401
from test.support.ros import context

CLOCK = "ros_type_name: rosgraph_msgs/msg/Clock, gz_type_name: gz.msgs.Clock"


def test_a_beam_that_hits_nothing_is_no_hit():
    fields = {"angle_step": math.pi / 2, "range_max": 12, "ranges": ["Infinity", 2, "-Infinity"]}
    TO_ROS["sensor_msgs/msg/LaserScan", "gz.msgs.LaserScan"](fields, scan := LaserScan())
    assert from_scan(scan).round(3).tolist() == [[0, 2]]


def test_odometrys_transform_keeps_its_frames_and_time(interfaces):  # noqa: F811
    tags = [{"key": "frame_id", "value": ["odom"]}, {"key": "child_frame_id", "value": ["base"]}]
    header = {"stamp": {"sec": "1748865110", "nsec": 5}, "data": tags}
    pose = {"header": header, "position": {"y": 2}, "orientation": {"z": 1}}
    message = interface("tf2_msgs/msg/TFMessage")()
    TO_ROS["tf2_msgs/msg/TFMessage", "gz.msgs.Pose_V"]({"pose": [pose]}, message)
    (link,) = message.transforms
    assert (link.header.frame_id, link.child_frame_id) == ("odom", "base")
    assert (link.header.stamp.sec, link.header.stamp.nanosec) == (1748865110, 5)
    assert (link.transform.translation.y, link.transform.rotation.w) == (2, 0)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("topic_name: clock", ":1: .*a list"),
        (f"\n- {{topic_name: clock, {CLOCK}}}", ":2: .*need ros_gz_bridge"),
        (f"- {{direction: GZ_TO_ROS, {CLOCK}}}", ":1: .*topic_name"),
    ],
)
def test_a_link_that_it_cannot_carry_is_refused(tmp_path, text, complaint):
    (path := tmp_path / "bridge.yaml").write_text(text)
    with context() as own, pytest.raises(InputError, match=complaint):
        BridgeNode(context=own, parameter_overrides=[Parameter("config_file", value=str(path))])
