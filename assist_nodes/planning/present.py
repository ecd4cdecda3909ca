"""The tasks under way and the state of the home, as the planner needs them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from assist_nodes.events.tasks import TaskProgress, TaskStatus
from assist_nodes.library.matching import Fittings
from assist_nodes.library.model import Library, Thing
from assist_nodes.planning.planner import Goal, Situation


@dataclass
class Followed:
    """One attempt at a task."""

    progress: TaskProgress
    done_at: dict[str, float] = field(default_factory=dict)
    said: list[str] = field(default_factory=list)  # episodes, so that nothing is offered twice
    overdue: list[str] = field(default_factory=list)  # steps, by diagnosis's findings
    wants_help: bool = False  # they asked, and have just said that this is their task

    def update(self, progress: TaskProgress) -> None:
        self.progress = progress
        self.done_at = {name: self.done_at.get(name, progress.step_time) for name in progress.done}

    @property
    def under_way(self) -> bool:
        return not self.progress.status.ended and self.progress.status is not TaskStatus.POSSIBLE

    def goal(self, now: float) -> Goal:
        ago = tuple([(name, now - time) for name, time in self.done_at.items()])
        return Goal(self.progress.activity, frozenset(self.progress.remaining), ago)


def under_way(tasks: Mapping[str, Followed]) -> list[Followed]:
    """In the order in which they were begun."""
    live = [one for one in tasks.values() if one.under_way]
    return sorted(live, key=lambda one: one.progress.started)


def active_things(home: Fittings, active: Mapping[str, bool]) -> dict[str, str]:
    """The things that are open or on, each with its kind of room."""
    return {
        home.things[name].name: home.room_kinds[home.sensors[name].room]
        for name, on in active.items()
        if on and name in home.things
    }


def left_behind(room: str, active: Mapping[str, str], library: Library) -> Thing | None:
    """A lit hob, or the like, from which going to this kind of room would take the person."""
    watched = {
        at: library.things[name] for name, at in active.items() if library.things[name].unattended
    }
    return None if room in watched else next(iter(watched.values()), None)


def situation(
    live: Sequence[Followed], room: str, active: Mapping[str, str], advised: tuple[str, ...]
) -> Situation:
    latest = max(live, key=lambda one: one.progress.step_time, default=None)
    task = latest.progress.activity if latest else ""
    return Situation(room=room, task=task, active=active, advised=advised)
