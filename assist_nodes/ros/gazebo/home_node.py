"""All of the simulated home that Gazebo lacks: the resident's mind, sensors and speakers."""

import math
from typing import Any

from geometry_msgs.msg import Twist, TwistStamped, Vector3
from nav_msgs.msg import Odometry
from sensor_msgs.msg import BatteryState

from assist_nodes.errors import InputError
from assist_nodes.events.base import NEVER, Event
from assist_nodes.events.decisions import Decision
from assist_nodes.events.inputs import Reading
from assist_nodes.events.prompts import Delivery, DeliveryReport, Voice
from assist_nodes.events.talk import Heard, Remark
from assist_nodes.gazebo.resident import GazeboHome
from assist_nodes.pipeline.timeline import Timeline
from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.localisation.frames import compose, inverse
from assist_nodes.ros import topics
from assist_nodes.ros.base import AssistNode
from assist_nodes.ros.convert import message_type, to_message
from assist_nodes.ros.gazebo.scene import read_scene
from assist_nodes.ros.robot.messages import from_pose
from assist_nodes.ros.robot.senses import NEWEST, seconds
from assist_nodes.ros.robot.voice import SPEECH, CheckedVoice
from assist_nodes.simulation.battery import Battery

_PERIOD = 0.1
_GAIN = 3.0  # 1/s, with which the resident's body follows its script
_COMMAND_LASTS = 0.5  # seconds, as on a Create 3; Gazebo's wheels would keep the last for ever
_ON_THE_PAD = 0.3  # metres
_UNDERGROUND = -3.0


class HomeNode(AssistNode):
    """Publishes `readings`, `answers`, `battery_state` and `resident/cmd_vel`.

    The resident hears `speech`, and the deliveries that are for a speaker.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__("simulator", **options)
        if not self.rehearsal:
            raise InputError("the simulated home needs use_sim_time, to stay apart from a real one")
        scene = read_scene(self)
        timeline, self._dock = Timeline(scene.plan), scene.dock
        self._home = GazeboHome(
            scene.plan,
            scene.dock,
            seed=self.setting("seed", 0, "The same seed gives the same resident."),
            story=self.setting("story", True, "Play the scripted day."),
            start=scene.start,
            narrate=timeline.narrate,
        )
        self._outputs: dict[type[Event], Any] = {
            kind: self.create_publisher(message_type(kind), *topics.INPUTS[kind])
            for kind in (Reading, Heard, DeliveryReport)
        }
        self._speakers = CheckedVoice(self, self._say, self._publish)
        self._battery, self._commanded = Battery(), NEVER
        self._charge = self.create_publisher(BatteryState, "battery_state", 10)
        self._legs = self.create_publisher(Twist, "resident/cmd_vel", 1)
        self._wheels = self.create_publisher(TwistStamped, "cmd_vel", 1)
        self.create_subscription(TwistStamped, "cmd_vel", self._hear_command, NEWEST)
        self.create_subscription(Odometry, "truth/robot", self._see_robot, NEWEST)
        self.create_subscription(Odometry, "truth/resident", self._move_resident, NEWEST)
        self.listen(Decision, topics.OUTPUTS[Decision], timeline.show)
        self.listen(Delivery, topics.OUTPUTS[Delivery], self._hear_delivery)
        self.listen(Remark, topics.OUTPUTS[Remark], self._home.hear)
        self.listen(Delivery, SPEECH, self._say)
        self.create_timer(_PERIOD, self._tick)

    def _tick(self) -> None:
        now = seconds(self)
        if self._outputs[Reading].get_subscription_count():  # so that sensing misses nothing
            for event in self._home.live_until(now):
                self._publish(event)
        self._speakers.tick(now)
        if now > self._commanded + _COMMAND_LASTS:
            self._wheels.publish(TwistStamped())
        if self._commanded == NEVER:
            docked = math.dist(self._home.robot_pose.point, self._dock.point) < _ON_THE_PAD
            self._battery.rest(_PERIOD, docked=docked)
        else:
            self._battery.drive(_PERIOD)
        self._charge.publish(BatteryState(percentage=float(self._battery.charge), present=True))

    def _hear_command(self, command: Any) -> None:
        self._commanded = NEVER if command.twist == Twist() else seconds(self)

    def _see_robot(self, truth: Any) -> None:
        self._home.see_robot(from_pose(truth.pose.pose))

    def _move_resident(self, truth: Any) -> None:
        here, wanted = from_pose(truth.pose.pose), self._home.person_pose
        x, y, turn = compose(inverse(here), wanted) if wanted else Pose(0.0, 0.0, 0.0)
        shown = wanted and math.hypot(x, y) < 1  # from afar they come under the floor
        up = (0.0 if shown else _UNDERGROUND) - truth.pose.pose.position.z
        linear = Vector3(x=_GAIN * x, y=_GAIN * y, z=_GAIN * up)
        self._legs.publish(Twist(linear=linear, angular=Vector3(z=turn)))

    def _hear_delivery(self, delivery: Delivery) -> None:
        if delivery.voice is Voice.SPEAKER:
            self._speakers.say(delivery)

    def _say(self, delivery: Delivery) -> Any:
        self._home.say(delivery)
        return ""

    def _publish(self, event: Event) -> None:
        self._outputs[type(event)].publish(to_message(event))
