"""What the person's word does to the explanations."""

from collections.abc import Iterator, Sequence

from assist_nodes.events.inputs import Reply
from assist_nodes.events.questions import Asked
from assist_nodes.tracking.attempt import Attempt, schedule
from assist_nodes.tracking.grammar import Grammar, Recipe
from assist_nodes.tracking.hypotheses import Hypothesis

_MISTAKEN = 0.01  # they may misremember, or be misheard


def weigh_answer(
    hypotheses: Sequence[Hypothesis],
    grammar: Grammar,
    *,
    task: str,
    question: tuple[Asked, str],
    reply: Reply,
    now: float,
) -> Iterator[Hypothesis]:
    asked, step = question
    did_it = reply is Reply.DONE or (asked, reply) == (Asked.DID, Reply.YES)
    for weight, attempts, committed in hypotheses:
        own = next((one for one in attempts if grammar.recipes[one.recipe].task.name == task), None)
        if asked is Asked.DOING:
            if reply is Reply.YES:
                weight *= 1.0 if own else _MISTAKEN
            else:  # they are not doing it, or no longer: either way, leave them be
                attempts = tuple(one for one in attempts if one is not own)
        elif own and did_it and not own.over:
            done = _with_step(own, grammar.recipes[own.recipe], step, now)
            attempts = tuple(done if one is own else one for one in attempts)
        yield Hypothesis(weight, attempts, committed)


def _with_step(attempt: Attempt, recipe: Recipe, name: str, now: float) -> Attempt:
    """Their word outweighs a sensor's silence."""
    place = recipe.places.get(name)
    if place is None or attempt.done >> place & 1:
        return attempt
    implied = recipe.before[place] & ~attempt.missed & ~attempt.pending(recipe)
    attempt = attempt._replace(
        done=attempt.done | implied | 1 << place,
        missed=attempt.missed & ~(1 << place),
        seen=(*attempt.seen, (place, now)),
    )
    return schedule(attempt, recipe, now)
