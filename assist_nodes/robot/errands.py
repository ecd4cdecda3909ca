"""Takes each delivery to the person, alerts first, and then goes home."""

from collections.abc import Mapping

from assist_nodes.events.base import MINUTE, NEVER
from assist_nodes.events.decisions import Concern
from assist_nodes.events.prompts import Delivery, DeliveryReport, Outcome
from assist_nodes.robot.geometry import Point
from assist_nodes.robot.navigator import Navigator, Progress
from assist_nodes.robot.search import Finding, Search
from assist_nodes.robot.speaking import MaySay, Say, say_if_wanted

LOOK_EVERY = 2.0  # seconds
DOCK_AGAIN_AFTER = 2 * MINUTE
_WORDS_A_SECOND = 2.5
_GIVING_UP = {Finding.NOBODY: Outcome.NOT_FOUND, Finding.BLOCKED: Outcome.FAILED}


class Errands:
    """Knows the robot only as a `Navigator`, a sighting of the person and a way to speak."""

    def __init__(self, navigator: Navigator, rooms: Mapping[str, Point], say: Say) -> None:
        self.next_step = NEVER
        self._navigator = navigator
        self._rooms = rooms
        self._say = say
        self._waiting: dict[str, Delivery] = {}
        self._search: tuple[Delivery, Search] | None = None
        self._speaking_until = -NEVER
        self._homeward = False

    def add(self, delivery: Delivery) -> None:
        self._waiting[delivery.id] = delivery
        self._step_soon(delivery.time)

    def recall(self, delivery_id: str, now: float) -> None:
        """Whoever recalls a delivery knows its fate, so it gets no report."""
        if self._waiting.pop(delivery_id, None):
            self._step_soon(now)

    def step(self, now: float, person: Point | None, may_say: MaySay) -> list[DeliveryReport]:
        """Call at `next_step`, with where the person is seen, if anywhere."""
        self.next_step = now + LOOK_EVERY
        expired = [each.id for each in self._waiting.values() if each.expires <= now]
        reports = [
            DeliveryReport(now, self._waiting.pop(id_).id, Outcome.DROPPED) for id_ in expired
        ]
        if not self._waiting:
            self._go_home(now)
        elif report := self._deliver(now, person, may_say):
            del self._waiting[report.id]
            self._search = None
            reports.append(report)
        return reports

    def _step_soon(self, now: float) -> None:
        self.next_step = min(self.next_step, max(now, self._speaking_until))

    def _deliver(self, now: float, person: Point | None, may_say: MaySay) -> DeliveryReport | None:
        self._homeward = False
        delivery = min(self._waiting.values(), key=lambda each: each.concern != Concern.ALERT)
        if self._search is None or self._search[0] != delivery:
            self._search = delivery, Search(self._navigator, self._rooms, delivery.room)
        finding = self._search[1].step(person)
        if finding is Finding.LOOKING:
            return None
        if finding in _GIVING_UP:
            return DeliveryReport(now, delivery.id, _GIVING_UP[finding])
        report = say_if_wanted(delivery, now, may_say, self._say)
        if report.outcome is Outcome.SPOKEN:
            self.next_step = now + len(delivery.text.split()) / _WORDS_A_SECOND
            self._speaking_until = self.next_step
        return report

    def _go_home(self, now: float) -> None:
        self._search = None
        if not self._homeward:
            self._homeward = True
            self._navigator.dock()
        elif self._navigator.progress is Progress.FAILED:
            self._homeward, self.next_step = False, now + DOCK_AGAIN_AFTER
        elif self._navigator.progress is Progress.STOPPED:
            self.next_step = NEVER
