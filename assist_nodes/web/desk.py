"""The page's way to the running care and dialogue stages, under ROS or in a loop."""

import logging
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, cast

from assist_nodes.care.stage import CareStage
from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import Event
from assist_nodes.events.inputs import Acknowledgement
from assist_nodes.pipeline.batch import Batch
from assist_nodes.pipeline.runner import Runner
from assist_nodes.web.caption import Caption
from assist_nodes.web.status import Status, read_status

ResultT = TypeVar("ResultT")

_ANSWER_WITHIN = 3.0


@dataclass
class Desk:
    """`status`, `tell` and `acknowledge` are for the page's threads, and may raise TimeoutError."""

    care: Runner
    folder: Path
    plan_file: Path | None  # None if the page may not edit the plan
    soon: Callable[[Callable[[], Any]], Future[Any]]  # runs something on the stages' thread
    tell_care: Callable[[Sequence[Event]], None]
    simulated: bool = False
    robot_at: tuple[float, float] | None = None
    caption: Caption = field(default_factory=Caption)

    @property
    def plan(self) -> CarePlan:
        return self.care.stage.plan

    @property
    def time(self) -> float:
        return self.care.time

    def hear(self, batches: Iterable[Batch]) -> None:
        for batch in batches:
            self.caption.hear(batch)

    def status(self) -> Status:
        if status := self._ask(self._read):
            return status
        raise TimeoutError

    def tell(self, event: Event) -> None:
        """It returns once care has journalled the event."""
        self._ask(lambda: self.tell_care([event]))

    def acknowledge(self, ack: Acknowledgement) -> bool:
        return self._ask(lambda: self.acknowledge_here(ack))

    def acknowledge_here(self, ack: Acknowledgement) -> bool:
        """For the stages' own thread. It tells whether the acknowledgement counted."""
        if counts := self._rules().counts(ack):
            self.tell_care([ack])
        return counts

    def _read(self) -> Status | None:
        try:
            return read_status(self._rules(), self.time, self.caption)
        except Exception:  # a fault of the page must not bring care down
            logging.getLogger(__name__).exception("the page cannot read care's state")
            return None

    def _ask(self, work: Callable[[], ResultT]) -> ResultT:
        return cast(ResultT, self.soon(work).result(_ANSWER_WITHIN))

    def _rules(self) -> CareStage:
        return cast(CareStage, self.care.stage)
