"""The library compiled for one home, with an index from each signal to the steps that show it.

The index is the feature tree of Avrahami-Zilberbrand and Kaminka's symbolic plan recogniser, flat
because a signal has one feature. Sets of steps are bit masks, in the library's written order.
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple
from zlib import crc32

from assist_nodes.library.matching import Fittings
from assist_nodes.library.model import Part, Step, Task

# Uses of things come in bursts, so none is as unlikely in a busy room as its daily share suggests.
_CHANCE_RANGE = (0.08, 0.5)
_OTHER_DOINGS = 3.0  # a day in each room, so that a lone thing is not the only thing to do there


class Edge(StrEnum):
    ON = "on"
    OFF = "off"
    SETTLED = "settled"


class Signal(NamedTuple):
    source: str  # a sensor, or the room that the person settled in
    edge: Edge


def members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def mask_of(flags: Iterable[object]) -> int:
    return sum(1 << place for place, flag in enumerate(flags) if flag)


class Recipe:
    """One way to do a task: a production of the grammar."""

    def __init__(self, task: Task, parts: tuple[Part, ...], share: float, home: Fittings) -> None:
        self.task = task
        self.share = share
        self.steps = tuple(step for part in parts for step in part.steps)
        self.places = {step.name: place for place, step in enumerate(self.steps)}
        self.after = [[self.places[n] for n in s.after if n in self.places] for s in self.steps]
        self.before: list[int] = []  # all that must come earlier, however far back
        for direct in self.after:
            mask = 0
            for place in direct:
                mask |= 1 << place | self.before[place]
            self.before.append(mask)
        self.signals = [_signals(step, part.room, home) for part in parts for step in part.steps]
        self.shown_by: dict[Signal, int] = {}
        for place, signals in enumerate(self.signals):
            for signal in signals:
                self.shown_by[signal] = self.shown_by.get(signal, 0) | 1 << place
        self.lag = [
            max((home.off_lag(one.source) for one in each if one.edge is Edge.OFF), default=0.0)
            for each in self.signals
        ]
        self.sensed = mask_of(
            _always_shows(s, part.room, home) for part in parts for s in part.steps
        )
        self.late = mask_of(self.lag)
        self.required = mask_of(not step.optional and not step.wait for step in self.steps)
        self.waits = mask_of(step.wait for step in self.steps)
        self.stops = mask_of(step.stops for step in self.steps)
        self.switches = self.stops | mask_of(step.starts for step in self.steps)
        self.journeys = mask_of(step.goes_to for step in self.steps)
        self.counted = mask_of(step.times for step in self.steps) & self.sensed
        self.asked = mask_of(step.ask for step in self.steps)
        self.everything = (1 << len(self.steps)) - 1

    def names(self, mask: int) -> tuple[str, ...]:
        return tuple([self.steps[place].name for place in members(mask)])


class Grammar:
    def __init__(self, home: Fittings) -> None:
        self.recipes: list[Recipe] = []
        for task in home.library.tasks.values():
            ways = list(task.ways())
            recipes = [Recipe(task, parts, 1 / len(ways), home) for parts in ways]
            # Without a sensor on the kettle, any visit to the cupboard could be tea.
            if any(one.switches & one.sensed or not one.switches for one in recipes):
                self.recipes += recipes
        self.index: dict[Signal, list[int]] = {}
        for number, recipe in enumerate(self.recipes):
            for signal in recipe.shown_by:
                self.index.setdefault(signal, []).append(number)
        self.per_day = {name: thing.per_day for name, thing in home.things.items()}
        self.chance = {name: _chance(name, home) for name in home.things}
        shapes = [(one.task.name, list(one.places), one.signals) for one in self.recipes]
        self.fingerprint = crc32(repr(shapes).encode())


def _signals(step: Step, room: str, home: Fittings) -> tuple[Signal, ...]:
    if step.goes_to:
        return tuple(Signal(name, Edge.SETTLED) for name in home.watched_rooms(step.goes_to))
    if not step.thing:
        return ()
    edge = Edge.OFF if step.stops else Edge.ON
    things = (step.thing, *step.or_using)
    return tuple(Signal(name, edge) for thing in things for name in home.sensors_on(thing, room))


def _always_shows(step: Step, room: str, home: Fittings) -> bool:
    """One sensor among several places for a step can show it, but its silence means nothing."""
    if step.goes_to:
        return bool(home.watched_rooms(step.goes_to))
    return bool(step.thing) and all(
        home.sensors_on(one, room) for one in (step.thing, *step.or_using)
    )


def _chance(sensor: str, home: Fittings) -> float:
    """That a use of something in this sensor's room, outside any task, is a use of its thing."""
    room = home.sensors[sensor].room
    uses = sum(one.per_day for name, one in home.things.items() if home.sensors[name].room == room)
    least, most = _CHANCE_RANGE
    return min(max(home.things[sensor].per_day / (uses + _OTHER_DOINGS), least), most)
