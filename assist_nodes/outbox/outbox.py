"""The durable outbox. Care's journal holds each call first, so a kill at any moment loses none."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import MINUTE, NEVER, Event
from assist_nodes.outbox.dispatcher import Dispatcher, Job
from assist_nodes.outbox.intake import SOURCE, Intake
from assist_nodes.outbox.lane import Message, Timing
from assist_nodes.pipeline.batch import Batch

log = logging.getLogger(__name__)

_SAVE_EVERY = 10 * MINUTE  # with no message to record: it only shortens the next catching up
_LAST_WAIT = 4.0  # at a stop, for tries under way, so that they are not made again
_USUAL = Timing()


class Outbox:
    """Start it before care makes its first decision. `report` must not block."""

    def __init__(
        self,
        plan: CarePlan,
        folder: Path,
        report: Callable[[Event], None],
        *,
        timing: Timing = _USUAL,
    ) -> None:
        self._folder, self._timing = folder, timing
        self._jobs: SimpleQueue[Job] = SimpleQueue()
        self._dispatcher = Dispatcher(plan, folder, report, self._jobs.put, timing)
        self._store = self._dispatcher.store
        self._thread = threading.Thread(target=self._run, name="outbox", daemon=True)
        self._heard_after: int | None = None
        self._last_heard = -1
        self._save_at = 0.0
        self._stop_at = NEVER
        self._problems: dict[str, str] = {}

    def start(self) -> None:
        self._intake = Intake(self._folder, self._heard_after)
        self._save()
        self._dispatcher.use(self._dispatcher.plan)
        self._thread.start()

    def stop(self) -> None:
        """What is unsent waits in the file for the next start."""
        if self._thread.is_alive():
            self._jobs.put(self._wind_down)
            self._thread.join(2 * _LAST_WAIT)

    def hear(self, batch: Batch) -> None:
        """Take a batch of care's, once it is journalled. It never waits."""
        if batch.source != SOURCE:
            return
        if self._heard_after is None:
            self._heard_after = batch.previous
        if batch.events or batch.previous != self._last_heard:
            self._last_heard = batch.seq if batch.events else batch.previous
            self._jobs.put(lambda: self._take_new(self._intake.hear(batch)))

    def use(self, plan: CarePlan) -> None:
        self._jobs.put(partial(self._dispatcher.use, plan))

    def problems(self) -> dict[str, str]:
        """What is wrong now, by part. A part that works is left out."""
        return dict(self._problems)

    def _run(self) -> None:
        dispatcher = self._dispatcher
        while self._stop_at == NEVER or (dispatcher.busy and time.monotonic() < self._stop_at):
            try:
                self._turn()
            except Exception as error:  # whatever it is, the next call must still go out
                log.exception("the outbox met an error")
                self._problems = {"outbox": f"It met an error ({type(error).__name__})."}
                time.sleep(1.0)
        self._save()
        self._store.close()

    def _turn(self) -> None:
        dispatcher, running = self._dispatcher, self._stop_at == NEVER
        due = min(self._save_at, dispatcher.next_wake()) if running else self._stop_at
        self._problems = dispatcher.problems()
        with suppress(Empty):
            self._jobs.get(timeout=max(0.0, due - time.monotonic()))()
            for _ in range(self._jobs.qsize()):
                self._jobs.get_nowait()()
        # A send is recorded before the next begins, so that a kill repeats at most one a contact.
        if self._store.unsaved or time.monotonic() >= self._save_at:
            self._save()
        if self._stop_at == NEVER:
            dispatcher.wake()
        if self._store.unsaved and not self._store.fault:
            self._save()

    def _take_new(self, messages: Iterable[Message]) -> None:
        """After a full disk, care's journal may gain calls that were sent before they got there."""
        self._dispatcher.take(one for one in messages if not self._store.holds(one))

    def _save(self) -> None:
        store, dispatcher = self._store, self._dispatcher
        if not store.is_open:
            saved, waiting = store.open()
            dispatcher.take(waiting)
            if saved is not None:
                self._take_new(self._intake.resume(saved))
        if self._intake.cursor is not None:
            keep_from = time.time() - dispatcher.plan.history.keep
            store.save(self._intake.cursor, keep_from=keep_from)
        dispatcher.key()
        wait = self._timing.first_retry if store.fault else _SAVE_EVERY
        self._save_at = time.monotonic() + wait

    def _wind_down(self) -> None:
        self._stop_at = time.monotonic() + _LAST_WAIT
