"""The rest of the resident's day: sleep, the bathroom, television, pills and going out."""

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import HOUR, NEVER
from assist_nodes.simulation.hands import Hands
from assist_nodes.simulation.kitchen import Kitchen
from assist_nodes.simulation.person import ASLEEP, SEATED, Script
from assist_nodes.simulation.sensors import TELEVISION
from assist_nodes.simulation.things import Thing

_SAME_DOSE = 12 * HOUR  # a rule has one dose a day


class Chores:
    def __init__(self, plan: CarePlan, hands: Hands) -> None:
        self.hands = hands
        self.kitchen = Kitchen(hands)
        self.leaving = False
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
        yield from self.hands.spend(self._things.toilet, least, most)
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
            yield from self.forget(f"the {rule}") if forgotten else self.take_dose(rule)

    def take_dose(self, rule: str) -> Script:
        sensor = self._plan.medications[rule].sensor
        box = self._things.sensed_by(sensor) if sensor else self._things.table
        again = " a second time" if self.has_taken(rule) else ""
        self.hands.take_up("taking medicine")
        yield from self.hands.go_to(box)
        self._taken[rule] = self._person.now
        self.hands.tell(f"takes the {rule}{again}")
        yield from self.hands.fetch_from(box)
        yield from self._person.pause(15, 40)

    def go_out(self, seconds: float, deed: str) -> Script:
        """While the door stands open, a prompt may still end `leaving`."""
        hands, door = self.hands, self._things.door
        hands.take_up("")
        yield from hands.go_to(door)
        yield from self._person.pause(20, 60)
        self._person.move()
        hands.set_open(door, True)
        self.leaving = True
        yield from self._person.pause(8, 14)
        hands.set_open(door, False)
        if not self.leaving:
            hands.tell("turns back at the door")
            return
        self.leaving = self._person.indoors = False
        hands.take_up("out", deed)
        yield self._person.now + seconds
        hands.take_up("", "comes home")
        hands.set_open(door, True)
        yield from self._person.pause(2, 4)
        self._person.indoors = True
        self._person.move()
        yield from self._person.pause(4, 8)
        hands.set_open(door, False)
        yield from self._person.pause(15, 40)
        yield from self.kitchen.water()
        yield from self.bathroom()
