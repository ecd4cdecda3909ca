"""A node that carries some stages: the recognition and diagnosis nodes as they are."""

import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import HOUR, Event
from assist_nodes.journal.folder import Use, claim, default_folder
from assist_nodes.journal.reader import last_of
from assist_nodes.pipeline.batch import Batch
from assist_nodes.pipeline.group import StageGroup
from assist_nodes.pipeline.live_plan import LivePlan
from assist_nodes.pipeline.loop import results
from assist_nodes.pipeline.routes import NODES, RESULTS, ROUTES, WORLD
from assist_nodes.ros import topics
from assist_nodes.ros.base import AssistNode
from assist_nodes.ros.convert import message_type, to_message


class StageNode(AssistNode):
    """Subscribes to the stream of each source, and publishes each stage's stream and results."""

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, **options)
        self.live_plan = LivePlan(self.plan_file())
        self.lockstep = self.rehearsal and self.setting(
            "lockstep", False, "With use_sim_time: a simulator steps the nodes, and waits for them."
        )
        self.folder = self._state_folder()
        # Numbers start from the clock, so that they still rise if the journal could not be written.
        self.group = StageGroup(
            NODES[name], self.plan, self.folder, least_seq=time.time_ns() // 1000
        )
        self._streams = {
            stage: self.create_publisher(message_type(Batch), self.stream(stage), topics.STREAM)
            for stage in self.group.runners
        }
        elsewhere = [sources for stage, sources in ROUTES.items() if stage not in NODES[name]]
        self._awaited = {"planning", *(next(iter(sources)) for sources in elsewhere)}
        self._wakes: dict[str, float] = {}
        self._outputs = {
            kind: self.create_publisher(message_type(kind), *topic)
            for kind, topic in topics.OUTPUTS.items()
            if any(kind in RESULTS[stage] for stage in self.group.runners)
        }

    def plan(self) -> CarePlan:
        return self.live_plan.current()

    def start(self) -> None:
        """Catch up from the journals, tell the listeners how far it is, and follow the streams."""
        for stage, runner in self.group.runners.items():
            latched = [k for k in RESULTS[stage] & topics.OUTPUTS.keys() if _is_latched(k)]
            self.show(filter(None, [last_of(self.folder, stage, kind) for kind in latched]))
            self.publish(self.group.feed(stage, runner.time))
            runner.trim()
            self.every(HOUR, runner.trim)
        self.publish(self.group.catch_up())
        for source in self.group.listeners.keys() - self.group.runners.keys() - {WORLD}:
            self.follow(source)

    def stream(self, source: str) -> str:
        return topics.stream(source, rehearsal=self.rehearsal)

    def follow(self, source: str) -> None:
        self.listen(Batch, topics.Topic(self.stream(source), topics.STREAM), self.hear)

    def hear(self, batch: Batch) -> None:
        self.publish(self.group.hear(batch))

    def publish(self, batches: Sequence[Batch]) -> None:
        """What the next stage waits for goes first, and the wait for the disk comes last."""
        self.group.commit()
        for batch in batches:
            if batch.source in self._awaited:
                self._streams[batch.source].publish(to_message(batch))
        self.show(results(batches))
        for batch in batches:
            if batch.source not in self._awaited and self._is_news(batch):
                self._streams[batch.source].publish(to_message(batch))
        self.group.flush()

    def show(self, events: Iterable[Event]) -> None:
        for event in events:
            if publisher := self._outputs.get(type(event)):
                publisher.publish(to_message(event))

    def problems(self) -> dict[str, str]:
        journals = [runner.journal for runner in self.group.runners.values() if runner.journal]
        faults = [f"{j.path.name} cannot be written: {j.fault}" for j in journals if j.fault]
        stages = {name: runner.stage.problem for name, runner in self.group.runners.items()}
        return {"journal": "; ".join(faults), **stages}

    def destroy_node(self) -> None:
        self.group.close()
        super().destroy_node()

    def _is_news(self, batch: Batch) -> bool:
        """A batch that gives no other node its time need not go out just to tell the time."""
        wake, self._wakes[batch.source] = self._wakes.get(batch.source), batch.next_wake
        feeds_back = batch.source in ROUTES["sensing"]
        if self.rehearsal or not feeds_back:
            return self.rehearsal or self._streams[batch.source].get_subscription_count() > 0
        return bool(batch.events) or wake != batch.next_wake

    def _state_folder(self) -> Path:
        given = self.setting("state_dir", "", "Folder of the journal. Empty means the default.")
        use = Use.REHEARSAL if self.rehearsal else Use.LIVE
        default = default_folder(self.get_namespace() + "/rehearsal" * self.rehearsal)
        return claim(Path(given).expanduser() if given else default, use)


def _is_latched(kind: type[Event]) -> bool:
    return topics.OUTPUTS[kind].qos is topics.STATE
