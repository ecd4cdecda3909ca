"""The loop of a simulation, with the pages on it."""

import time
from collections.abc import Sequence
from pathlib import Path

from assist_nodes.events.base import Event
from assist_nodes.events.system import PlanChanged
from assist_nodes.pipeline.batch import Batch
from assist_nodes.pipeline.inbox import Inbox
from assist_nodes.pipeline.live_plan import LivePlan
from assist_nodes.pipeline.loop import Loop
from assist_nodes.web.desk import Desk


class ServedLoop(Loop):
    """It answers the pages, and follows their edits of the plan, whenever it is told to `wait`."""

    def __init__(self, plan_file: Path, folder: Path) -> None:
        self._live_plan, self._inbox = LivePlan(plan_file), Inbox()
        super().__init__(self._live_plan.plan, folder)
        care = self._group.runners["care"]
        self.desk = Desk(care, folder, plan_file, self._inbox.put, self._tell_care, simulated=True)

    def wait(self, seconds: float) -> None:
        if self._live_plan.poll():
            self.plan = self._live_plan.plan
            self.feed("sensing", self.time, [PlanChanged(self.time)])
        self._group.commit()
        until = time.monotonic() + seconds
        self._inbox.work_off()
        while (left := until - time.monotonic()) > 0:
            self._inbox.work_off(left)

    def feed(self, stage: str, now: float, events: Sequence[Event]) -> list[Batch]:
        batches = super().feed(stage, now, events)
        self.desk.hear(batches)
        return batches

    def _tell_care(self, events: Sequence[Event]) -> None:
        self.feed("care", self.time, events)
        self._group.commit()
