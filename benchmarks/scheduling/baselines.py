"""No interleaving, and the gap filling of Courtemanche et al., section 4, under our rules."""

from assist_nodes.planning.timetable import WALK, Draft, Timetable


def in_turn(timetable: Timetable) -> Draft:
    """The paper's list before it is sorted: each task's sub-activities, one task after another."""
    return _kept(timetable.follow(_listed(timetable)))


def gap_filling(timetable: Timetable) -> Draft:
    """Wherever the list leaves slack, move up the first later sub-activity that fits in it.

    A move is not made if the list could then no longer be followed without breaking a rule.
    """
    order, draft = _listed(timetable), timetable.blank
    for place in range(len(order)):
        options = {head.job: (head, start) for head, start in timetable.options(draft)}
        awaited, then = options[order[place]]
        for job in dict.fromkeys(order[place:]):
            if job == awaited.job or job not in options:
                continue
            head, start = options[job]
            back = WALK * (head.stretch.room != awaited.stretch.room)
            at = order.index(job, place)
            moved = [*order[:place], job, *order[place:at], *order[at + 1 :]]
            if start + head.stretch.seconds + back <= then:
                trial = timetable.follow(moved)
                if trial and not trial.late:
                    order = moved
                    break
        draft = timetable.place(draft, *options[order[place]])
    return _kept(draft)


def _listed(timetable: Timetable) -> list[int]:
    return [number for number, job in enumerate(timetable.jobs) for _ in job.stretches]


def _kept(draft: Draft | None) -> Draft:
    if draft is None or draft.late:
        raise RuntimeError("a baseline broke a rule")
    return draft
