"""The simulated home under ROS. It publishes `/clock`, which waits for the five nodes."""

import sys
import time
from collections.abc import Sequence
from typing import Any

from assist_nodes.careplan.loader import load_plan
from assist_nodes.errors import InputError
from assist_nodes.events.base import DAY, Event
from assist_nodes.pipeline.drive import drive
from assist_nodes.pipeline.timeline import Timeline
from assist_nodes.ros.base import AssistNode
from assist_nodes.ros.remote import RemoteAssistant
from assist_nodes.simulation.world import SimulatedHome, default_start

_CLOCK_PERIOD = 0.1  # real seconds between two messages on /clock, when it is paced


class PacedAssistant(RemoteAssistant):
    """Lets at most `speed` simulated seconds pass in a real one; any number if that is 0."""

    def __init__(self, node: AssistNode, speed: float) -> None:
        super().__init__(node)
        self._speed = speed
        self._last: tuple[float, float] | None = None

    def next_wake(self) -> float:
        if self._speed and self._last:
            return min(super().next_wake(), self._last[0] + self._speed * _CLOCK_PERIOD)
        return super().next_wake()

    def step(self, now: float, inputs: Sequence[Event]) -> list[Event]:
        if self._speed and self._last:
            simulated, real = self._last
            self.wait(lambda: False, real + (now - simulated) / self._speed - time.monotonic())
        self._last = now, time.monotonic()
        return super().step(now, inputs)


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
        self._assistant = PacedAssistant(self, speed)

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
        for event in drive(self._assistant, home, start=start, until=until):
            timeline.show(event)
        timeline.finish(start, until)
        sys.stdout.flush()
