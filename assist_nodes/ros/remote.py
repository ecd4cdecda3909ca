"""The five nodes as a simulator or a log player sees them: an assistant to step."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from elder_assist.srv import ConfirmDelivery
from rclpy.executors import SingleThreadedExecutor
from rosgraph_msgs.msg import Clock

from assist_nodes.events.base import Event
from assist_nodes.pipeline.batch import Batch
from assist_nodes.pipeline.loop import results
from assist_nodes.pipeline.routes import ROUTES, WORLD
from assist_nodes.ros import topics
from assist_nodes.ros.base import AssistNode
from assist_nodes.ros.convert import message_type, to_message, to_time

_RESEND_EVERY = 0.5
_ANSWER_WITHIN = 5.0


class RemoteAssistant:
    """Publishes `/clock` and the world's stream, and moves on only when every stage has settled."""

    def __init__(self, node: AssistNode) -> None:
        self._node = node
        self.executor = SingleThreadedExecutor(context=node.context)
        self.executor.add_node(node)
        self._clock = node.create_publisher(Clock, "/clock", 10)
        name = topics.stream(WORLD, rehearsal=True)
        self._world = node.create_publisher(message_type(Batch), name, topics.STREAM)
        self._confirm = node.create_client(ConfirmDelivery, "confirm_delivery")
        self._latest = {WORLD: Batch(WORLD, time.time_ns() // 1000, 0, 0.0, ())}
        self._heard: list[Batch] = []
        for stage in ROUTES:
            topic = topics.Topic(topics.stream(stage, rehearsal=True), topics.STREAM)
            node.listen(Batch, topic, self._hear)

    @property
    def time(self) -> float:
        """How far the stages have got, once they have all been heard."""
        return max(batch.time for batch in self._latest.values())

    def connect(self) -> None:
        while not self.wait(lambda: not self._silent() and self._confirm.service_is_ready(), 20.0):
            self._node.get_logger().info(f"waiting for {', '.join(self._silent()) or 'dialogue'}")

    def step(self, now: float, inputs: Sequence[Event]) -> list[Event]:
        last = self._latest[WORLD]
        batch = Batch(WORLD, last.seq + 1, _last_eventful(last), now, tuple(inputs))
        self._latest[WORLD] = batch
        self.send(to_message(batch))
        while not self.wait(self._settled, _RESEND_EVERY):
            self.send(to_message(batch))
        self._clock.publish(Clock(clock=to_time(now)))
        heard, self._heard = self._heard, []
        return results(heard)

    def send(self, message: Any) -> None:
        self._world.publish(message)

    def next_wake(self) -> float:
        return min(batch.next_wake for batch in self._latest.values())

    def may_say(self, delivery_id: str) -> bool:
        answer = self._confirm.call_async(ConfirmDelivery.Request(id=delivery_id))
        if self.wait(answer.done, _ANSWER_WITHIN):
            return bool(answer.result().say)
        self._confirm.remove_pending_request(answer)
        return False

    def wait(self, until: Callable[[], bool], seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not until():
            if (left := deadline - time.monotonic()) <= 0:
                return False
            self.executor.spin_once(timeout_sec=min(left, _RESEND_EVERY))
        return True

    def _hear(self, batch: Batch) -> None:
        if batch.source not in self._latest or batch.seq > self._latest[batch.source].seq:
            self._latest[batch.source] = batch
            self._heard.append(batch)

    def _silent(self) -> list[str]:
        return [stage for stage in ROUTES if stage not in self._latest]

    def _settled(self) -> bool:
        if self._silent():
            return False
        for stage, sources in ROUTES.items():
            latest = self._latest[stage]
            heard = {cursor.source: cursor.seq for cursor in latest.cursors}
            behind = any(heard.get(s, 0) < _last_eventful(self._latest[s]) for s in sources)
            if behind or latest.time < self._latest[WORLD].time:
                return False
        return True


def _last_eventful(batch: Batch) -> int:
    return batch.seq if batch.events else batch.previous
