"""Joins the parts' plans into one plan for several tasks (Courtemanche et al., section 4)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from assist_nodes.library.model import Library, Part, Task
from assist_nodes.planning.cutting import cut
from assist_nodes.planning.interleaving import interleave, names_in
from assist_nodes.planning.jobs import Job, Stretch
from assist_nodes.planning.part_mdp import Action, PartMdp
from assist_nodes.planning.timetable import Draft, Timetable
from assist_nodes.planning.waste import without_waste

_TO_SWITCH_OFF = 5.0


@dataclass(frozen=True, slots=True)
class Goal:
    task: str
    left: frozenset[str]  # steps
    ago: tuple[tuple[str, float], ...] = ()  # the seconds since each step that is done


@dataclass(frozen=True, slots=True, kw_only=True)
class Situation:
    room: str = ""  # its kind
    task: str = ""  # the one that the person worked at last
    active: Mapping[str, str] = field(default_factory=dict)  # things, with their kinds of room
    advised: tuple[str, ...] = ()  # the last plan's `order`


class Entry(NamedTuple):
    start: float
    seconds: float
    name: str
    task: str
    part: str
    room: str
    wait: bool = False


@dataclass(frozen=True, slots=True)
class Plan:
    entries: tuple[Entry, ...]  # by their starts
    order: tuple[str, ...]
    seconds: float
    late: bool  # a longest wait cannot be kept


def from_scratch(task: Task) -> Goal:
    """The whole task, done in the way that is written first."""
    parts = next(task.ways())
    return Goal(task.name, frozenset(step.name for part in parts for step in part.steps))


class Planner:
    """A part is solved when it is first needed, and its policy is kept whatever goals follow."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._mdps: dict[tuple[str, str], PartMdp] = {}
        self.job = lru_cache(maxsize=256)(self._job)

    def plan(
        self, goals: Sequence[Goal], situation: Situation | None = None, *, tidy: bool = True
    ) -> Plan:
        """`goals` are in the person's order. Without `tidy`, the paper's waste stays in."""
        situation = situation or Situation()
        jobs = self.jobs(goals, situation)
        timetable = Timetable(jobs, room=situation.room, task=situation.task)
        draft = interleave(timetable, situation.advised)
        if tidy and (tidied := without_waste(jobs, draft, self.library.things)) != jobs:
            timetable = Timetable(tidied, room=situation.room, task=situation.task)
            if retimed := timetable.follow(job for job, _ in draft.placed):
                jobs, draft = tidied, retimed
        entries = sorted(_entries(jobs, draft), key=lambda entry: (entry.start, not entry.wait))
        return Plan(tuple(entries), names_in(draft, jobs), draft.length, draft.late > 0)

    def jobs(self, goals: Sequence[Goal], situation: Situation) -> list[Job]:
        """What stands open is left to one task: the one in hand, or else the first to use it."""
        jobs, active = {}, frozenset(situation.active)
        for goal in sorted(goals, key=lambda goal: goal.task != situation.task):
            own = active and active & self._things_of(goal)
            jobs[goal.task], active = self.job(goal, own), active - own
        ordered = [jobs[goal.task] for goal in goals]
        rooms = {one.room for job in ordered for one in job.stretches}
        for name in sorted(active):
            thing, room = self.library.things[name], situation.active[name]
            if thing.unattended and rooms - {room}:  # no task will turn it off before they leave
                off = Action(thing.stop, _TO_SWITCH_OFF)
                stretch = Stretch(
                    name=off.name,
                    part=off.name,
                    room=room,
                    actions=(off,),
                    seconds=off.seconds,
                    guarded=True,
                )
                ordered.append(Job(task=name, stretches=(stretch,), begun=True))
        return ordered

    def _things_of(self, goal: Goal) -> frozenset[str]:
        task = self.library.tasks[goal.task]
        used = {step.using for part in task.parts if _has_any(part, goal) for step in part.steps}
        return _running(task, goal) | used

    def _job(self, goal: Goal, active: frozenset[str]) -> Job:
        task, plans = self.library.tasks[goal.task], []
        active |= _running(task, goal)
        for part in task.parts:
            if _has_any(part, goal):
                if (task.name, part.name) not in self._mdps:
                    self._mdps[task.name, part.name] = PartMdp(part, self.library.things)
                actions, active = self._mdps[task.name, part.name].plan(goal.left, active)
                plans.append((part, actions))
        return cut(task, plans, dict(goal.ago), self.library.things)


def _running(task: Task, goal: Goal) -> frozenset[str]:
    """What it has started and has yet to stop, whether or not a sensor shows that."""
    if not goal.ago:
        return frozenset()
    steps, done = task.steps, dict(goal.ago)
    started = {step.starts for name, step in steps.items() if name in done and step.starts}
    return frozenset(started & {step.stops for name, step in steps.items() if name in goal.left})


def _has_any(part: Part, goal: Goal) -> bool:
    return any(step.name in goal.left for step in part.steps)


def _entries(jobs: Sequence[Job], draft: Draft) -> Iterator[Entry]:
    anchors = [[0.0] for _ in jobs]
    for number, now in draft.placed:
        job = jobs[number]
        stretch = job.stretches[len(anchors[number]) - 1]
        for action in stretch.actions:
            yield Entry(now, action.seconds, action.name, job.task, stretch.part, stretch.room)
            now += action.seconds
        anchors[number].append(now)
    for job, times in zip(jobs, anchors, strict=True):
        for wait in job.waits:
            if (end := max(times[at] + lag for at, lag in wait.ends)) > 0:
                start = max(end - wait.seconds, 0.0)
                yield Entry(start, end - start, wait.name, job.task, wait.part, wait.room, True)
