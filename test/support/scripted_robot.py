"""Nav2 and two kinds of dock as scripted action servers, which move a test's `Body`."""

import math
from collections import deque

from geometry_msgs.msg import PoseWithCovarianceStamped
from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.qos import qos_profile_sensor_data
from rclpy.task import Future

from assist_nodes.robot.geometry import Pose, between, direction
from assist_nodes.robot.localisation.frames import compose
from assist_nodes.ros import topics
from assist_nodes.ros.robot.actions import interface
from assist_nodes.ros.robot.messages import from_pose, header, to_pose


class Server:
    """Each goal meets the next fate in `script`: reject, abort, hang, lie, or else succeed.

    `work` makes one step towards a goal, and says whether it is reached.
    """

    def __init__(self, node, kind, name, log, work, result=dict, lie=dict):
        self.script, self.goals, self.cancelled, self.overlaps = deque(), [], 0, 0
        self._type, self._name, self._log = interface(kind), name, log
        self._work, self._results = work, {"lie": lie, "succeed": result}
        self._running = []
        ActionServer(
            node,
            self._type,
            name,
            self._execute,
            goal_callback=self._consider,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
            callback_group=ReentrantCallbackGroup(),
        )

    @property
    def busy(self):
        return bool(self._running)

    def step(self):
        for entry in list(self._running):
            handle, fate, ended = entry
            if handle.is_cancel_requested:
                self.cancelled += 1
                handle.canceled()
            elif fate == "abort":
                handle.abort()
            elif fate == "lie" or (fate == "succeed" and self._work(handle.request)):
                handle.succeed()
            else:
                continue
            self._running.remove(entry)
            ended.set_result(self._type.Result(**self._results.get(fate, dict)()))

    def _consider(self, request):
        if self.script and self.script[0] == "reject":
            self.script.popleft()
            return GoalResponse.REJECT
        return GoalResponse.ACCEPT

    async def _execute(self, handle):
        self.goals.append(handle.request)
        self._log.append(self._name)
        self.overlaps += self.busy
        fate, ended = self.script.popleft() if self.script else "succeed", Future()
        self._running.append((handle, fate, ended))
        return await ended


class ScriptedRobot:
    """It goes straight to each goal. As on a TurtleBot 4, the lidar is off on a Create 3's dock."""

    def __init__(self, node, body, dock):
        self.body, self.log, self.seeds = body, [], []
        self.docked, self.tells_dock_status, self.amcl_works = True, True, True
        self._dock, self._status, self._seeded, self._told = dock, None, False, None
        self._amcl = node.create_publisher(PoseWithCovarianceStamped, "amcl_pose", topics.STATE)
        node.create_subscription(PoseWithCovarianceStamped, "initialpose", self._seed, 10)
        self.navigate = Server(
            node, "nav2_msgs/action/NavigateToPose", "navigate_to_pose", self.log, self._drive
        )
        self._servers = [self.navigate]
        if body.profile.docking == "create3":
            kind = interface("irobot_create_msgs/msg/DockStatus")
            self._status = node.create_publisher(kind, "dock_status", qos_profile_sensor_data)
            results = {"result": self._is_docked, "lie": self._is_docked}
            self._serve(node, "irobot_create_msgs", {"Dock": "dock", "Undock": "undock"}, results)
        elif body.profile.docking == "nav2":
            names = {"DockRobot": "dock_robot", "UndockRobot": "undock_robot"}
            self._serve(node, "nav2_msgs", names, {"lie": lambda: {"success": False}})

    def step(self):
        for server in self._servers:
            server.step()
        if self._status:
            self.body.lidar_on = not self.docked
            if self.tells_dock_status:
                self._status.publish(self._status.msg_type(is_docked=self.docked))
        if self._seeded and self.body.lidar_on and self._told != self.body.pose:
            self._told = self.body.pose
            self.tell_pose(self.body.pose)

    def tell_pose(self, pose):
        estimate = PoseWithCovarianceStamped(header=header(self.body.now + 0.1))
        estimate.pose.pose = to_pose(pose)
        self._amcl.publish(estimate)

    def _serve(self, node, package, names, results):
        self.dock, self.undock = (
            Server(node, f"{package}/action/{kind}", name, self.log, work, **results)
            for (kind, name), work in zip(names.items(), (self._seat, self._unseat), strict=True)
        )
        self._servers += [self.dock, self.undock]

    def _is_docked(self):
        return {"is_docked": self.docked}

    def _seed(self, seed):
        self.seeds.append(from_pose(seed.pose.pose))
        self._seeded, self._told = self.amcl_works and seed.header.frame_id == "map", None

    def _drive(self, request):
        assert request.pose.header.frame_id == "map"
        return self._glide(from_pose(request.pose.pose))

    def _seat(self, _):
        self.docked = self._glide(self._dock)
        return self.docked

    def _unseat(self, _):
        self.docked = not self._glide(compose(self._dock, Pose(-0.4, 0.0, math.pi)))
        return not self.docked

    def _glide(self, goal):
        here = self.body.pose
        if (left := math.dist(here.point, goal.point)) <= 0.05:
            self.body.move_to(goal)
        else:
            point = between(here.point, goal.point, 0.05 / left)
            self.body.move_to(Pose(*point, direction(here.point, goal.point)))
        return left <= 0.05
