"""All by which a running home reaches people. A simulation has none of it."""

import logging
from collections.abc import Callable
from pathlib import Path

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import Event
from assist_nodes.events.prompts import Delivery, Voice
from assist_nodes.outbox.heartbeat import Heartbeat
from assist_nodes.outbox.outbox import Outbox
from assist_nodes.outbox.weather import WeatherWatch
from assist_nodes.pipeline.batch import Batch
from assist_nodes.ros.voice import RoomVoice

log = logging.getLogger(__name__)


class Outside:
    """Each part works on threads of its own, and calls back from them."""

    def __init__(
        self,
        plan: CarePlan,
        folder: Path,
        *,
        report: Callable[[Event], None],
        may_say: Callable[[str], bool],
    ) -> None:
        self._plan, self._report, self._may_say = plan, report, may_say
        self._outbox = Outbox(plan, folder, report)
        self.heartbeat = Heartbeat(plan)
        self._voice = RoomVoice(plan.home, may_say, report)
        self.weather = WeatherWatch(report)
        self._outbox.start()

    def hear(self, batch: Batch) -> None:
        if batch.source == "care":
            self._outbox.hear(batch)

    def deliver(self, delivery: Delivery) -> None:
        if delivery.voice is Voice.SPEAKER:
            self._voice.deliver(delivery)

    def use(self, plan: CarePlan) -> None:
        if plan is self._plan:
            return
        self._plan = plan
        self._outbox.use(plan)
        self.heartbeat.use(plan)
        if plan.home != self._voice.home:
            self._voice.close()
            self._voice = RoomVoice(plan.home, self._may_say, self._report)

    def problems(self) -> dict[str, str]:
        parts = self._outbox.problems() | self.heartbeat.problems()
        return parts | {"speakers": self._voice.problem}

    def stop(self) -> None:
        self._voice.close()
        self.heartbeat.stop()
        self._outbox.stop()
