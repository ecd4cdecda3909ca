"""The sensing node: stamps, numbers and journals every input, and gives the stream its time."""

import logging
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from assist_nodes.careplan.model import CarePlan, Home
from assist_nodes.events.base import HOUR, NEVER, Event
from assist_nodes.events.inputs import Reading, Started
from assist_nodes.events.system import ClockChange, PlanChanged
from assist_nodes.hubs.connect import Hubs
from assist_nodes.pipeline.batch import Batch
from assist_nodes.pipeline.host_clock import HostClock
from assist_nodes.pipeline.routes import WORLD
from assist_nodes.ros import topics
from assist_nodes.ros.stage_node import StageNode
from assist_nodes.ros.topic_sensors import TopicSensors

log = logging.getLogger(__name__)

_TICK = 1.0
_SIMULATED_TICK = 0.5
_SOONEST = 0.02
_ZIGBEE_SILENCE = 25 * HOUR  # Zigbee2MQTT's own limit, which it applies only if asked to


class SensingNode(StageNode):
    """Hears the hubs, `readings`, `answers`, `delivery_reports` and the sensors' own topics.

    In lockstep it hears only the world's stream, which then gives the time too.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__("sensing", **options)
        self._runner = self.group.runners["sensing"]
        self._hubs: Hubs | None = None
        self._home: Home | None = None
        self._started = False
        self._ticker: Any = None
        self._deadline = NEVER  # the dialogue node's next
        self._stepped = time.monotonic()
        patience = self.setting(
            "wait_for_clock", 600.0, "Seconds after boot to wait for the clock to be set."
        )
        self._host_clock = HostClock(not_before=self._runner.time, patience=patience)
        self._topic_sensors = TopicSensors(self, self.take)

    def plan(self) -> CarePlan:
        plan = super().plan()
        return plan if self.rehearsal else _expecting_reports(plan)

    def start(self) -> None:
        super().start()
        if self.lockstep:
            self.follow(WORLD)
            return
        for kind, topic in topics.INPUTS.items():
            self.listen(kind, topic, self._receive)
        self.take([PlanChanged(0.0)])  # it may have been edited while this node was down
        self._connect()
        self._ticker = self.every(_SIMULATED_TICK if self.rehearsal else _TICK, self._tick)
        self.every(1.0, self._poll)

    def hear(self, batch: Batch) -> None:
        super().hear(batch)
        self._deadline = batch.next_wake
        self._tick_in_time()

    def take(self, inputs: Sequence[Event] = ()) -> None:
        now, events = self._now()
        if now:
            events += [replace(event, time=now) for event in inputs]
            self._stepped = time.monotonic()
            self.publish(self.group.feed("sensing", now, events))

    def problems(self) -> dict[str, str]:
        hubs = self._hubs.status() if self._hubs else {}
        unset = not self.rehearsal and not self._host_clock.trusted
        return {
            **super().problems(),
            **{hub: "" if up else f"{hub} cannot be reached." for hub, up in hubs.items()},
            "care plan": self.live_plan.problem,
            "clock": "The clock is not set, so doses and reminders are on hold." * unset,
        }

    def destroy_node(self) -> None:
        if self._hubs:
            self._hubs.stop()
        super().destroy_node()

    def _now(self) -> tuple[float, list[Event]]:
        """The time, and what must be said about it first. A simulation's is 0 until it starts."""
        if self.rehearsal:
            now, change = self.get_clock().now().nanoseconds / 1e9, None
        else:
            now, change = self._host_clock.read()
        events: list[Event] = []
        if now and not self._started:
            self._started, start = True, change.time if change else now
            trusted = self.rehearsal or (self._host_clock.trusted and not change)
            doubt = ClockChange(start, to=start, trusted=trusted)
            events += [Started(start), doubt] if self._runner.time else [doubt, Started(start)]
        if change:
            log.warning("the clock was set by %+.0f s", change.to - change.time)
            events += [change, Started(now)] if change.to > change.time else [change]
        return now, events

    def _tick_in_time(self) -> None:
        """Time moves on once a second, and just after a deadline that comes sooner."""
        if self._ticker and not self.rehearsal:
            now = self._runner.time + time.monotonic() - self._stepped
            due = min(self._deadline, self._runner.next_wake)
            wait = max(due - now, 0.0) + _SOONEST
            if due >= self._runner.time and wait < self._ticker.time_until_next_call() / 1e9:
                self._ticker.timer_period_ns = int(wait * 1e9)
                self._ticker.reset()

    def _tick(self) -> None:
        if not self.rehearsal:
            self._ticker.timer_period_ns = int(_TICK * 1e9)
            self._ticker.reset()
        self.take()
        self._tick_in_time()

    def _receive(self, event: Event) -> None:
        if isinstance(event, Reading):
            self._topic_sensors.read(event)
        else:
            self.take([event])

    def _poll(self) -> None:
        self._topic_sensors.poll()
        if self.live_plan.poll():
            log.info("the edited care plan is in force")
            self.take([PlanChanged(0.0)])
            self._connect()

    def _connect(self) -> None:
        home = self.live_plan.plan.home
        if not self.rehearsal:
            self.live_plan.keep_copy()
        if home == self._home:
            return
        self._home = home
        self._topic_sensors.use(home)
        if self._hubs:
            self._hubs.stop()
        if not self.rehearsal:
            self._hubs = Hubs(home, self._from_hub, log.warning)
            self._hubs.start(self._runner.stage.state.active)

    def _from_hub(self, event: Event) -> None:
        self.soon(lambda: self.take([event]))


def _expecting_reports(plan: CarePlan) -> CarePlan:
    """A working Zigbee device reports daily. A log holds only changes, so replay cannot tell."""
    if not plan.home.mqtt:
        return plan
    sensors = {
        name: sensor.model_copy(update={"silent_after": sensor.silent_after or _ZIGBEE_SILENCE})
        for name, sensor in plan.home.sensors.items()
        if sensor.mqtt.startswith(f"{plan.home.mqtt.base_topic}/")
    }
    home = plan.home.model_copy(update={"sensors": plan.home.sensors | sensors})
    return plan.model_copy(update={"home": home})
