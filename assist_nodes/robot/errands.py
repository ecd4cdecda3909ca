"""The robot's errands: carries out what the errand, room and cell levels choose."""

from random import Random
from zoneinfo import ZoneInfo

from assist_nodes.careplan.model import Home
from assist_nodes.careplan.schedule import Calendar
from assist_nodes.events.base import MINUTE, NEVER, Event
from assist_nodes.events.prompts import Delivery, Outcome, Recall, Voice
from assist_nodes.events.talk import Move, MoveRequest
from assist_nodes.events.tasks import Whereabouts
from assist_nodes.robot import battery, troubles
from assist_nodes.robot.approach import Approach
from assist_nodes.robot.cell_level import Look, drive
from assist_nodes.robot.driver import Driver
from assist_nodes.robot.errand_level import Errand, ErrandLevel, Speak
from assist_nodes.robot.geometry import Point
from assist_nodes.robot.grid import Grid
from assist_nodes.robot.homing import Homing
from assist_nodes.robot.inbox import Inbox
from assist_nodes.robot.layout import Layout
from assist_nodes.robot.leading import Lead
from assist_nodes.robot.lookouts import Lookouts
from assist_nodes.robot.motion import MotionReporter
from assist_nodes.robot.navigator import Navigator, Progress
from assist_nodes.robot.offer import offer
from assist_nodes.robot.scene import Contact, Scene
from assist_nodes.robot.search import Search
from assist_nodes.robot.speaking import MaySay, Say, say_if_wanted, seconds_to_say
from assist_nodes.robot.summons import Summons
from assist_nodes.solvers.abstract_mdp import Hierarchy

SIGHT = 4.0  # metres
LOOK_EVERY = 1.0  # seconds
LONGEST_SEARCH = 6 * MINUTE
LINGER = (
    30.0  # seconds after speaking, for an answer, and so that the sensors can see the person go
)
_GLIMPSE_LASTS = 4.0  # seconds for which the robot makes for where it last saw the person
_TOLERANCE, _BUDGET = 0.5, 2000  # seconds of expected cost, and backups, for each choice


class Errands:
    """Knows the robot only as a `Navigator`, a sighting of the person and a way to speak.

    `grid` is the plain map, and `sight` how far off the robot can make out a person, all round.
    With the person's time `zone`, a robot that is kept from its dock does not try again by night.
    """

    def __init__(
        self,
        navigator: Navigator,
        home: Home,
        grid: Grid,
        say: Say,
        *,
        sight: float = SIGHT,
        zone: ZoneInfo | None = None,
    ) -> None:
        self.next_step = NEVER
        self.layout = layout = Layout(home, grid)
        self._navigator, self._home, self._say, self._zone = navigator, home, say, zone
        self._lookouts = {room: Lookouts(layout, room, sight) for room in layout.rooms}
        self._driver, self._inbox, self._motion = Driver(navigator), Inbox(), MotionReporter(layout)
        self._plans = Hierarchy(ErrandLevel(), Random(0), tolerance=_TOLERANCE, budget=_BUDGET)
        self._whereabouts = Whereabouts(0.0, "", 1.0)
        self._search = Search(layout, self._lookouts, layout.dock)
        self._search_for, self._search_until = "", NEVER
        self._approach = Approach(layout, self._driver)
        self._lead: Lead | None = None
        self._homing: Homing | None = None
        self._summons: Summons | None = None
        self._glimpse: tuple[float, Point] = -NEVER, layout.dock
        self._speaking_until = -NEVER

    def hear(self, event: Event) -> None:
        """Take in a Delivery, a Recall, a MoveRequest or Whereabouts. Anything else is ignored."""
        match event:
            case Delivery(voice=Voice.ROBOT):
                self._inbox.add(event)
                self.next_step = min(self.next_step, event.time)
                if event.lead_to and self._lead and self._lead.delivery.episode == event.episode:
                    self._lead = None
            case Recall() if self._inbox.forget(event.id):
                self.next_step = min(self.next_step, event.time)
            case Recall() if self._lead and self._lead.delivery.id == event.id:
                self._lead = None
            case MoveRequest():
                self._summons = Summons(event, self.layout, self._driver)
                self.next_step = min(self.next_step, event.time)
                if event.move is Move.AWAY:
                    self._lead, self._homing, self._speaking_until = None, None, -NEVER
            case Whereabouts():
                self._whereabouts = event
                if not ((first := self._inbox.foremost) and first.urgent):
                    self._search.believe(event)

    def step(self, now: float, person: Point | None, may_say: MaySay) -> list[Event]:
        """Call at `next_step` or soon after, with where the person is seen, if anywhere.

        Returns each DeliveryReport and RobotMotion, to be published before the wheels turn.
        """
        inbox, driver = self._inbox, self._driver
        for delivery in list(inbox.unanswered.values()):
            inbox.report([delivery.id], *self._answer(delivery, now, person))
        inbox.report([d.id for d in inbox.accepted.values() if d.deadline <= now], Outcome.DROPPED)
        way_home = drive(self.layout, driver.here, self.layout.dock)
        if not battery.covers(self._navigator.battery, way_home):
            inbox.report(inbox.accepted, Outcome.FAILED, troubles.LOW_BATTERY)
            self._lead = None
            self._summons = self._summons if self._summons and self._summons.away else None
        self.next_step = now + LOOK_EVERY
        if self._summons and not self._summons.step(now, busy=bool(inbox.accepted or self._lead)):
            self._summons = None
        if now >= self._speaking_until and not self._summons:
            self._act(now, person, may_say)
        return [*self._motion.report(now, driver.here, moving=driver.moving), *inbox.collect(now)]

    def _answer(self, delivery: Delivery, now: float, person: Point | None) -> tuple[Outcome, str]:
        if now >= delivery.deadline:
            return Outcome.DROPPED, ""
        seconds = delivery.deadline - max(now, self._speaking_until)
        return offer(self._navigator, self._new_search(delivery), delivery.room, person, seconds)

    def _act(self, now: float, person: Point | None, may_say: MaySay) -> None:
        scene = self._observe(now, person)
        action = self._plans.act(scene)
        if action is not Errand.GO_HOME:
            self._homing = None
        match action:
            case Look():
                self._look(action)
            case Errand.APPROACH if not self._approach.step(self._glimpse[1]):
                room = self.layout.room_at(self._glimpse[1])
                self._give_up(Outcome.FAILED, troubles.no_way_to_person(room))
            case Speak():
                self._speak(next(d for d in scene.waiting if Speak.of(d) == action), now, may_say)
            case Errand.LEAD if self._lead and not self._lead.step(now, person):
                led, blocked, self._lead = self._lead.delivery, self._lead.blocked, None
                self._inbox.report(
                    [led.id] * blocked, Outcome.FAILED, troubles.no_way([led.lead_to])
                )
            case Errand.GO_HOME if now < self._speaking_until + LINGER and not self._driver.moving:
                self.next_step = self._speaking_until + LINGER
            case Errand.GO_HOME:
                self._go_home(now)
            case None if scene.waiting:
                shut = self._search.shut_rooms()
                self._give_up(Outcome.FAILED if shut else Outcome.NOT_FOUND, troubles.no_way(shut))
            case None:
                self.next_step = NEVER

    def _observe(self, now: float, person: Point | None) -> Scene:
        here, contact = self._driver.here, Contact.UNSEEN
        if now >= self._search_until:
            self._give_up(Outcome.NOT_FOUND)
        if first := self._inbox.foremost:
            if first.id != self._search_for:
                self._search, self._search_for = self._new_search(first), first.id
                self._search_until = now + LONGEST_SEARCH
                self._approach = Approach(self.layout, self._driver)
            self._search.look(here)
            if person:
                self._glimpse = now, person
                self._search.glimpse(person, here)
            if now < self._glimpse[0] + _GLIMPSE_LASTS:
                beside = person and self._approach.is_beside(person)
                contact = Contact.BESIDE if beside else Contact.SEEN
        waiting = tuple(self._inbox.accepted.values())
        return Scene(waiting, contact, self._lead is not None, self._driver.home, self._search)

    def _new_search(self, delivery: Delivery) -> Search:
        search = Search(self.layout, self._lookouts, self._driver.here)
        search.believe(self._whereabouts)
        search.expect(delivery)
        return search

    def _look(self, look: Look) -> None:
        progress = self._driver.head_for(look.lookout)
        if progress is Progress.STOPPED:
            self._search.reached(*look)
        elif progress is Progress.FAILED:
            self._search.missed(*look, self._driver.here)
            self._driver.halt()

    def _speak(self, delivery: Delivery, now: float, may_say: MaySay) -> None:
        self._driver.halt()
        outcome = say_if_wanted(delivery, now, may_say, self._say).outcome
        self._inbox.report([delivery.id], outcome)
        if outcome is Outcome.SPOKEN:
            self.next_step = self._speaking_until = now + seconds_to_say(delivery.text)
            if delivery.lead_to:
                self._lead = Lead(self.layout, self._driver, delivery, self._speaking_until)

    def _give_up(self, outcome: Outcome, why: str = "") -> None:
        """Only on what the search was for, since another delivery may name a better room."""
        self._inbox.report({self._search_for} & self._inbox.accepted.keys(), outcome, why)
        self._search_for, self._search_until = "", NEVER

    def _go_home(self, now: float) -> None:
        homing = self._homing = self._homing or Homing(self.layout, self._driver, self._by_day)
        failures = homing.failures
        homing.step(now)
        if failures == 1 and homing.failures == 2:
            room = self.layout.room_at(self._driver.here)
            self._inbox.report([""], Outcome.FAILED, troubles.no_way_home(room))
        if not self._driver.moving:
            self.next_step = max(self.next_step, homing.again_at)

    def _by_day(self, moment: float) -> float:
        if not (self._zone and self._home.robot):
            return moment
        start, end = next(Calendar(self._zone).spans(self._home.robot.night, after=moment))
        return end if start <= moment else moment
