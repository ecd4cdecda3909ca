"""The activity library as the stages see it. Names are in lower case, and durations in seconds.

It is the hierarchical model of activities of Courtemanche et al., "Assisting Elders via Dynamic
Multi-tasks Planning", section 3.1: a task has parts, and a part has steps.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import product

from assist_nodes.careplan.home import SensorType
from assist_nodes.careplan.schedule import ClockRange
from assist_nodes.events.base import MINUTE


@dataclass(frozen=True, slots=True, kw_only=True)
class Thing:
    """Something that is active (open, on or picked up) or not. A sensor's `object` names it."""

    name: str
    also: tuple[str, ...] = ()  # other words for it
    sensed_by: SensorType = SensorType.CONTACT  # the usual kind; any kind of sensor will do
    verbs: tuple[str, str] = ("open", "close")
    longest: float | None = None  # how long it may stay active
    unattended: float | None = None  # how long it may stay active with the person elsewhere
    per_day: float = 1.0  # how often it is used outside the library's tasks
    in_many_rooms: bool = False  # so a step needs the one in its own room
    stops_itself: bool = False
    medicine: bool = False
    at_once: int = 1  # how many tasks can have it running

    @property
    def start(self) -> str:
        return f"{self.verbs[0]} the {self.name}"

    @property
    def stop(self) -> str:
        return f"{self.verbs[1]} the {self.name}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """It needs the steps in `after` done and the thing in `using` active.

    It changes whether it is done itself, and the thing in `starts` or `stops`. A sensor shows it
    when its thing turns active (inactive for `stops`), or when the person settles in `goes_to`.
    """

    name: str
    after: tuple[str, ...] = ()  # steps, of this part or an earlier one
    using: str = ""
    or_using: tuple[str, ...] = ()  # homes differ in where they keep things
    starts: str = ""
    stops: str = ""
    goes_to: str = ""
    takes: float = 10.0  # for a wait, the least
    wait: bool = False  # it passes by itself, and leaves the person free
    within: float | None = None  # the longest since the steps in `after`
    hands: int = 2
    hands_full: bool = False  # nothing can be shut between it and the step that follows it
    fails: float = 0.02  # the chance that a try comes to nothing
    skipped: float = 0.05  # the chance that the person goes on without it
    optional: bool = False
    times: int | None = None  # doing it more often than this is a slip
    ask: bool = False  # ask about it even when no sensed step is left
    say: str = ""

    @property
    def thing(self) -> str:
        return self.using or self.starts or self.stops


@dataclass(frozen=True, slots=True, kw_only=True)
class Part:
    """A sub-activity. It is over when its steps are done and what they used is shut again."""

    name: str
    room: str
    steps: tuple[Step, ...]
    instead_of: str = ""  # an earlier part, which this one excludes


@dataclass(frozen=True, slots=True, kw_only=True)
class Task:
    name: str
    doing: str  # completes "Are you ...?"
    everyday: str  # the everyday activity that it is a case of, if any
    parts: tuple[Part, ...]
    per_day: float = 0.3
    cost: float = 1.0  # of ignoring it: 1 for a nuisance, 10 for a danger
    patience: float = 5 * MINUTE  # a pause longer than the steps need by this much is a stall
    lapses: float = 20 * MINUTE  # a stall of this length ends the attempt

    def ways(self) -> Iterator[tuple[Part, ...]]:
        """Each way to do the task: one part from each group of parts that exclude each other."""
        groups: dict[str, list[str]] = {}
        for part in self.parts:
            groups.setdefault(part.instead_of or part.name, []).append(part.name)
        for chosen in product(*groups.values()):
            yield tuple(part for part in self.parts if part.name in chosen)

    def room_of(self, step: str) -> str:
        return next(part.room for part in self.parts for one in part.steps if one.name == step)

    @property
    def steps(self) -> dict[str, Step]:
        return {step.name: step for part in self.parts for step in part.steps}


class Movement(StrEnum):
    NONE = "none"
    STILL = "still"
    SOME = "some"
    BUSY = "busy"


@dataclass(frozen=True, slots=True, kw_only=True)
class Everyday:
    """A class of activity that the recogniser tells apart. With no rooms, the person is out."""

    name: str
    rooms: tuple[str, ...] = ()
    hours: tuple[ClockRange, ...] = ()  # when it usually starts; none means any waking hour
    shortest: float = MINUTE
    longest: float = 30 * MINUTE
    per_day: float = 1.0
    uses: tuple[str, ...] = ()  # things
    movement: Movement = Movement.SOME


@dataclass(frozen=True, slots=True, kw_only=True)
class Library:
    rooms: dict[str, tuple[str, ...]] = field(default_factory=dict)  # with other words for each
    things: dict[str, Thing] = field(default_factory=dict)
    everyday: dict[str, Everyday] = field(default_factory=dict)
    tasks: dict[str, Task] = field(default_factory=dict)
