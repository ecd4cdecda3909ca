"""Poses, scans and grids as ROS's standard messages, and back."""

import array
import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from geometry_msgs import msg as geometry
from nav_msgs.msg import MapMetaData, OccupancyGrid, Path
from std_msgs.msg import Header

from assist_nodes.robot.geometry import Point, Pose
from assist_nodes.robot.grid import Grid
from assist_nodes.robot.localisation.frames import Points
from assist_nodes.ros.convert import to_time

MAP = "map"


def header(time: float, frame: str = MAP) -> Any:
    return Header(stamp=to_time(time), frame_id=frame)


def to_pose(pose: Pose, height: float = 0.0) -> Any:
    return geometry.Pose(
        position=geometry.Point(x=float(pose.x), y=float(pose.y), z=float(height)),
        orientation=geometry.Quaternion(z=math.sin(pose.heading / 2), w=math.cos(pose.heading / 2)),
    )


def from_pose(message: Any) -> Pose:
    q = message.orientation
    heading = math.atan2(2 * (q.w * q.z + q.x * q.y), 1 - 2 * (q.y**2 + q.z**2))
    return Pose(message.position.x, message.position.y, heading)


def to_stamped(time: float, pose: Pose) -> Any:
    return geometry.PoseStamped(header=header(time), pose=to_pose(pose))


def to_path(time: float, points: Iterable[Point]) -> Any:
    poses = [to_stamped(time, Pose(*point, 0.0)) for point in points]
    return Path(header=header(time), poses=poses)


def to_grid(grid: Grid) -> Any:
    height, width = grid.cells.shape
    origin = to_pose(grid.origin)
    info = MapMetaData(resolution=grid.resolution, width=width, height=height, origin=origin)
    return OccupancyGrid(header=header(0.0), info=info, data=array.array("b", grid.cells.tobytes()))


def from_scan(scan: Any) -> Points:
    """The hits in the lidar's frame. Drivers write a miss as 0, infinity, NaN or the limit."""
    ranges = np.asarray(scan.ranges, np.float64)
    angles = scan.angle_min + scan.angle_increment * np.arange(len(ranges))
    hit = (ranges > scan.range_min) & (ranges < scan.range_max) & np.isfinite(angles)
    rays = np.column_stack((np.cos(angles[hit]), np.sin(angles[hit])))
    return np.asarray(rays * ranges[hit, None])
