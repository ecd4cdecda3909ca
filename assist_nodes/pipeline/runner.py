"""Runs one stage: hands it events in time order, wakes it, and numbers and journals its output."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import DAY, Event
from assist_nodes.events.decisions import Decision
from assist_nodes.events.home import Downtime
from assist_nodes.events.inputs import Started
from assist_nodes.events.registry import json_form
from assist_nodes.events.system import ClockChange, PlanChanged
from assist_nodes.journal.writer import Checkpoint, Journal
from assist_nodes.pipeline.batch import Batch, Cursor
from assist_nodes.pipeline.routes import RESULTS, ROUTES, WORLD, passed_on
from assist_nodes.pipeline.stages import stage_class

# Batches without events are not journalled, so a restart skips every number they may have had.
_SKIPPED_AT_RESTART = 1_000_000
_CHECKPOINT_EVERY = 10.0
_COPIES_KEPT = 7 * DAY
_MOST_WAKES_AT_ONE_TIME = 10_000


class Runner:
    def __init__(
        self,
        name: str,
        plan: Callable[[], CarePlan],
        journal: Journal | None,
        *,
        least_seq: int = 0,
    ) -> None:
        self.name = name
        self.journal = journal
        self._plan = plan
        self.sources = ROUTES[name]
        self.clock_source = next(iter(self.sources))
        self._passed_on = passed_on(name)
        kind = stage_class(name)
        saved = (journal and journal.load()) or Checkpoint(0, 0, 0.0, {}, "")
        if saved.state:
            self.stage = kind(plan(), json_form(kind.state_type).validate_json(saved.state))
        else:
            self.stage = kind(plan(), kind.state_type())
        self.time, self.cursors = saved.time, saved.cursors
        self.next_wake = max(self.stage.next_wake(), self.time)
        self._seq = max(saved.seq + _SKIPPED_AT_RESTART, least_seq)
        self._previous = saved.previous
        self._heard = self._places()
        self._said: list[Event] = []
        self._unsaved = True
        self._saved_time = self.time
        self._flushed = self._previous
        self._decided = False  # care's decisions are acted on, so they must outlive a power cut

    def hear(self, batch: Batch) -> Batch | None:
        """Take the next batch of a source. Return this stage's own, unless nothing has changed."""
        self.cursors[batch.source] = batch.seq
        gives_time = batch.source == self.clock_source
        if not batch.events:
            return self.feed(batch.time) if gives_time and batch.time > self.time else None
        self._heard = self._places()
        wanted = self.sources[batch.source]
        events = [event for event in batch.events if type(event) in wanted]
        if gives_time:
            return self.feed(batch.time, events)
        return self.feed(self.time, [replace(event, time=self.time) for event in events])

    def feed(self, time: float, events: Iterable[Event] = ()) -> Batch:
        """Take events that come by no stream, and move on to `time`."""
        for event in events:
            if isinstance(event, Started) and self.time:
                self._handle(Downtime(self.time, until=event.time))
            self._handle(event)
        self._advance(time)
        self._seq += 1
        said, previous = tuple(self._said), self._previous
        if said:
            self._said.clear()
            self._previous = self._seq
            if self.journal:
                self.journal.add(self._seq, previous, self.time, said)
                self._decided |= self.name == "care" and Decision in map(type, said)
        return Batch(self.name, self._seq, previous, self.time, said, self.next_wake, self._heard)

    def commit(self, *, always: bool = False) -> None:
        """To be called before a batch leaves the process."""
        due = always or self._unsaved or self.time - self._saved_time >= _CHECKPOINT_EVERY
        if self.journal and due:
            state = json_form(self.stage.state_type).dump_json(self.stage.state).decode()
            mark = Checkpoint(self._seq, self._previous, self.time, self.cursors, state)
            self.journal.commit(mark, durable=self._decided)
            self._unsaved, self._saved_time, self._decided = False, self.time, False

    def flush(self) -> None:
        """Make what sensing has said outlive a power cut. Its listeners need not wait for that."""
        if self.journal and self.clock_source == WORLD and self._flushed != self._previous:
            self.journal.flush()
            self._flushed = self._previous

    def trim(self) -> None:
        """History is kept as long as the plan says. A copy only has to outlast a listener's nap."""
        if self.journal:
            own = RESULTS[self.name] | (self._passed_on if self.clock_source == WORLD else set())
            self.journal.trim(self.time - self.stage.plan.history.keep, kinds=own)
            self.journal.trim(self.time - _COPIES_KEPT, kinds=self._passed_on - own)

    def _places(self) -> tuple[Cursor, ...]:
        return tuple([Cursor(*place) for place in self.cursors.items()])

    def _handle(self, event: Event) -> None:
        self._advance(event.time)
        if event.time < self.time:
            event = replace(event, time=self.time)
        if type(event) in self._passed_on:
            self._said.append(event)
        if isinstance(event, PlanChanged):
            self.stage = self.stage.replanned(self._plan(), self.time)
        self._collect(self.stage.handle(event))
        if isinstance(event, ClockChange) and event.to < self.time:
            self.time = event.to
            self.stage = self.stage.rewound()
            self._collect(())

    def _advance(self, to: float) -> None:
        repeats = 0
        while self.next_wake < to:
            repeats = repeats + 1 if self.next_wake <= self.time else 0
            if repeats > _MOST_WAKES_AT_ONE_TIME:
                raise RuntimeError(f"{self.name} never gets past its deadline at {self.next_wake}")
            self.time = self.next_wake
            self._collect(self.stage.wake(self.time))
        self.time = max(self.time, to)

    def _collect(self, events: Iterable[Event]) -> None:
        self._said.extend(events)
        # An overdue deadline is due now, and so still comes after every event of this instant.
        self.next_wake = max(self.stage.next_wake(), self.time)
        self._unsaved = True
