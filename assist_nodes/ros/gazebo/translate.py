"""Gazebo's messages, in protobuf's JSON form, as ROS's and back. JSON leaves out what is zero."""

from collections.abc import Callable
from typing import Any

from builtin_interfaces.msg import Time
from geometry_msgs.msg import Point, Quaternion, TransformStamped, Vector3
from std_msgs.msg import Header

Fields = dict[str, Any]


def _clock(fields: Fields, clock: Any) -> None:
    clock.clock = _time(fields.get("sim", {}))


def _scan(fields: Fields, scan: Any) -> None:
    scan.header = _header(fields)
    scan.header.frame_id = fields.get("frame", "")
    for name in ("angle_min", "angle_max", "range_min", "range_max"):
        setattr(scan, name, float(fields.get(name, 0)))
    scan.angle_increment = float(fields.get("angle_step", 0))
    scan.ranges = [float(metres) for metres in fields.get("ranges", [])]  # "Infinity" is a text


def _odometry(fields: Fields, odometry: Any) -> None:
    odometry.header, odometry.child_frame_id = _header(fields), _tag(fields, "child_frame_id")
    pose, twist = fields.get("pose", {}), fields.get("twist", {})
    odometry.pose.pose.position = _vector(Point, pose, "position")
    odometry.pose.pose.orientation = _vector(Quaternion, pose, "orientation")
    odometry.twist.twist.linear = _vector(Vector3, twist, "linear")
    odometry.twist.twist.angular = _vector(Vector3, twist, "angular")


def _transforms(fields: Fields, message: Any) -> None:
    for pose in fields.get("pose", []):
        link = TransformStamped(header=_header(pose), child_frame_id=_tag(pose, "child_frame_id"))
        link.transform.translation = _vector(Vector3, pose, "position")
        link.transform.rotation = _vector(Quaternion, pose, "orientation")
        message.transforms.append(link)


def _twist(twist: Any) -> Fields:
    parts = {"linear": twist.linear, "angular": twist.angular}
    return {name: {"x": part.x, "y": part.y, "z": part.z} for name, part in parts.items()}


# By the ROS type and Gazebo's. Each fills in an empty ROS message.
TO_ROS: dict[tuple[str, str], Callable[[Fields, Any], None]] = {
    ("rosgraph_msgs/msg/Clock", "gz.msgs.Clock"): _clock,
    ("sensor_msgs/msg/LaserScan", "gz.msgs.LaserScan"): _scan,
    ("nav_msgs/msg/Odometry", "gz.msgs.Odometry"): _odometry,
    ("tf2_msgs/msg/TFMessage", "gz.msgs.Pose_V"): _transforms,
}
TO_GAZEBO: dict[tuple[str, str], Callable[[Any], Fields]] = {
    ("geometry_msgs/msg/Twist", "gz.msgs.Twist"): _twist,
    ("geometry_msgs/msg/TwistStamped", "gz.msgs.Twist"): lambda stamped: _twist(stamped.twist),
}


def _time(fields: Fields) -> Any:
    return Time(sec=int(fields.get("sec", 0)), nanosec=fields.get("nsec", 0))


def _header(fields: Fields) -> Any:
    stamp = _time(fields.get("header", {}).get("stamp", {}))
    return Header(stamp=stamp, frame_id=_tag(fields, "frame_id"))


def _tag(fields: Fields, key: str) -> str:
    pairs = fields.get("header", {}).get("data", [])
    return next((str(pair["value"][0]) for pair in pairs if pair["key"] == key), "")


def _vector(kind: Any, fields: Fields, name: str) -> Any:
    given = fields.get(name, {})
    return kind(**{axis: float(given.get(axis, 0)) for axis in kind.get_fields_and_field_types()})
