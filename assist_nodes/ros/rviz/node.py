"""The node behind config/assist.rviz. It only listens to the assistant."""

from typing import Any

from geometry_msgs.msg import PoseStamped, TransformStamped, Vector3
from nav_msgs.msg import OccupancyGrid
from rclpy.qos import QoSProfile
from visualization_msgs.msg import MarkerArray

from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.decisions import Concern, Decision
from assist_nodes.events.home import Presence
from assist_nodes.events.tasks import NextSteps, TaskProgress, Whereabouts
from assist_nodes.pipeline.batch import Batch
from assist_nodes.pipeline.live_plan import LivePlan
from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.map_file import read_map
from assist_nodes.ros import topics
from assist_nodes.ros.base import AssistNode
from assist_nodes.ros.robot.actions import interface
from assist_nodes.ros.robot.messages import header, to_grid, to_pose
from assist_nodes.ros.robot.senses import seconds
from assist_nodes.ros.robot.trail import ROBOT_POSE
from assist_nodes.ros.rviz.board import Board
from assist_nodes.ros.rviz.markers import ROBOT_FRAME, draw


class ViewNode(AssistNode):
    """Publishes `view/map`, `view/markers`, and the robot's place on `/tf`."""

    def __init__(self, **options: Any) -> None:
        super().__init__("view", **options)
        self.identity += " view"  # so that no contact is told when RViz is closed
        self._live_plan, self._board = LivePlan(self.plan_file()), Board()
        home = self._live_plan.plan.home
        self._pose = to_pose(Pose(*home.robot.dock) if home.robot else Pose(0.0, 0.0, 0.0))
        self._drawn: Any = None
        self._frames = self.create_publisher(
            interface("tf2_msgs/msg/TFMessage"), "/tf", QoSProfile(depth=100)
        )
        self._markers = self.create_publisher(MarkerArray, "view/markers", topics.STATE)
        maps = self.create_publisher(OccupancyGrid, "view/map", topics.STATE)
        if home.map:
            maps.publish(to_grid(read_map(home.map)))
        for kind in (Presence, ActivityEstimate, TaskProgress, Whereabouts, NextSteps):
            self.listen(kind, topics.OUTPUTS[kind], self._board.hear)
        # Streams hold what has no topic of its own, and keep a decision ahead of its end.
        for stage in ("sensing", "care"):
            name = topics.stream(stage, rehearsal=self.rehearsal)
            self.listen(Batch, topics.Topic(name, topics.STREAM), self._hear_batch)
        self.listen(Decision, topics.OUTPUTS[Decision], self._hear_hint)
        self.create_subscription(PoseStamped, ROBOT_POSE.name, self._hear_pose, ROBOT_POSE.qos)
        self.every(0.1, self._show_robot)
        self.every(0.5, self._show_board)

    def _hear_batch(self, batch: Batch) -> None:
        for event in batch.events:
            self._board.hear(event)

    def _hear_hint(self, decision: Decision) -> None:
        if decision.concern is Concern.ACTIVITY:
            self._board.hear(decision)

    def _hear_pose(self, message: Any) -> None:
        self._pose = message.pose

    def _show_robot(self) -> None:
        link = TransformStamped(header=header(seconds(self)), child_frame_id=ROBOT_FRAME)
        link.transform.translation = Vector3(x=self._pose.position.x, y=self._pose.position.y)
        link.transform.rotation = self._pose.orientation
        self._frames.publish(self._frames.msg_type(transforms=[link]))

    def _show_board(self) -> None:
        self._live_plan.poll()
        if (markers := draw(self._live_plan.plan.home, self._board, seconds(self))) != self._drawn:
            self._drawn = markers
            self._markers.publish(markers)
