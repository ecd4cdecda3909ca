"""How an attempt can account for a signal, and with what probability.

These are the production probabilities of a stochastic grammar (Pynadath and Wellman, 2000). The
library gives the chance of passing over each step; the constants here give the rest.
"""

from collections.abc import Iterable
from typing import NamedTuple

from assist_nodes.events.tasks import FindingKind, TaskStatus
from assist_nodes.tracking.attempt import Attempt, finish, on_the_minute
from assist_nodes.tracking.grammar import Recipe, Signal, members

_IN_TURN = 0.6  # the next step is the first that is written; each later one is half as likely
_OPTIONAL = 0.5
_LATE = 0.5  # a step that was passed over is made up for
_AGAIN = 0.5  # something is switched on again
_STALLS = 0.3
_GIVES_UP = 0.3  # once stalled


class Move(NamedTuple):
    chance: float
    step: int
    passed: int  # steps and waits that should have come first
    forced: bool  # with one hob and one person, the attempt cannot disown a switch or a journey


def best_move(attempt: Attempt, recipe: Recipe, signal: Signal, now: float) -> Move | None:
    shown = recipe.shown_by.get(signal, 0)
    if attempt.over:
        shown &= recipe.counted | recipe.stops
    pending = attempt.pending(recipe)
    best = None
    for place in members(shown & ~attempt.done):
        step, before = recipe.steps[place], recipe.before[place]
        passed = before & pending & ~recipe.late | _cut_short(attempt, recipe, place, now)
        if attempt.missed >> place & 1:
            chance = _LATE
        elif step.stops:
            chance = _IN_TURN
        else:
            earlier = members(pending & ~before & (1 << place) - 1)
            chance = _IN_TURN / 2 ** sum(not recipe.before[one] & pending for one in earlier)
            chance *= _OPTIONAL if step.optional else 1.0
        for other in members(passed):
            chance *= recipe.steps[other].skipped
        if best is None or chance > best.chance:
            best = Move(
                chance, place, passed, bool((recipe.switches | recipe.journeys) >> place & 1)
            )
    again = (
        shown
        & attempt.done
        & (recipe.counted | (recipe.switches & ~recipe.stops if pending else 0))
    )
    if best is None and again:
        return Move(_AGAIN, again.bit_length() - 1, 0, forced=True)
    return best


def make(attempt: Attempt, recipe: Recipe, move: Move, now: float) -> Attempt:
    place, step = move.step, recipe.steps[move.step]
    seen, done = attempt.seen, attempt.done
    earlier = [at for at, (one, _) in enumerate(seen) if one == place]
    if step.times and len(earlier) >= step.times:
        attempt = attempt.slipped(FindingKind.REPETITION, 1 << place, place)
    elif step.times and earlier:
        attempt = attempt._replace(repeats=attempt.repeats + 1)
    if len(earlier) > (step.times or 1):  # the latest makes way, so that the list stays short
        seen = seen[: earlier[-1]] + seen[earlier[-1] + 1 :]
    if done >> place & 1:
        for other in members(recipe.stops):
            if recipe.steps[other].stops == step.starts:
                done &= ~(1 << other)
    missed = (attempt.missed | move.passed & ~recipe.waits) & ~(1 << place)
    # A power sensor's "off" comes late, so a later step neither implies it nor passes over it.
    implied = recipe.before[place] & ~missed & ~(recipe.late & attempt.pending(recipe))
    attempt = attempt.slipped(FindingKind.WRONG_ORDER, move.passed, place)
    return attempt._replace(
        done=done | implied | 1 << place, missed=missed, seen=(*seen, (place, now))
    )


def overdue(
    attempt: Attempt, recipe: Recipe, now: float, together: Iterable[Attempt]
) -> tuple[float, Attempt | None]:
    """The chance that its deadline passes in silence, and what is then left of the attempt."""
    if attempt.over:
        return 1.0, None
    stalled, last = attempt.status is TaskStatus.STALLED, attempt.seen[-1][0]
    waiting = attempt._replace(
        status=TaskStatus.STALLED, due=on_the_minute(now + recipe.task.lapses)
    )
    if attempt.awaited is None:
        to_ask = recipe.asked & ~attempt.done & ~attempt.missed
        return 1.0, waiting if to_ask and not stalled else finish(attempt, recipe, now)
    if not stalled:
        busy_until = max(one.seen[-1][1] for one in together) + recipe.task.patience
        if busy_until > now and not recipe.steps[attempt.awaited].within:
            return 1.0, attempt._replace(due=on_the_minute(busy_until))  # the other task first
        return _STALLS, waiting.slipped(FindingKind.OVERLONG, 1 << attempt.awaited, last)
    ended = attempt.slipped(FindingKind.OMITTED, attempt.missed, last)
    ended = ended.slipped(FindingKind.ABANDONED, 1 << attempt.awaited, last)
    return _GIVES_UP, ended._replace(status=TaskStatus.ABANDONED, due=now)


def _cut_short(attempt: Attempt, recipe: Recipe, place: int, now: float) -> int:
    """The waits before this step that cannot have run their least time."""
    short = 0
    for wait in members(recipe.before[place] & recipe.waits & ~attempt.done):
        step = recipe.steps[wait]
        began = [time for one, time in attempt.seen if recipe.before[wait] >> one & 1]
        if began and not step.optional and now < began[-1] + step.takes:
            short |= 1 << wait
    return short
