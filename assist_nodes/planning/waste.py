"""Removes the actions in excess that Courtemanche et al. admit to in section 6.3.

A sub-activity's policy cannot know its neighbours, so it may shut what the next one opens.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from assist_nodes.events.base import MINUTE
from assist_nodes.library.model import Thing
from assist_nodes.planning.jobs import Job
from assist_nodes.planning.timetable import Draft

_AJAR = 2 * MINUTE  # how long a cupboard may stand open for the sake of its next use

_Place = tuple[int, int, int]  # of an action: its job, its stretch and its own


def without_waste(jobs: Sequence[Job], draft: Draft, things: Mapping[str, Thing]) -> list[Job]:
    """The jobs, less each shutting and reopening that their order in `draft` makes needless."""
    needless = _needless(jobs, draft, things)
    jobs = list(jobs)
    for number, place in {one[:2] for one in needless}:
        stretches = list(jobs[number].stretches)
        actions = enumerate(stretches[place].actions)
        kept = tuple(action for at, action in actions if (number, place, at) not in needless)
        seconds = sum(action.seconds for action in kept)
        stretches[place] = replace(stretches[place], actions=kept, seconds=seconds)
        jobs[number] = replace(jobs[number], stretches=tuple(stretches))
    return jobs


def _needless(jobs: Sequence[Job], draft: Draft, things: Mapping[str, Thing]) -> set[_Place]:
    needless: set[_Place] = set()
    shut: dict[str, tuple[_Place, float]] = {}
    chains, room, free = [enumerate(job.stretches) for job in jobs], "", 0.0
    for number, now in draft.placed:
        place, stretch = next(chains[number])
        if stretch.room != room or now > free:  # nothing stays open while they wait or are away
            shut.clear()
        for at, action in enumerate(stretch.actions):
            if action.opens in shut:
                closing, then = shut.pop(action.opens)
                thing = things[action.opens]
                # A fridge or a tap is shut even for a moment.
                if now - then <= (0.0 if thing.longest or thing.unattended else _AJAR):
                    needless |= {closing, (number, place, at)}
            now += action.seconds
            if action.shuts:
                shut[action.shuts] = (number, place, at), now
        room, free = stretch.room, now
    return needless
