"""The explanations of the recent signals, each a set of attempts with a probability.

Only what is consistent with the library is kept, and the empty explanation ("nothing that the
library knows") competes with the rest. One is committed to, and given up only when it fails to
match: RESC (Tambe and Rosenbloom, 1995).
"""

from collections.abc import Iterable
from typing import NamedTuple

from assist_nodes.tracking.attempt import Attempt
from assist_nodes.tracking.grammar import Grammar

BEAM = 16
NEGLIGIBLE = 3e-3  # of the best one's weight
_LOYALTY = 2.0  # the commitment holds until another explanation is this many times as likely
_NEAR_TIE = 1.2


class Hypothesis(NamedTuple):
    weight: float
    attempts: tuple[Attempt, ...] = ()  # at most one for each task, in the order of their recipes
    committed: bool = False


NOTHING = (Hypothesis(1.0, committed=True),)


def cost_of_ignoring(attempts: Iterable[Attempt], grammar: Grammar) -> float:
    return max([grammar.recipes[one.recipe].task.cost for one in attempts], default=1.0)


def settle(candidates: Iterable[Hypothesis], grammar: Grammar) -> tuple[Hypothesis, ...]:
    """Merge, prune and normalise. The committed one comes first, and then the likeliest."""
    merged: dict[object, Hypothesis] = {}
    for one in sorted(candidates, key=lambda one: -one.weight):
        key = tuple([attempt.likeness for attempt in one.attempts])
        if same := merged.get(key):
            one = Hypothesis(
                same.weight + one.weight, same.attempts, same.committed or one.committed
            )
        merged[key] = one
    if not merged:
        return NOTHING
    kept = sorted(merged.values(), key=lambda one: -one.weight)
    chosen = _commit(kept)
    total = sum([one.weight for one in kept])
    others = [
        one for one in kept if one is not chosen and one.weight >= kept[0].weight * NEGLIGIBLE
    ]
    if len(others) >= BEAM:
        # What would be costly to ignore outlives what is merely likelier, but the empty
        # explanation stays: without it, the others would look more certain than they are.
        others.sort(
            key=lambda one: (
                bool(one.attempts),
                -one.weight * cost_of_ignoring(one.attempts, grammar),
            )
        )
        others = sorted(others[: BEAM - 1], key=lambda one: -one.weight)
    return tuple(
        [Hypothesis(one.weight / total, one.attempts, one is chosen) for one in (chosen, *others)]
    )


def _commit(ranked: list[Hypothesis]) -> Hypothesis:
    best = ranked[0].weight
    for one in ranked:
        if one.committed and one.weight * _LOYALTY >= best:
            return one
    # Kautz's minimum cardinality: of explanations that are as good, the one with the fewest tasks.
    close = [one for one in ranked if one.weight * _NEAR_TIE >= best]
    return min(close, key=lambda one: len(one.attempts))
