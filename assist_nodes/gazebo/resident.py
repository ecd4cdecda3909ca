"""The simulated resident and sensors, around a robot that Gazebo moves."""

import math

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import Event
from assist_nodes.events.prompts import Delivery
from assist_nodes.robot.geometry import Pose
from assist_nodes.simulation.hands import Narrate
from assist_nodes.simulation.world import SimulatedHome

_STIRS = 0.05  # metres or radians that a motion sensor notices
_SENSOR_RANGE = 6.0


class GazeboHome(SimulatedHome):
    """Its doors stay open, since the world has none."""

    def __init__(
        self, plan: CarePlan, dock: Pose, *, seed: int, start: float, story: bool, narrate: Narrate
    ) -> None:
        super().__init__(plan, seed=seed, start=start, story=story, narrate=narrate)
        self.robot, self._pose = None, dock
        self._listener.robot = lambda: self._pose.point
        self.chores.set_door = lambda room, shut: None

    @property
    def robot_pose(self) -> Pose:
        return self._pose

    def live_until(self, now: float) -> list[Event]:
        inputs: list[Event] = []
        while (wake := self.next_wake()) <= now:
            inputs += self.advance(max(wake, self._now), lambda _: False)
        self._now = max(now, self._now)
        return inputs

    def see_robot(self, pose: Pose) -> None:
        """It sets off the motion sensors, as a real one does."""
        last, floor = self._pose, self._floor
        if math.dist(last.point, pose.point) + abs(last.turn_to(pose.heading)) > _STIRS:
            self._pose = pose
            for room, sensor in floor.places.items():
                near = math.dist(pose.point, sensor) <= _SENSOR_RANGE
                if room == floor.room_at(pose.point) or (
                    near and self.grid.sees(pose.point, sensor)
                ):
                    self._sensors.movement(room, self._now)

    def say(self, delivery: Delivery) -> None:
        self._say(delivery.voice, delivery)
