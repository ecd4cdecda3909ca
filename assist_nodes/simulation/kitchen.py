"""What the resident does in the kitchen, and what goes wrong there."""

from assist_nodes.events.base import HOUR, MINUTE, NEVER
from assist_nodes.simulation.hands import Hands
from assist_nodes.simulation.person import SEATED, Script
from assist_nodes.simulation.sensors import HOB, KETTLE
from assist_nodes.simulation.things import Thing
from assist_nodes.simulation.truth import What

_FULL_FOR = 2.5 * HOUR
_AT_TABLE = 60.0  # mean seconds between movements


class Kitchen:
    def __init__(self, hands: Hands) -> None:
        self.stalled = False
        self._hands, self._person, self._things = hands, hands.person, hands.things
        self._began_meal = -NEVER

    @property
    def fed(self) -> bool:
        return self._person.now < self._began_meal + _FULL_FOR

    def tea(self) -> Script:
        self._hands.take_up("cooking", "makes tea")
        yield from self._boil_kettle()
        yield from self._hands.fetch_from(self._things.fridge)
        self._hands.take_up("relaxing")
        yield from self._hands.spend(self._things.armchair, 10, 15, SEATED)

    def water(self) -> Script:
        self._hands.take_up("")
        yield from self._hands.fetch_from(self._things.cupboard)
        yield from self._hands.spend(self._things.sink, 0.5, 1)

    def cold_meal(self, name: str, *, with_tea: bool = False) -> Script:
        if self.fed:
            return
        self._began_meal = self._person.now
        self._hands.note(What.MEAL)
        self._hands.take_up("cooking", f"makes {name}")
        if with_tea:
            yield from self._boil_kettle()
        stores = [self._things.fridge, self._things.pantry, self._things.cupboard]
        for store in self._hands.rng.sample(stores, len(stores)):
            yield from self._hands.fetch_from(store)
        yield from self._hands.spend(self._things.sink, 2, 5)
        yield from self._hands.fetch_from(self._things.fridge)
        yield from self._eat()

    def pasta(
        self, *, stall: float = 0.0, stove_left: float = 0.0, abandons: bool = False
    ) -> Script:
        """The seconds that each slip lasts if nobody helps. With none, it does not happen."""
        hands, things = self._hands, self._things
        self._began_meal = self._person.now
        hands.note(What.MEAL)
        hands.note(What.PASTA_BEGUN)
        hands.take_up("cooking", "starts to cook pasta")
        yield from hands.fetch_from(things.cupboard)
        yield from hands.spend(things.sink, 0.4, 1)
        yield from hands.switch_on(things.stove, HOB)
        yield from hands.spend(things.stove, 5, 8)
        if stall:
            yield from self._stall(stall)
            helped, self.stalled = not self.stalled, False
            if abandons and not helped:
                hands.tell("gives up on the pasta")
                yield from hands.switch_off(things.stove)
                return
            hands.tell("carries on cooking")
        yield from hands.fetch_from(things.pantry)
        yield from hands.spend(things.stove, 4, 6)
        yield from hands.fetch_from(things.fridge)
        yield from hands.spend(things.stove, 4, 6)
        hands.note(What.PASTA_FINISHED)
        if stove_left:
            hands.tell("leaves the stove on")
            hands.note(What.STOVE_LEFT)
            self._person.intend(self._person.now + stove_left, self.put_out(things.stove))
        else:
            yield from hands.switch_off(things.stove)
        yield from hands.spend(things.sink, 0.5, 1.5)
        yield from hands.fetch_from(things.cupboard)
        if stove_left:
            hands.take_up("eating", "eats in the armchair")
            yield from hands.spend(things.armchair, 15, 25, _AT_TABLE)
        else:
            yield from self._eat()

    def put_out(self, thing: Thing) -> Script:
        if self._hands.sensors.is_on(thing.sensor):
            self._hands.take_up("")
            yield from self._hands.switch_off(thing)
            if thing.sensor == self._things.stove.sensor:
                self._hands.note(What.STOVE_LEFT, ends=True)
            self._hands.tell(f"turns the {thing.name} off")
            yield from self._person.pause(5, 15)

    def _stall(self, seconds: float) -> Script:
        self._hands.tell("loses track of what comes next")
        self.stalled = True
        self._hands.note(What.STALLED)
        yield from self._person.stay(seconds, 1.5 * MINUTE, until=lambda: not self.stalled)
        self._hands.note(What.STALLED, ends=True)

    def _boil_kettle(self) -> Script:
        yield from self._hands.switch_on(self._things.kettle, KETTLE)
        yield from self._hands.fetch_from(self._things.cupboard)
        yield from self._hands.spend(self._things.kettle, 2, 3)
        yield from self._hands.switch_off(self._things.kettle)

    def _eat(self) -> Script:
        self._hands.take_up("eating")
        yield from self._hands.spend(self._things.table, 12, 25, _AT_TABLE)
        self._hands.take_up("washing up")
        yield from self._hands.spend(self._things.sink, 3, 7)
        yield from self._hands.fetch_from(self._things.cupboard)
