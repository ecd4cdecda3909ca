"""Every stage in one loop, as `assist replay` and `assist simulate` run them."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from pathlib import Path
from typing import cast

from assist_nodes.careplan.model import CarePlan
from assist_nodes.dialogue.stage import DialogueStage
from assist_nodes.events.base import Event
from assist_nodes.pipeline.batch import Batch
from assist_nodes.pipeline.group import StageGroup
from assist_nodes.pipeline.routes import RESULTS, ROUTES

_STEPS_A_COMMIT = 5000


class Loop:
    """With a `folder`, it keeps its journal there and carries on from what it finds."""

    def __init__(
        self, plan: CarePlan, folder: Path | None = None, *, stages: Iterable[str] = ROUTES
    ) -> None:
        self.plan = plan
        self._group = StageGroup(stages, lambda: self.plan, folder)
        self._runners = list(self._group.runners.values())
        self._unreported = self._group.catch_up()
        self._steps = 0

    @property
    def time(self) -> float:
        """How far the stages have got: 0 before the very first start."""
        return self._runners[0].time

    def step(self, now: float, inputs: Sequence[Event]) -> list[Event]:
        self.feed("sensing", now, inputs)
        batches, self._unreported = self._unreported, []
        self._steps += 1
        if self._steps % _STEPS_A_COMMIT == 0:
            self._group.commit()
        return results(batches)

    def feed(self, stage: str, now: float, events: Sequence[Event]) -> list[Batch]:
        """What comes of it is reported with the next step."""
        batches = self._group.feed(stage, now, events)
        self._unreported += batches
        return batches

    def next_wake(self) -> float:
        return min([runner.next_wake for runner in self._runners])

    def may_say(self, delivery_id: str) -> bool:
        dialogue = self._group.runners["dialogue"]
        return cast(DialogueStage, dialogue.stage).may_say(delivery_id, dialogue.time)

    def close(self) -> None:
        self._group.commit(always=True)
        self._group.flush()
        self._group.close()


def results(batches: Sequence[Batch]) -> list[Event]:
    """What the stages made, in time order, without the copies that they passed on."""
    made = [e for batch in batches for e in batch.events if type(e) in RESULTS[batch.source]]
    return sorted(made, key=attrgetter("time"))
