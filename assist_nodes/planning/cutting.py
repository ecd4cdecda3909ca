"""Cuts a task's actions into stretches, and works out what binds each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from assist_nodes.errors import InputError
from assist_nodes.events.base import NEVER
from assist_nodes.library.model import Part, Step, Task, Thing
from assist_nodes.planning.jobs import Job, Lag, Stretch, Wait
from assist_nodes.planning.part_mdp import Action


def cut(
    task: Task,
    plans: Sequence[tuple[Part, Sequence[Action]]],
    ago: Mapping[str, float],
    things: Mapping[str, Thing],
) -> Job:
    """`ago` is the time since each step that is done. Raises InputError if it is unsafe."""
    cutter = _Cutter(ago, things, [a.step for _, plan in plans for a in plan if a.step])
    for part in task.parts:
        for step in part.steps:
            if step.starts and step.name in ago:
                cutter.already_running(step, part.room)
    for part, actions in plans:
        for waiting, run in groupby(actions, lambda action: bool(action.step and action.step.wait)):
            if waiting:
                for step in _steps(tuple(run)):
                    cutter.add_wait(step, part)
            else:
                cutter.add_stretch(tuple(run), part, task)
    stretches = cutter.finished()
    if stretches and task.everyday == "sleeping":
        stretches[-1] = replace(stretches[-1], last=True)
    return Job(
        task=task.name,
        stretches=tuple(stretches),
        waits=tuple(cutter.waits),
        begun=bool(ago),
        running=tuple(cutter.running),
    )


class _Cutter:
    def __init__(
        self, ago: Mapping[str, float], things: Mapping[str, Thing], steps: Sequence[Step]
    ) -> None:
        self._things = things
        self._ends = {name: {0: -seconds} for name, seconds in ago.items()}  # lags, by anchor
        self._to_stop = {step.stops for step in steps}
        self._on: dict[str, str] = {}  # what the job has running, and in which room
        self._at_work: dict[str, str] = {}  # what stops itself, by the step that started it
        self._stretches: list[Stretch] = []
        self.waits: list[Wait] = []
        self.running: list[tuple[str, float]] = []

    def already_running(self, step: Step, room: str) -> None:
        """`step` started its thing before the plan."""
        if step.starts in self._to_stop:
            self._on[step.starts] = room
            self.running.append((self._key(step.starts, room), NEVER))
        else:
            self._at_work[step.name] = self._key(step.starts, room)

    def add_wait(self, step: Step, part: Part) -> None:
        ready = self._ready(step) or {len(self._stretches): 0.0}
        # A wait is counted from the end of the stretch that sets it off.
        ends = {at: (max(lag, 0.0) if at else lag) + step.takes for at, lag in ready.items()}
        self._ends[step.name] = ends
        lags = tuple(Lag(*pair) for pair in ends.items())
        self.waits.append(Wait(step.name, part.name, part.room, step.takes, lags))
        for at, lag in lags:
            keys = [self._at_work[name] for name in step.after if name in self._at_work]
            if not at:
                self.running += [(key, lag) for key in keys]
                continue
            one = self._stretches[at - 1]
            frees = [(key, lag if key in keys else then) for key, then in one.frees]
            self._stretches[at - 1] = replace(one, linger=max(one.linger, lag), frees=tuple(frees))

    def add_stretch(self, actions: tuple[Action, ...], part: Part, task: Task) -> None:
        watched = [(name, room) for name, room in self._on.items() if self._things[name].unattended]
        for name, room in watched:
            if room != part.room:
                raise InputError(
                    f"'{task.name}' cannot be planned: '{part.name}' is in the {part.room}, while "
                    f"the {name} is on in the {room}. Stop the {name} in an earlier step."
                )
        anchor, seconds = len(self._stretches) + 1, sum(action.seconds for action in actions)
        after: set[Lag] = set()
        within, elapsed = [], 0.0
        for action in actions:
            if step := action.step:
                ready = [Lag(at, lag) for at, lag in self._ready(step).items() if at != anchor]
                after.update(one for one in ready if one.seconds > 0)
                if step.within and ready and anchor not in self._ready(step):
                    at, lag = max(ready, key=lambda one: (max(one.seconds, 0), one.anchor))
                    within.append(Lag(at, max(lag + step.within - elapsed, 0.0)))
                self._ends[step.name] = {anchor: elapsed + action.seconds - seconds}
            elapsed += action.seconds
        steps = list(_steps(actions))
        needs, holds, frees = self._shared(steps, part.room)
        stretch = Stretch(
            name=f"{task.name}: {steps[-1].name if steps else part.name}",
            part=part.name,
            room=part.room,
            actions=actions,
            seconds=seconds,
            hands=max([step.hands for step in steps], default=2),
            after=tuple(sorted(after)),
            within=tuple(within),
            needs=needs,
            holds=holds,
            frees=frees,
            guarded=bool(watched),
        )
        self._stretches.append(stretch)

    def finished(self) -> list[Stretch]:
        """Hand each limit back to the stretches before it, so that a search sees it in time."""
        stretches = self._stretches
        for place in reversed(range(len(stretches))):
            one, later = stretches[place], stretches[place + 1 :]
            tails = [one.linger, *(each.tail for each in later[:1])]
            tails += [
                lag + each.tail for each in later for at, lag in each.after if at == place + 1
            ]
            limits = [
                Lag(at, max(lag - one.seconds, 0.0))
                for each in later[:1]
                for at, lag in each.within
                if at <= place
            ]
            stretches[place] = replace(
                one, tail=one.seconds + max(tails), within=(*one.within, *limits)
            )
        return stretches

    def _shared(
        self, steps: Sequence[Step], room: str
    ) -> tuple[tuple[tuple[str, int], ...], tuple[str, ...], tuple[tuple[str, float], ...]]:
        needs, holds, frees = {}, [], []
        for step in steps:
            key = self._key(step.thing, self._on.get(step.thing, room)) if step.thing else ""
            if step.stops:
                frees += [(key, 0.0)] if self._on.pop(step.stops, None) else []
            elif key and step.thing not in self._on:
                needs[key] = self._things[step.thing].at_once
                if step.starts:
                    holds.append(key)
                    if step.starts in self._to_stop:
                        self._on[step.starts] = room
                    else:
                        self._at_work[step.name] = key
                        frees.append((key, 0.0))
        return tuple(needs.items()), tuple(holds), tuple(frees)

    def _key(self, thing: str, room: str) -> str:
        return f"{room} {thing}" if self._things[thing].in_many_rooms else thing

    def _ready(self, step: Step) -> dict[int, float]:
        ready: dict[int, float] = {}
        for name in step.after:
            for at, lag in self._ends.get(name, {}).items():
                ready[at] = max(lag, ready.get(at, lag))
        return ready


def _steps(actions: Sequence[Action]) -> Iterator[Step]:
    return (action.step for action in actions if action.step)
