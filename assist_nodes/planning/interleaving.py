"""Finds a cheap order for the stretches, by beam search with an estimate of each draft's cost.

The effort is counted in drafts and not in time, so the same question always has the same answer.
"""

from collections.abc import Sequence
from itertools import pairwise

from assist_nodes.planning.jobs import Job
from assist_nodes.planning.timetable import (
    CHANGE_OF_ROOM,
    CHANGE_OF_TASK,
    LATE,
    WALK,
    Draft,
    Timetable,
)

EFFORT = 600
LOYALTY = 60.0  # advice changes only for a plan that is better by more than this
_HASTE = 0.05  # of two drafts that look as good, the one with less idle time has more in hand


def interleave(timetable: Timetable, advised: Sequence[str] = (), effort: int = EFFORT) -> Draft:
    """`advised` names the stretches of the last plan, in its order."""
    jobs = timetable.jobs
    job_of = {one.name: n for n, job in enumerate(jobs) for one in job.stretches}
    order = [job_of[name] for name in advised if name in job_of]
    best = _search(timetable, order[0] if order else None, effort)
    kept = timetable.follow(order) if order else None
    return kept if kept and kept.cost <= best.cost + LOYALTY else best


def names_in(draft: Draft, jobs: Sequence[Job]) -> tuple[str, ...]:
    chains = [iter(job.stretches) for job in jobs]
    return tuple(next(chains[job]).name for job, _ in draft.placed)


def _search(timetable: Timetable, first: int | None, effort: int) -> Draft:
    outlook = _Outlook(timetable)
    beam = [timetable.blank]
    for left in range(sum(len(job.stretches) for job in timetable.jobs), 0, -1):
        ranked: list[tuple[float, tuple[tuple[int, float], ...], Draft]] = []
        for draft in beam:
            for option in timetable.options(draft):
                child = timetable.place(draft, *option)
                estimate = outlook.estimate(child)
                if first is not None and child.placed[0][0] != first:
                    estimate += LOYALTY
                ranked.append((estimate, child.placed, child))  # a tie goes to the person's order
            if len(ranked) >= effort / left:
                break
        effort -= len(ranked)
        ranked.sort()
        beam = _varied([draft for _, _, draft in ranked])
    return beam[0]


def _varied(drafts: Sequence[Draft]) -> list[Draft]:
    """Drafts that have done the same work as a better one go to the back."""
    unlike: dict[tuple[int, float], Draft] = {}
    alike = [one for one in drafts if unlike.setdefault((one.job, one.work), one) is not one]
    return [*unlike.values(), *alike]


class _Outlook:
    """What the jobs that are yet to begin must add, given how many of them have begun."""

    def __init__(self, timetable: Timetable) -> None:
        firsts = [head.stretch for head in timetable.to_begin]
        self._ahead: list[tuple[float, int, int, frozenset[str], str]] = []
        self._ahead.append((0.0, 0, 0, frozenset(), ""))
        if firsts:
            self._ahead.append(
                (firsts[-1].tail, 0, 0, frozenset([firsts[-1].room]), firsts[-1].room)
            )
        for later, one in pairwise(reversed(firsts)):
            tail, jobs, moves, rooms, _ = self._ahead[-1]
            moved = one.room != later.room
            tail = max(one.tail, one.seconds + WALK * moved + tail)
            self._ahead.append((tail, jobs + 1, moves + moved, rooms | {one.room}, one.room))
        self._ahead.reverse()

    def estimate(self, draft: Draft) -> float:
        heads, begun, job, room, free, _, length, charges, late, work, _, _ = draft
        if not heads:
            return draft.cost
        tail, changes, moves, rooms, next_room = self._ahead[begun]
        if next_room and next_room != room:
            moves += 1
        if free + tail > length:
            length = free + tail
        seen = [room]
        for other, stretch, ready, due, _ in heads:
            if other != job:
                changes += 1
            if stretch.room not in rooms and stretch.room not in seen:
                seen.append(stretch.room)
                moves += 1
            start = ready if ready > free else free
            if start > due:
                late += start - due
            if start + stretch.tail > length:
                length = start + stretch.tail
        toil = free + work + moves * WALK
        charges += changes * CHANGE_OF_TASK + moves * CHANGE_OF_ROOM + late * LATE
        return (length if length > toil else toil) + charges + _HASTE * toil
