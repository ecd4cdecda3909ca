"""The robot's deliveries, from their arrival to its last word on each."""

from collections import deque
from collections.abc import Iterable

from assist_nodes.events.prompts import Delivery, DeliveryReport, Outcome

_REMEMBERED = 100


class Inbox:
    def __init__(self) -> None:
        self.unanswered: dict[str, Delivery] = {}
        self.accepted: dict[str, Delivery] = {}
        self._reports: list[DeliveryReport] = []
        self._spoken: deque[str] = deque(maxlen=_REMEMBERED)

    @property
    def foremost(self) -> Delivery | None:
        return min(self.accepted.values(), key=lambda each: not each.urgent, default=None)

    def add(self, delivery: Delivery) -> None:
        """Dialogue repeats its deliveries after a restart, and may have missed the answer."""
        if delivery.id in self._spoken:
            self._reports.append(DeliveryReport(delivery.time, delivery.id, Outcome.SPOKEN))
        else:
            self.unanswered[delivery.id] = delivery

    def forget(self, delivery_id: str) -> bool:
        new, old = self.unanswered.pop(delivery_id, None), self.accepted.pop(delivery_id, None)
        return bool(new or old)

    def report(self, ids: Iterable[str], outcome: Outcome, why: str = "") -> None:
        for id_ in list(ids):
            if outcome is Outcome.ACCEPTED:
                self.accepted[id_] = self.unanswered.pop(id_)
            else:
                self.forget(id_)
            if outcome is Outcome.SPOKEN:
                self._spoken.append(id_)
            self._reports.append(DeliveryReport(0.0, id_, outcome, why))

    def collect(self, now: float) -> list[DeliveryReport]:
        reports, self._reports = self._reports, []
        return [DeliveryReport(now, each.id, each.outcome, each.why) for each in reports]
