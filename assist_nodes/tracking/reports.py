"""What the tracker says: the committed tasks, and their rivals that are too costly to ignore."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from assist_nodes.events.questions import CONFIDENT
from assist_nodes.events.tasks import FindingKind, Slip, TaskProgress, TaskStatus
from assist_nodes.tracking.attempt import Attempt
from assist_nodes.tracking.grammar import Grammar, Recipe
from assist_nodes.tracking.hypotheses import Hypothesis

_LEAST_PROBABILITY = 0.15
_LEAST_RISK = 0.4
_STOPPAGES = (FindingKind.OVERLONG, FindingKind.ABANDONED)


@dataclass(frozen=True, slots=True)
class Told:
    """The last word on a task."""

    progress: TaskProgress
    gist: str = ""
    middle: float = 0.0  # the time of the middle one of its signals


def report(
    hypotheses: Sequence[Hypothesis], grammar: Grammar, told: dict[str, Told], now: float, room: str
) -> Iterator[TaskProgress]:
    """Yield what has changed, the costliest to ignore first, and note it in `told`."""
    by_task: dict[str, list[tuple[float, Attempt]]] = {}
    for weight, attempts, _ in hypotheses:
        for attempt in attempts:
            name = grammar.recipes[attempt.recipe].task.name
            by_task.setdefault(name, []).append((weight, attempt))
    committed, news, standing = hypotheses[0].attempts, [], set()
    for name, versions in by_task.items():
        attempt = versions[0][1]
        recipe, probability = grammar.recipes[attempt.recipe], sum([one[0] for one in versions])
        if attempt in committed:
            status = (
                TaskStatus.SUSPENDED if _set_aside(attempt, committed, room) else attempt.status
            )
        elif attempt.over or probability < max(_LEAST_PROBABILITY, _LEAST_RISK / recipe.task.cost):
            continue
        else:
            status = TaskStatus.POSSIBLE
        standing.add(name)
        slips = tuple(_slips(attempt, recipe, versions, grammar))
        gist, last = _gist(status, attempt, probability, slips), told.get(name)
        if last and (last.gist == gist or _afterthought(attempt, last.progress)):
            continue
        episode = f"{name}@{attempt.seen[0][1]:.3f}"
        if last and attempt.seen[0][1] <= last.middle:
            episode = last.progress.episode  # another reading of much the same signals
        elif last:
            yield from _withdraw(name, told, now)
        left = recipe.everything & ~attempt.done
        progress = TaskProgress(
            time=now,
            activity=name,
            episode=episode,
            status=status,
            probability=min(probability, 1.0),
            risk=probability * recipe.task.cost,
            started=attempt.seen[0][1],
            step=recipe.steps[attempt.seen[-1][0]].name,
            step_time=attempt.seen[-1][1],
            done=recipe.names(attempt.done),
            remaining=recipe.names(left),
            unsensed=recipe.names(left & (attempt.blind | ~recipe.sensed)),
            slips=slips,
        )
        told[name] = Told(progress, gist, attempt.seen[len(attempt.seen) // 2][1])
        news.append(progress)
    for name in told:
        if name not in standing:
            yield from _withdraw(name, told, now)
    yield from sorted(news, key=lambda progress: -progress.risk)


def _gist(status: TaskStatus, attempt: Attempt, probability: float, slips: Sequence[Slip]) -> str:
    """What must change for there to be news. A drift in the probabilities is none."""
    sure = [one >= CONFIDENT for one in (probability, *[slip.probability for slip in slips])]
    return f"{status:s} {attempt.recipe} {attempt.done} {attempt.seen[-1]} {sure}"


def _afterthought(attempt: Attempt, last: TaskProgress) -> bool:
    """Less likely readings of a task end a little after the one that was reported."""
    ended = last.status in (TaskStatus.DONE, TaskStatus.ABANDONED)
    return ended and attempt.seen[-1][1] <= last.time


def _withdraw(name: str, told: dict[str, Told], now: float) -> Iterator[TaskProgress]:
    if not told[name].progress.status.ended:
        progress = replace(
            told[name].progress,
            time=now,
            status=TaskStatus.WITHDRAWN,
            probability=0.0,
            risk=0.0,
            slips=(),
        )
        told[name] = Told(progress, middle=told[name].middle)
        yield progress


def _set_aside(attempt: Attempt, together: Sequence[Attempt], room: str) -> bool:
    if attempt.status is not TaskStatus.UNDER_WAY or attempt.awaited is None:
        return False
    latest = max([one.seen[-1][1] for one in together if not one.over])
    return room != attempt.room or latest > attempt.seen[-1][1]


def _slips(
    attempt: Attempt, recipe: Recipe, versions: list[tuple[float, Attempt]], grammar: Grammar
) -> Iterator[Slip]:
    """A slip is as likely as all the explanations that bear it out."""

    def has(version: Attempt, kind: FindingKind, name: str) -> bool:
        place = grammar.recipes[version.recipe].places.get(name)
        if place is None:
            return False
        # Explanations may differ on which step it stopped at, and agree that this one is to come.
        stopped = version.status in (TaskStatus.STALLED, TaskStatus.ABANDONED)
        if (
            kind in _STOPPAGES
            and stopped
            and version.awaited is not None
            and not version.done >> place & 1
        ):
            return True
        return any(one.kind is kind and one.step == place for one in version.slips)

    for kind, step, seen in attempt.slips:
        name = recipe.steps[step].name
        probability = sum([weight for weight, version in versions if has(version, kind, name)])
        seen_at = dict(attempt.seen)[seen]
        yield Slip(kind, name, recipe.steps[seen].name, seen_at, min(probability, 1.0))
