"""The last check before a voice speaks, made without holding its node up."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from elder_assist.srv import ConfirmDelivery

from assist_nodes.events.base import MINUTE
from assist_nodes.events.decisions import Concern
from assist_nodes.events.prompts import Delivery, DeliveryReport, Outcome
from assist_nodes.ros import topics
from assist_nodes.ros.base import AssistNode

SPEECH = topics.Topic("speech", topics.EVENTS)
ANSWER_WITHIN = 2.0  # real seconds; a later yes may no longer be true
_HANDED_OVER_AFTER = 2 * MINUTE  # by then a speaker has been given the prompt


@dataclass(frozen=True, slots=True)
class _Question:
    delivery: Delivery
    answer: Any
    deadline: float


class CheckedVoice:
    """Asks `confirm_delivery`. `speak` returns why it could not, or "" if it did."""

    def __init__(
        self,
        node: AssistNode,
        speak: Callable[[Delivery], str],
        report: Callable[[DeliveryReport], None],
    ) -> None:
        self._speak, self._report = speak, report
        self._confirm = node.create_client(ConfirmDelivery, "confirm_delivery")
        self._asked: dict[str, _Question] = {}

    @property
    def busy(self) -> bool:
        return bool(self._asked)

    def say(self, delivery: Delivery) -> None:
        answer = self._confirm.call_async(ConfirmDelivery.Request(id=delivery.id))
        self._asked[delivery.id] = _Question(delivery, answer, time.monotonic() + ANSWER_WITHIN)

    def recall(self, delivery_id: str) -> None:
        if question := self._asked.pop(delivery_id, None):
            self._confirm.remove_pending_request(question.answer)

    def tick(self, now: float) -> None:
        for question in list(self._asked.values()):
            delivery, late = question.delivery, time.monotonic() > question.deadline
            if question.answer.done():
                wanted = question.answer.result().say and (not late or _safe(delivery, now))
            elif late:
                wanted = _safe(delivery, now)
            else:
                continue
            self.recall(delivery.id)
            self._report(self._end(delivery, now, wanted=wanted and now < delivery.expires))

    def _end(self, delivery: Delivery, now: float, *, wanted: bool) -> DeliveryReport:
        if not wanted:
            return DeliveryReport(now, delivery.id, Outcome.DROPPED)
        why = self._speak(delivery)
        return DeliveryReport(now, delivery.id, Outcome.FAILED if why else Outcome.SPOKEN, why)


def _safe(delivery: Delivery, now: float) -> bool:
    """Whether it may be said with no word from the base station."""
    fresh_until = min(delivery.deadline, delivery.time + _HANDED_OVER_AFTER)
    return delivery.concern is not Concern.MEDICATION and now < fresh_until
