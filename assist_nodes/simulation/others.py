"""A pet and visitors. They trip the sensors as the resident does, and heed no prompt."""

from datetime import datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from assist_nodes.careplan.schedule import instant
from assist_nodes.events.base import MINUTE
from assist_nodes.simulation.hands import Hands
from assist_nodes.simulation.person import ASLEEP, SEATED, Script

_NAP = 70 * MINUTE  # on average, by day and night alike
_ARRIVALS = (time(10, 30), time(15), time(15), time(20))  # each up to an hour later


def prowl(pet: Hands) -> Script:
    """A cat that every motion sensor sees, and that opens nothing."""
    person, rng, places = pet.person, pet.rng, list(pet.floor.places.values())
    while True:
        yield from person.stay(rng.expovariate(1 / _NAP), ASLEEP)
        for _ in range(rng.randint(1, 4)):
            yield from person.walk_to(rng.choice(places))
            yield from person.stay(rng.uniform(10, 90))


def visit(guest: Hands, chance: float, zone: ZoneInfo) -> Script:
    """On some days, someone lets themselves in, and out again. Nobody pauses the alerts."""
    person, things, rng = guest.person, guest.things, guest.rng
    first = datetime.fromtimestamp(person.now, zone).date()
    person.indoors = False
    yield from guest.go_to(things.door)
    for days in count():
        day = first + timedelta(days=days)
        arrives = instant(day, rng.choice(_ARRIVALS), zone) + rng.uniform(0, 60) * MINUTE
        if rng.random() >= chance or arrives < person.now:
            continue
        yield arrives
        yield from _use_door(guest, "arrives", comes_in=True)
        yield from guest.spend(things.armchair, 15, 40, SEATED)
        yield from guest.fetch_from(things.cupboard)
        yield from guest.fetch_from(things.fridge)
        yield from guest.spend(things.armchair, 25, 80, SEATED)
        yield from guest.spend(things.door, 0.3, 1)
        yield from _use_door(guest, "leaves", comes_in=False)


def _use_door(guest: Hands, deed: str, *, comes_in: bool) -> Script:
    guest.tell(deed)
    guest.set_open(guest.things.door, True)
    yield from guest.person.pause(3, 6)
    guest.person.indoors = True
    guest.person.move()
    yield from guest.person.pause(3, 8)
    guest.person.indoors = comes_in
    guest.set_open(guest.things.door, False)
