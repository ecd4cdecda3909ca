"""The single steps that the resident's chores are made of."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from assist_nodes.events.base import MINUTE
from assist_nodes.simulation.floor import Floor
from assist_nodes.simulation.person import BUSY, Person, Script
from assist_nodes.simulation.sensors import Load, Sensors
from assist_nodes.simulation.things import Thing, Things
from assist_nodes.simulation.truth import Fact, What, Witness

Narrate = Callable[[float, str], None]


@dataclass(frozen=True)
class Hands:
    name: str
    person: Person
    floor: Floor
    things: Things
    sensors: Sensors
    rng: Random
    narrate: Narrate
    witness: Witness

    def note(self, what: What, subject: str = "", *, ends: bool = False) -> None:
        self.witness(Fact(self.person.now, what, subject, ends))

    def tell(self, deed: str) -> None:
        self.narrate(self.person.now, f"{self.name} {deed}")

    def take_up(self, activity: str, deed: str = "") -> None:
        """`activity` is the true label from now on, and "" is none of the named ones."""
        self.person.activity = activity
        if deed:
            self.tell(deed)

    def go_to(self, thing: Thing) -> Script:
        return self.person.walk_to(self.floor.spot(thing.room, thing.name))

    def spend(self, thing: Thing, least: float, most: float, stirs: float = BUSY) -> Script:
        """Be at a thing for between so many minutes."""
        yield from self.go_to(thing)
        yield from self.person.stay(self.rng.uniform(least, most) * MINUTE, stirs)

    def set_open(self, thing: Thing, opened: bool) -> None:
        self.sensors.contact(thing.sensor, self.person.now, opened=opened)

    def fetch_from(self, thing: Thing) -> Script:
        yield from self.go_to(thing)
        yield from self.open_and_close(thing)

    def open_and_close(self, thing: Thing) -> Script:
        yield from self.person.pause(1, 3)
        self.set_open(thing, True)
        yield from self.person.pause(6, 25)
        self.set_open(thing, False)

    def switch_on(self, thing: Thing, load: Load) -> Script:
        yield from self.go_to(thing)
        self.sensors.switch_on(thing.sensor, self.person.now, load)

    def switch_off(self, thing: Thing) -> Script:
        yield from self.go_to(thing)
        self.sensors.switch_off(thing.sensor, self.person.now)
