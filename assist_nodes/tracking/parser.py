"""Extends every explanation by one signal: it continues a task, starts one, or is a stray.

Weights are likelihood ratios against "a use of this thing that no task accounts for".
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from typing import NamedTuple

from assist_nodes.library.model import Task
from assist_nodes.tracking.attempt import Attempt, excuse, schedule
from assist_nodes.tracking.grammar import Edge, Grammar, Recipe, Signal
from assist_nodes.tracking.hypotheses import BEAM, NEGLIGIBLE, Hypothesis, settle
from assist_nodes.tracking.moves import Move, best_move, make

_STRAY = 0.3  # a use that is no part of the task at hand
_FAMILIAR = 0.7  # the same, of something that the task has used already
_DISOWNED = 0.005
_ONE_MORE_TASK = 0.5  # with _STRAY, this is Kautz's preference for the fewest tasks
_STARTS_OVER = 0.05
_CHANCE_OF_OTHER_SIGNALS = 0.3  # that what comes next is a switching off, or a change of room


@dataclass(frozen=True, slots=True)
class Scene:
    """What the parser needs to know of the moment of a signal."""

    now: float
    room: str
    holding: Container[object]  # signals whose state holds at present
    blind: Callable[[Recipe], int]
    per_day: Callable[[Task], float]


class _Branch(NamedTuple):
    weight: float
    parent: Hypothesis
    attempt: Attempt | None = None
    move: Move | None = None


def parse(
    hypotheses: Sequence[Hypothesis], signal: Signal, scene: Scene, grammar: Grammar
) -> tuple[Hypothesis, ...] | None:
    """The new explanations, or None if the signal means nothing to any of them."""
    starts = list(_starts(signal, scene, grammar))
    attempts = {id(one): one for hypothesis in hypotheses for one in hypothesis.attempts}
    moves = {
        key: move
        for key, one in attempts.items()
        if (move := best_move(one, grammar.recipes[one.recipe], signal, scene.now))
    }
    if not moves and not starts and not (attempts and signal.edge is Edge.ON):
        return None
    branches: list[_Branch] = []
    heir = None
    for hypothesis in hypotheses:
        own = list(_branches(hypothesis, signal, scene, grammar, moves, starts))
        if hypothesis.committed:
            heir = max(own, key=lambda branch: branch.weight)
        branches += own
    branches = nlargest(2 * BEAM, branches, key=lambda branch: branch.weight)
    least, made = branches[0].weight * NEGLIGIBLE, {}
    children = []
    for branch in branches:
        if branch.weight < least:
            break
        kept = branch.parent.attempts
        if branch.attempt is not None and branch.move is not None:
            recipe = grammar.recipes[branch.attempt.recipe]
            if id(branch.attempt) not in made:
                made[id(branch.attempt)] = _advance(branch.attempt, recipe, branch.move, scene)
            others = [one for one in kept if grammar.recipes[one.recipe].task is not recipe.task]
            kept = tuple(sorted([*others, made[id(branch.attempt)]], key=lambda one: one.recipe))
        children.append(Hypothesis(branch.weight, kept, branch is heir))
    return settle(children, grammar)


def _advance(attempt: Attempt, recipe: Recipe, move: Move, scene: Scene) -> Attempt:
    attempt = make(attempt, recipe, move, scene.now)._replace(room=scene.room)
    return schedule(excuse(attempt, recipe, scene.holding), recipe, scene.now)


def _starts(
    signal: Signal, scene: Scene, grammar: Grammar
) -> Iterator[tuple[float, Attempt, Move]]:
    if signal.edge is not Edge.ON:
        return
    for number in grammar.index.get(signal, ()):
        recipe = grammar.recipes[number]
        fresh = Attempt(number, blind=scene.blind(recipe))
        if move := best_move(fresh, recipe, signal, scene.now):
            rate = scene.per_day(recipe.task) * recipe.share * move.chance
            yield rate / grammar.per_day[signal.source], fresh, move


def _branches(
    parent: Hypothesis,
    signal: Signal,
    scene: Scene,
    grammar: Grammar,
    moves: dict[int, Move],
    starts: Iterable[tuple[float, Attempt, Move]],
) -> Iterator[_Branch]:
    chance = grammar.chance[signal.source] if signal.edge is Edge.ON else _CHANCE_OF_OTHER_SIGNALS
    stray, unfinished = 1.0, set()
    for attempt in parent.attempts:
        recipe, move = grammar.recipes[attempt.recipe], moves.get(id(attempt))
        if move:
            yield _Branch(parent.weight * move.chance / chance, parent, attempt, move)
        if attempt.awaited is not None:
            unfinished.add(recipe.task.name)
        if move and move.forced:
            stray = _DISOWNED
        elif signal.edge is Edge.ON and attempt.awaited is not None and attempt.room == scene.room:
            familiar = recipe.shown_by.get(signal, 0) & attempt.done
            stray = min(stray, _FAMILIAR if familiar else _STRAY)
    weight = parent.weight * stray
    yield _Branch(weight, parent)
    for ratio, fresh, first in starts:
        if grammar.recipes[fresh.recipe].task.name in unfinished:
            ratio *= _STARTS_OVER
        yield _Branch(weight * ratio * _ONE_MORE_TASK ** len(unfinished), parent, fresh, first)
