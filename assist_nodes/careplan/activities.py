"""Checks the activities that a plan names against the library, which is read only if need be."""

from collections.abc import Sequence

from assist_nodes.careplan.explain import refusal
from assist_nodes.careplan.faults import EntryError, Location, UnknownNameError
from assist_nodes.careplan.model import CarePlan
from assist_nodes.careplan.names import fold_key, nearest
from assist_nodes.careplan.syntax import quote
from assist_nodes.careplan.tree import Node


def resolve_activities(plan: CarePlan, root: Node) -> CarePlan:
    """The plan with each activity spelt as the library spells it."""
    conditions = {
        name: reminder.unless
        for name, reminder in plan.reminders.items()
        if reminder.unless and reminder.unless.activity
    }
    if not conditions and not plan.activities and not plan.home.library:
        return plan
    from assist_nodes.library.names import guided_activities, recognised_activities

    reminders = dict(plan.reminders)
    recognised = recognised_activities(plan.home.library) if conditions else ()
    for name, unless in conditions.items():
        where: Location = ("reminders", name, "unless", "activity")
        if not (activity := _spelling(unless.activity, recognised)):
            problem = "is not an activity that can be recognised"
            raise refusal(root, where, UnknownNameError(problem, unless.activity, recognised))
        resolved = unless.model_copy(update={"activity": activity})
        reminders[name] = reminders[name].model_copy(update={"unless": resolved})

    activities = {}
    guided = guided_activities(plan.home.library)  # which also refuses a broken library
    for name, settings in plan.activities.items():
        if not (activity := _spelling(name, guided)):
            meant = nearest(name, guided)
            hint = f"Did you mean {quote(meant)}?" if meant else f"Choose from {', '.join(guided)}."
            correct = meant or next(iter(guided), "pasta")
            problem = (
                f"the library has no steps for {quote(name)}. {hint} "
                f"For example, `activities: [{correct}]`."
            )
            raise refusal(root, ("activities",), EntryError(problem, name))
        activities[activity] = settings
    return plan.model_copy(update={"reminders": reminders, "activities": activities})


def _spelling(name: str, known: Sequence[str]) -> str:
    return next((each for each in known if fold_key(each) == fold_key(name)), "")
