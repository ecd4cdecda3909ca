"""The rest of the resident's day: sleep, the bathroom, television, pills and going out."""

from collections.abc import Callable

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import HOUR, NEVER
from assist_nodes.simulation.hands import Hands
from assist_nodes.simulation.kitchen import Kitchen
from assist_nodes.simulation.person import ASLEEP, SEATED, Script
from assist_nodes.simulation.sensors import TELEVISION
from assist_nodes.simulation.things import Thing
from assist_nodes.simulation.truth import What

_SAME_DOSE = 12 * HOUR  # a rule has one dose a day
_MISLAID = 3 * HOUR  # either side of the dose's time; then somebody puts the box back


class Chores:
    def __init__(self, plan: CarePlan, hands: Hands) -> None:
        self.hands = hands
        self.kitchen = Kitchen(hands)
        self.leaving = False
        self.set_door: Callable[[str, bool], None] = lambda room, shut: None
        self._mislaid: dict[tuple[str, float], str] = {}  # by rule and time: the place
        self._plan, self._person, self._things = plan, hands.person, hands.things
        self._taken: dict[str, float] = {}

    def rest(self, until: float, *, in_bed: bool) -> Script:
        if self._person.now < until:
            self.hands.take_up("" if in_bed else "relaxing")
            yield from self.hands.go_to(self._things.bed if in_bed else self._things.armchair)
            self.hands.take_up("sleeping" if in_bed else "relaxing")
            yield from self._person.stay(until - self._person.now, ASLEEP if in_bed else SEATED)

    def bathroom(self, least: float = 2, most: float = 5, deed: str = "") -> Script:
        self.hands.take_up("bathroom use", deed)
        things = self._things
        its_own = things.toilet.room not in (things.bed.room, things.tv.room, things.door.room)
        yield from self.hands.go_to(things.toilet)
        self.set_door(things.toilet.room, its_own)
        yield from self.hands.spend(things.toilet, least, most)
        self.set_door(things.toilet.room, False)
        self.hands.take_up("")

    def tidy_bedroom(self) -> Script:
        self.hands.take_up("", "tidies the bedroom")
        yield from self.hands.spend(Thing("wardrobe", self._things.bed.room), 12, 18)

    def television(self, least: float, most: float) -> Script:
        self.hands.take_up("relaxing", "watches television")
        yield from self.hands.switch_on(self._things.tv, TELEVISION)
        yield from self.hands.spend(self._things.armchair, least, most, SEATED)
        yield from self.hands.switch_off(self._things.tv)

    def forget(self, what: str) -> Script:
        self.hands.tell(f"forgets {what}")
        yield self._person.now

    def has_taken(self, rule: str) -> bool:
        return self._person.now < self._taken.get(rule, -NEVER) + _SAME_DOSE

    def usual_dose(self, rule: str, *, forgotten: bool = False) -> Script:
        if not self.has_taken(rule):
            yield from (
                self.forget(f"the {rule}") if forgotten else self.take_dose(rule, prompted=False)
            )

    def dose_again(self, rule: str) -> Script:
        """Having forgotten the first."""
        if self.has_taken(rule):
            yield from self.take_dose(rule, prompted=False)

    def mislay(self, rule: str, place: str, due: float) -> None:
        self._mislaid[rule, due] = place

    def take_dose(self, rule: str, place: str = "", *, prompted: bool = True) -> Script:
        """Look for the box where it is kept, or at another of the home's places."""
        medication, hands = self._plan.medications[rule], self.hands
        box = self._things.sensed_by(medication.sensor) if medication.sensor else self._things.table
        again = " a second time" if self.has_taken(rule) else ""
        hands.take_up("taking medicine")
        hands.note(What.FETCHING, rule)
        spot = hands.floor.named.get(place)
        yield from self._person.walk_to(spot) if spot else hands.go_to(box)
        hands.note(What.FETCHING, rule, ends=True)
        if self._moved_to(rule) not in ("", place):
            yield from self._person.pause(15, 30)
            hands.tell(f"cannot find the {rule}")
            return
        self._taken[rule] = self._person.now
        second = What.PROMPTED_SECOND_DOSE if prompted else What.UNPROMPTED_SECOND_DOSE
        hands.note(second if again else What.DOSE, rule)
        hands.tell(f"takes the {rule}{again}")
        yield from hands.open_and_close(box)
        yield from self._person.pause(15, 40)

    def _moved_to(self, rule: str) -> str:
        now, mislaid = self._person.now, self._mislaid.items()
        return next((to for (r, due), to in mislaid if r == rule and abs(now - due) < _MISLAID), "")

    def go_out(self, seconds: float, deed: str, *, settles_at_once: bool = False) -> Script:
        """While the door stands open, a prompt may still end `leaving`."""
        hands, door = self.hands, self._things.door
        hands.take_up("")
        yield from hands.go_to(door)
        yield from self._person.pause(20, 60)
        self._person.move()
        hands.set_open(door, True)
        self.leaving = True
        hands.note(What.AT_THE_DOOR)
        yield from self._person.pause(8, 14)
        hands.set_open(door, False)
        hands.note(What.AT_THE_DOOR, ends=True)
        if not self.leaving:
            hands.tell("turns back at the door")
            return
        self.leaving = self._person.indoors = False
        hands.take_up("out", deed)
        hands.note(What.OUT)
        yield self._person.now + seconds
        hands.take_up("", "comes home")
        hands.note(What.OUT, ends=True)
        hands.set_open(door, True)
        yield from self._person.pause(2, 4)
        self._person.indoors = True
        self._person.move()
        yield from self._person.pause(4, 8)
        hands.set_open(door, False)
        yield from self._person.pause(15, 40)
        if not settles_at_once:
            yield from self.kitchen.water()
            yield from self.bathroom()
