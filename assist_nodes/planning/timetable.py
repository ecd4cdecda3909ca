"""The rules of a plan: which stretch may come next, when it starts, and what that costs.

The cost is the plan's length in seconds, plus charges that keep it simple. Longest waits are
charged for too, and steeply, so that there is still a plan when it is too late to keep one.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from assist_nodes.events.base import NEVER
from assist_nodes.planning.jobs import Job, Stretch

WALK = 15.0  # from one room to another
CHANGE_OF_ROOM = 60.0
CHANGE_OF_TASK = 30.0
LATE = 1000.0  # for each second past a longest wait


class Head(NamedTuple):
    """A job's next stretch."""

    job: int
    stretch: Stretch
    ready: float
    due: float
    anchors: tuple[float, ...]


class Draft(NamedTuple):
    """The first stretches of a plan."""

    heads: tuple[Head, ...]
    begun: int  # how many of the jobs that are yet to begin have done so
    job: int
    room: str
    free: float  # when both hands are
    one_hand: float
    length: float  # with the waits that have been set off
    charges: float
    late: float
    work: float  # what is left
    busy: dict[str, tuple[float, ...]]  # when each task lets go of a thing, in order
    placed: tuple[tuple[int, float], ...]  # each stretch's job and start

    @property
    def cost(self) -> float:
        return self.length + self.charges + self.late * LATE


class Timetable:
    """Jobs that are yet to begin do so in the order given, which is the person's own."""

    def __init__(self, jobs: Sequence[Job], *, room: str = "", task: str = "") -> None:
        """`room` is where the person is, and `task` what they did last, if these are known."""
        self.jobs = jobs
        heads = [self._head(n, (0.0,)) for n, job in enumerate(jobs) if job.stretches]
        self.to_begin = [head for head in heads if not jobs[head.job].begun]
        busy: dict[str, tuple[float, ...]] = {}
        for thing, until in sorted(pair for job in jobs for pair in job.running):
            busy[thing] = (*busy.get(thing, ()), until)
        waits = [lag for job in jobs for wait in job.waits for at, lag in wait.ends if not at]
        self.blank = Draft(
            heads=(*[head for head in heads if jobs[head.job].begun], *self.to_begin[:1]),
            begun=0,
            job=next((n for n, job in enumerate(jobs) if job.task == task), -1),
            room=room,
            free=0.0,
            one_hand=0.0,
            length=max([0.0, *waits]),
            charges=0.0,
            late=0.0,
            work=sum(one.seconds for job in jobs for one in job.stretches),
            busy=busy,
            placed=(),
        )

    def options(self, draft: Draft) -> list[tuple[Head, float]]:
        """The stretches that may come next, each with its start. None leaves a lit hob."""
        heads = draft.heads
        guarded = [head.stretch.room for head in heads if head.stretch.guarded]
        options, held_back = [], []
        for head in heads:
            stretch = head.stretch
            if guarded and stretch.room not in guarded:
                continue
            if stretch.room == draft.room:
                start = draft.free if stretch.hands == 2 else draft.one_hand
            else:
                start = draft.free + WALK if draft.room else 0.0
            start = alone = start if start > head.ready else head.ready
            for thing, at_once in stretch.needs:
                if thing in draft.busy and len(draft.busy[thing]) >= at_once:
                    start = max(start, draft.busy[thing][-at_once])
            if start == NEVER:
                held_back.append((head, alone))
            elif stretch.last and self._others_left(draft, head):
                held_back.insert(0, (head, start))
            else:
                options.append((head, start))
        # Two tasks may each have what the other needs, and then one has to share.
        return options or held_back[:1]

    def place(self, draft: Draft, head: Head, start: float) -> Draft:
        job, stretch, _, due, anchors = head
        heads, begun, before, room, free, _, length, charges, late, work, busy, placed = draft
        end = start + stretch.seconds
        following = [one for one in heads if one is not head]
        if len(anchors) < len(self.jobs[job].stretches):
            following.append(self._head(job, (*anchors, end)))
        if begun < len(self.to_begin) and head is self.to_begin[begun]:
            begun += 1
            following += self.to_begin[begun : begun + 1]
        if job != before and before >= 0:
            charges += CHANGE_OF_TASK
        if stretch.room != room and room:
            charges += CHANGE_OF_ROOM
        if stretch.holds or stretch.frees:
            busy = _handed_over(busy, stretch, end)
        return Draft(
            tuple(following),
            begun,
            job,
            stretch.room,
            end if end > free else free,
            end if stretch.hands == 2 else max(start, min(free, end)),
            max(length, end + stretch.linger),
            charges,
            late + start - due if start > due else late,
            work - stretch.seconds,
            busy,
            (*placed, (job, start)),
        )

    def follow(self, order: Iterable[int]) -> Draft | None:
        """The plan that takes a stretch from each of these jobs in turn, if the rules allow it."""
        draft = self.blank
        for job in order:
            option = next((one for one in self.options(draft) if one[0].job == job), None)
            if option is None:
                return None
            draft = self.place(draft, *option)
        return None if draft.heads else draft

    def _head(self, job: int, anchors: tuple[float, ...]) -> Head:
        stretch, ready, due = self.jobs[job].stretches[len(anchors) - 1], anchors[-1], NEVER
        for at, lag in stretch.after:
            ready = max(ready, anchors[at] + lag)
        for at, lag in stretch.within:
            due = min(due, anchors[at] + lag)
        return Head(job, stretch, ready, max(due, ready), anchors)

    def _others_left(self, draft: Draft, head: Head) -> bool:
        unseen = len(self.to_begin) - draft.begun > 1
        return unseen or any(not one.stretch.last for one in draft.heads if one is not head)


def _handed_over(
    busy: dict[str, tuple[float, ...]], stretch: Stretch, end: float
) -> dict[str, tuple[float, ...]]:
    busy = dict(busy)
    for thing in stretch.holds:
        busy[thing] = (*busy.get(thing, ()), NEVER)
    for thing, lag in stretch.frees:
        busy[thing] = tuple(sorted([*busy[thing][:-1], end + lag]))
    return busy
