"""One go at one task, and what a signal or the passing of time makes of it."""

import math
from collections.abc import Container
from typing import NamedTuple

from assist_nodes.events.base import MINUTE, NEVER
from assist_nodes.events.tasks import FindingKind, TaskStatus
from assist_nodes.tracking.grammar import Recipe, members

_SLOWNESS = 2.0  # a step may take this many times its usual length
_TO_NOTICE = 2 * MINUTE  # that a wait is over
_LINGER = 5 * MINUTE  # a finished task can still be repeated for this long


class Departure(NamedTuple):
    kind: FindingKind
    step: int
    seen: int


class Attempt(NamedTuple):
    recipe: int
    done: int = 0
    missed: int = 0  # passed over, though a sensor would have shown them
    status: TaskStatus = TaskStatus.UNDER_WAY
    slips: tuple[Departure, ...] = ()
    repeats: int = 0  # of the steps that may be done only so many times
    # Two attempts that agree on the fields above are taken to be the same one.
    blind: int = 0  # sensed steps that could happen unseen, so that their absence means nothing
    seen: tuple[tuple[int, float], ...] = ()  # steps and their times
    due: float = 0.0
    awaited: int | None = None  # the step that `due` is for
    room: str = ""

    @property
    def likeness(self) -> tuple[object, ...]:
        return self[:6]

    @property
    def over(self) -> bool:
        return self.status is TaskStatus.DONE or self.status is TaskStatus.ABANDONED

    def pending(self, recipe: Recipe) -> int:
        """The steps that sensors have yet to show."""
        return recipe.required & recipe.sensed & ~(self.done | self.missed | self.blind)

    def slipped(self, kind: FindingKind, steps: int, seen: int) -> "Attempt":
        known = {slip[:2] for slip in self.slips}
        new = [Departure(kind, step, seen) for step in members(steps) if (kind, step) not in known]
        return self._replace(slips=(*self.slips, *new)) if new else self


def on_the_minute(deadline: float) -> float:
    """Explanations that differ by seconds then fall due together, which saves most of the wakes."""
    return math.ceil(deadline / MINUTE) * MINUTE


def excuse(attempt: Attempt, recipe: Recipe, holding: Container[object]) -> Attempt:
    """A step that is next needs no signal if its cupboard is already open, or its hob is off."""
    pending, blind = attempt.pending(recipe), attempt.blind
    running = recipe.waits & ~attempt.done
    for place in members(pending):
        blockers = pending if recipe.stops >> place & 1 else pending | running
        if not recipe.before[place] & blockers:
            held = [signal in holding for signal in recipe.signals[place]]
            if all(held) if recipe.stops >> place & 1 else any(held):
                blind |= 1 << place
                pending &= ~(1 << place)
    return attempt._replace(blind=blind) if blind != attempt.blind else attempt


def schedule(attempt: Attempt, recipe: Recipe, now: float) -> Attempt:
    """After progress: finish the attempt, or set the time by which more should have come."""
    if not recipe.required & ~attempt.done:
        return finish(attempt, recipe, now)
    pending, patience = attempt.pending(recipe), recipe.task.patience
    ready, end = _timetable(attempt, recipe)
    ahead = [place for place in members(pending) if not recipe.before[place] & pending]
    if not ahead and not attempt.missed and end <= now and not recipe.asked & ~attempt.done:
        return finish(attempt, recipe, now)
    free_until = max([now, *(ready[place] + recipe.lag[place] for place in ahead)])
    due, awaited = (NEVER if ahead else max(end, now + patience * bool(attempt.missed))), None
    running = recipe.waits & ~attempt.done
    waits_end = max([ready[place] for place in ahead if recipe.before[place] & running], default=0)
    for place in ahead:
        within = recipe.steps[place].within
        limit = ready[place] + within + recipe.lag[place] if within else free_until + patience
        if waits_end and not (within or recipe.lag[place] or recipe.before[place] & running):
            # It could be done during the wait, so patience does not start afresh at its end.
            limit = min(limit, max(max(now, ready[place]) + patience, waits_end + _TO_NOTICE))
        if limit < due:
            due, awaited = limit, place
    due = on_the_minute(due if due > now else now + patience)
    return attempt._replace(status=TaskStatus.UNDER_WAY, due=due, awaited=awaited)


def finish(attempt: Attempt, recipe: Recipe, now: float) -> Attempt:
    attempt = attempt.slipped(FindingKind.OMITTED, attempt.missed, attempt.seen[-1][0])
    linger = _LINGER if recipe.counted else 0.0
    return attempt._replace(status=TaskStatus.DONE, due=on_the_minute(now + linger), awaited=None)


def _timetable(attempt: Attempt, recipe: Recipe) -> tuple[list[float], float]:
    """When each step could begin for a slow person, and when the last would end."""
    seen, started = dict(attempt.seen), attempt.seen[0][1]
    ready: list[float] = []
    ends: list[float] = []
    for place, step in enumerate(recipe.steps):
        ready.append(max([ends[one] for one in recipe.after[place]], default=started))
        length = step.takes if step.wait else step.takes * _SLOWNESS
        if place in seen:
            ends.append(seen[place] + length)
        else:
            ends.append(started if attempt.done >> place & 1 else ready[place] + length)
    return ready, max(ends)
