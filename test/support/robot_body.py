"""A robot's base for tests: wheels, a lidar and a battery on ROS topics, and `/clock`."""

import math

import numpy as np
from geometry_msgs.msg import Twist, TwistStamped
from nav_msgs.msg import Odometry
from rclpy.qos import qos_profile_sensor_data
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import BatteryState, LaserScan

from assist_nodes.robot.chassis import STILL, Speeds
from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.localisation.frames import compose, inverse
from assist_nodes.ros.convert import to_time
from assist_nodes.ros.robot.messages import header, to_pose
from assist_nodes.simulation.wheels import Wheels
from test.support import lidar


class Body:
    def __init__(self, node, grid, profile, pose, now):
        self.now, self.grid, self.profile = now, grid, profile
        self.wheels = Wheels(grid, profile.chassis, pose)
        self.odometry = Pose(3.0, -2.0, 1.0)
        self.discs, self.lidar_on, self.charge = [], True, 0.8
        self.command, self.commands = STILL, 0
        self._rng, self._ranges = np.random.default_rng(0), (None, None)
        self._clock = node.create_publisher(Clock, "/clock", 10)
        self._odom = node.create_publisher(Odometry, "odom", qos_profile_sensor_data)
        self.scans = node.create_publisher(LaserScan, "scan", qos_profile_sensor_data)
        qos = 10 if profile.battery.reliable else qos_profile_sensor_data
        self.battery = node.create_publisher(BatteryState, "battery_state", qos)
        kind = TwistStamped if profile.stamped_velocity else Twist
        node.create_subscription(kind, "cmd_vel", self._hear, 10)

    @property
    def pose(self):
        return self.wheels.pose

    def move_to(self, pose):
        """Its odometry overstates distances and turns by 3%."""
        step = compose(inverse(self.pose), pose)
        self.odometry = compose(self.odometry, Pose(*(1.03 * part for part in step)))
        self.wheels.pose = pose

    def step(self, seconds=0.1):
        self.now += seconds
        if self.command != STILL:
            before = self.pose
            self.wheels.roll(self.command, seconds)
            after, self.wheels.pose = self.pose, before
            self.move_to(after)
        odometry = Odometry(header=header(self.now, "odom"))
        odometry.pose.pose = to_pose(self.odometry)
        self._odom.publish(odometry)
        if self.lidar_on:
            self.scans.publish(self._scan())
        if self.charge is not None:
            self.battery.publish(BatteryState(percentage=self.charge * self.profile.battery.full))
        self._clock.publish(Clock(clock=to_time(self.now)))

    def _scan(self):
        if self._ranges[0] != (scene := (self.pose, tuple(self.discs), self.grid)):
            eye = compose(self.pose, Pose(*self.profile.lidar))
            self._ranges = scene, lidar.ranges(self.grid, eye, self.discs, self._rng).tolist()
        return LaserScan(
            header=header(self.now, "lidar"),
            angle_min=-math.pi,
            angle_increment=math.tau / len(lidar.ANGLES),
            range_min=0.1,
            range_max=12.0,
            ranges=self._ranges[1],
        )

    def _hear(self, message):
        twist = getattr(message, "twist", message)
        self.command, self.commands = Speeds(twist.linear.x, twist.angular.z), self.commands + 1
