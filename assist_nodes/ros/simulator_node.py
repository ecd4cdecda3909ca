"""The simulated home under ROS. It publishes `/clock`, which waits for the five nodes."""

import sys
from functools import partial
from typing import Any

from assist_nodes.careplan.loader import load_plan
from assist_nodes.errors import InputError
from assist_nodes.events.base import DAY
from assist_nodes.pipeline.drive import drive
from assist_nodes.pipeline.paced import Paced
from assist_nodes.pipeline.timeline import Timeline
from assist_nodes.ros.base import AssistNode
from assist_nodes.ros.remote import RemoteAssistant
from assist_nodes.ros.robot.trail import Trail
from assist_nodes.simulation.world import SimulatedHome, default_start


class SimulatorNode(AssistNode):
    def __init__(self, **options: Any) -> None:
        super().__init__("simulator", **options)
        self._plan = load_plan(self.plan_file())
        self._seed = self.setting("seed", 0, "The same seed gives the same days.")
        self._days = self.setting("days", 1.0, "How long to run.")
        self._story = self.setting("story", False, "Play the scripted day.")
        speed = self.setting("speed", 0.0, "Simulated seconds in a real one; 0 is flat out.")
        if not self._days > 0 or not speed >= 0:
            raise InputError("days must be above 0, and speed at least 0")
        self._assistant = RemoteAssistant(self)
        self._paced = Paced(self._assistant, partial(self._assistant.wait, lambda: False), speed)
        self._trail = Trail(self)

    def run(self) -> None:
        plan, timeline = self._plan, Timeline(self._plan)
        start = default_start(plan)
        until = start + self._days * DAY
        home = SimulatedHome(
            plan, seed=self._seed, start=start, story=self._story, narrate=timeline.narrate
        )
        self._assistant.connect()
        if self._assistant.time > start:
            raise InputError("the nodes' state_dir holds an earlier simulation; name an empty one")
        for event in drive(self._paced, home, start=start, until=until):
            timeline.show(event)
            if home.robot_pose:
                self._trail.show(event.time, home.robot_pose)
        timeline.finish(start, until)
        sys.stdout.flush()
