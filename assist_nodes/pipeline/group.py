"""Some stages in one process. Each hears every batch of its sources once, and in order."""

import logging
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import Event
from assist_nodes.events.home import Watch
from assist_nodes.journal.reader import batches_after
from assist_nodes.journal.writer import Journal
from assist_nodes.pipeline.batch import Batch
from assist_nodes.pipeline.routes import WORLD
from assist_nodes.pipeline.runner import Runner

log = logging.getLogger(__name__)


class StageGroup:
    """Its methods return the batches that its stages made, to be published after `commit`."""

    def __init__(
        self,
        names: Iterable[str],
        plan: Callable[[], CarePlan],
        folder: Path | None,
        *,
        least_seq: int = 0,
    ) -> None:
        self._folder = folder
        self.runners = {
            name: Runner(name, plan, Journal(folder, name) if folder else None, least_seq=least_seq)
            for name in names
        }
        self.listeners: dict[str, list[Runner]] = {}
        for runner in self.runners.values():
            for source in runner.sources:
                self.listeners.setdefault(source, []).append(runner)
        self._early: dict[str, Batch] = {}

    def hear(self, batch: Batch) -> list[Batch]:
        return self._spread(batch)[1:]

    def feed(self, name: str, time: float, events: Iterable[Event] = ()) -> list[Batch]:
        return self._spread(self.runners[name].feed(time, events))

    def catch_up(self) -> list[Batch]:
        """Hear all that the sources have journalled since their listeners last heard them."""
        made: list[Batch] = []
        for runner in self.runners.values():
            for source in runner.sources:
                for missed in self._journalled(runner, source):
                    made += self.hear(missed)
        return made

    def commit(self, *, always: bool = False) -> None:
        for runner in self.runners.values():
            runner.commit(always=always)

    def flush(self) -> None:
        for runner in self.runners.values():
            runner.flush()

    def close(self) -> None:
        """Drop what is not committed: after an error it may be half done."""
        for runner in self.runners.values():
            if runner.journal:
                runner.journal.close()

    def _spread(self, first: Batch) -> list[Batch]:
        batches = [first]
        for batch in batches:  # it grows as it is walked, so that upstream goes first
            for runner in self.listeners.get(batch.source, ()):
                in_order = batch.previous <= runner.cursors.get(batch.source, 0) < batch.seq
                timely = batch.source == runner.clock_source or batch.time <= runner.time
                if not (in_order and timely) or self._early:
                    batches += filter(None, self._offer(runner, batch))
                elif made := runner.hear(batch):
                    batches.append(made)
        return batches

    def _offer(self, runner: Runner, batch: Batch) -> Iterator[Batch | None]:
        if batch.seq <= runner.cursors.get(batch.source, 0):
            return
        if batch.source == runner.clock_source:
            yield from self._deliver(runner, batch)
            if early := self._early.pop(runner.name, None):
                yield from self._deliver(runner, early)
        elif batch.time > runner.time:
            # It overtook the batch that tells its time. One that it displaces is in the journal.
            self._early[runner.name] = max(
                batch, self._early.get(runner.name, batch), key=lambda one: one.seq
            )
        else:
            yield from self._deliver(runner, batch)

    def _deliver(self, runner: Runner, batch: Batch) -> Iterator[Batch | None]:
        if batch.previous > runner.cursors.get(batch.source, 0):
            for missed in self._journalled(runner, batch.source):
                if missed.seq >= batch.seq:
                    break
                yield from self._hear(runner, missed)
        yield from self._hear(runner, batch)

    def _hear(self, runner: Runner, batch: Batch) -> Iterator[Batch | None]:
        cursor = runner.cursors.get(batch.source, 0)
        if batch.previous > cursor and Watch in runner.sources[batch.source]:
            log.warning("%s missed events that %s did not journal", runner.name, batch.source)
            unseen = [Watch(runner.time, watching=False)] if runner.time else []
            resumed = batch.events[0].time if batch.events else batch.time
            yield runner.feed(resumed, [*unseen, Watch(resumed, watching=True)])
        if batch.seq > cursor:
            yield runner.hear(batch)

    def _journalled(self, runner: Runner, source: str) -> Iterator[Batch]:
        if self._folder and source != WORLD:
            cursor = runner.cursors.get(source, 0)
            for seq, previous, time, events in batches_after(self._folder, source, cursor):
                yield Batch(source, seq, previous, time, tuple(events))
