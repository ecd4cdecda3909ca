"""The answer to "What do I do now?"."""

from collections.abc import Mapping

from assist_nodes.events.questions import CONFIDENT
from assist_nodes.events.tasks import TaskProgress
from assist_nodes.library.model import Library
from assist_nodes.planning import advice
from assist_nodes.planning.advice import Advice
from assist_nodes.planning.planner import Plan
from assist_nodes.planning.present import left_behind

_WORTH_A_WAIT = 30.0  # a step that is nearer than this may as well be named
_WHY = "They asked what to do next."


def on_request(
    plan: Plan, helped: Mapping[str, TaskProgress], active: Mapping[str, str], library: Library
) -> tuple[str, Advice]:
    """The task that the advice is about, if any, and the advice."""
    live = [one for one in helped.values() if not one.status.ended]
    sure = {one.activity for one in live if one.probability >= CONFIDENT}
    ours = [one for one in plan.entries if one.task in sure]
    steps = [one for one in ours if not one.wait and one.name in library.tasks[one.task].steps]
    waits = [one for one in ours if one.wait and one.start < _WORTH_A_WAIT < one.seconds]
    if waits and (not steps or steps[0].start > _WORTH_A_WAIT):
        return waits[0].task, advice.to_wait(waits[0].name, _WHY)
    if steps:
        first = steps[0]
        if thing := left_behind(first.room, active, library):
            return "", advice.to_stay(thing, _WHY)
        return first.task, advice.told(library.tasks[first.task].steps[first.name], _WHY)
    if live and not sure:
        guess = max(live, key=lambda one: one.probability)
        return guess.activity, advice.whether_doing(library.tasks[guess.activity], _WHY)
    return "", advice.nothing_known(_WHY)
