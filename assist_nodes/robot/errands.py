"""Takes each delivery to the person, alerts first, and then goes home."""

from assist_nodes.careplan.model import Home
from assist_nodes.events.base import MINUTE, NEVER, Event
from assist_nodes.events.decisions import Concern
from assist_nodes.events.prompts import Delivery, DeliveryReport, Outcome, Recall, Voice
from assist_nodes.robot.geometry import Point
from assist_nodes.robot.grid import Grid
from assist_nodes.robot.navigator import Navigator, Progress
from assist_nodes.robot.search import Finding, Search
from assist_nodes.robot.speaking import MaySay, Say, say_if_wanted

SIGHT = 4.0  # metres
LOOK_EVERY = 2.0  # seconds
DOCK_AGAIN_AFTER = 2 * MINUTE
_WORDS_A_SECOND = 2.5
_GIVING_UP = {Finding.NOBODY: Outcome.NOT_FOUND, Finding.BLOCKED: Outcome.FAILED}


class Errands:
    """Knows the robot only as a `Navigator`, a sighting of the person and a way to speak.

    `grid` is the plain map, and `sight` how far off the robot can make out a person, all round.
    """

    def __init__(
        self, navigator: Navigator, home: Home, grid: Grid, say: Say, *, sight: float = SIGHT
    ) -> None:
        self.next_step = NEVER
        self._navigator = navigator
        self._rooms = {name: room.at for name, room in home.rooms.items() if room.at}
        self._say = say
        self._waiting: dict[str, Delivery] = {}
        self._search: tuple[Delivery, Search] | None = None
        self._speaking_until = -NEVER
        self._homeward = False

    def hear(self, event: Event) -> None:
        """Take in a Delivery, a Recall or Whereabouts. Anything else is ignored."""
        match event:
            case Delivery(voice=Voice.ROBOT):
                self._waiting[event.id] = event
                self._step_soon(event.time)
            case Recall() if self._waiting.pop(event.id, None):
                self._step_soon(event.time)

    def step(self, now: float, person: Point | None, may_say: MaySay) -> list[Event]:
        """Call at `next_step` or soon after, with where the person is seen, if anywhere.

        Returns each DeliveryReport and RobotMotion, to be published before the wheels turn.
        """
        self.next_step = now + LOOK_EVERY
        expired = [each.id for each in self._waiting.values() if each.expires <= now]
        reports: list[Event] = [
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
