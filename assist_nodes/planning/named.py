"""A plan for activities that someone names, as the command and the service give it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from assist_nodes.careplan.names import fold_key
from assist_nodes.careplan.syntax import quote
from assist_nodes.errors import InputError
from assist_nodes.library.entries import suggestion
from assist_nodes.library.model import Library
from assist_nodes.planning.advice import concerns_medicine
from assist_nodes.planning.planner import Goal, Plan, from_scratch

MOST_ACTIVITIES = 20


def goals_named(names: Sequence[str], library: Library, begun: Sequence[Goal] = ()) -> list[Goal]:
    """A task that is under way goes on from where it is. Raises InputError."""
    if len(names) > MOST_ACTIVITIES:
        raise InputError(f"a plan takes at most {MOST_ACTIVITIES} activities. Name fewer.")
    goals: dict[str, Goal] = {}
    for typed in names:
        if not (task := library.tasks.get(name := fold_key(typed))):
            raise InputError(
                f"the library has no steps for {quote(typed)}. {suggestion(name, library.tasks)}"
            )
        if name in goals:
            raise InputError(f"{quote(name)} is named twice. Name it once.")
        if concerns_medicine(task, library):
            raise InputError(
                f"{quote(name)} involves medicine, and only the care plan's `medications` know "
                "whether a dose is safe. Leave it out."
            )
        goals[name] = next((goal for goal in begun if goal.task == name), from_scratch(task))
    return list(goals.values())


def clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes}:{seconds:02}"


def as_text(plan: Plan) -> str:
    return "\n".join(_lines(plan)) if plan.entries else "There is nothing to do."


def _lines(plan: Plan) -> Iterator[str]:
    work = 0.0
    for (task, part, room), entries in groupby(plan.entries, lambda e: (e.task, e.part, e.room)):
        yield f"{task}: {part}, in the {room}"
        for entry in entries:
            length = f" ({clock(entry.seconds)}, hands free)" if entry.wait else ""
            yield f"{clock(entry.start):>9}  {entry.name}{length}"
            work += 0.0 if entry.wait else entry.seconds
    yield f"\nIt takes {clock(plan.seconds)} (minutes and seconds), of which {clock(work)} is work."
    if plan.late:
        yield "No order was found that keeps every longest wait."
