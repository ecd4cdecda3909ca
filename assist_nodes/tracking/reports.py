"""What the tracker says: the committed tasks, and their rivals that are too costly to ignore."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from assist_nodes.events.questions import CONFIDENT
from assist_nodes.events.tasks import FindingKind, Slip, TaskProgress, TaskStatus
from assist_nodes.tracking.attempt import Attempt
from assist_nodes.tracking.grammar import Grammar, Recipe
from assist_nodes.tracking.hypotheses import Hypothesis

_LEAST_PROBABILITY = 0.2
_LEAST_RISK = 0.4


@dataclass(frozen=True, slots=True)
class Told:
    """The last word on a task."""

    progress: TaskProgress
    gist: str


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
        sure = [one >= CONFIDENT for one in (probability, *(slip.probability for slip in slips))]
        gist = f"{status:s} {attempt.recipe} {attempt.done} {attempt.seen[-1]} {sure}"
        last = told.get(name)
        if last and last.gist == gist:
            continue
        episode = f"{name}@{attempt.seen[0][1]:.3f}"
        if last and attempt.seen[0][1] <= last.progress.step_time:
            episode = last.progress.episode  # another reading of the same signals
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
        told[name] = Told(progress, gist)
        news.append(progress)
    for name in told:
        if name not in standing:
            yield from _withdraw(name, told, now)
    yield from sorted(news, key=lambda progress: -progress.risk)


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
        told[name] = Told(progress, "")
        yield progress


def _set_aside(attempt: Attempt, together: Sequence[Attempt], room: str) -> bool:
    if attempt.status is not TaskStatus.UNDER_WAY or attempt.awaited is None:
        return False
    latest = max([one.seen[-1][1] for one in together if not one.over])
    return room != attempt.room or latest > attempt.seen[-1][1]


def _slips(
    attempt: Attempt, recipe: Recipe, versions: list[tuple[float, Attempt]], grammar: Grammar
) -> Iterator[Slip]:
    """A slip is as likely as all the explanations that have it."""

    def has(version: Attempt, kind: FindingKind, name: str) -> bool:
        steps = grammar.recipes[version.recipe].steps
        return any(one.kind is kind and steps[one.step].name == name for one in version.slips)

    for kind, step, seen in attempt.slips:
        name = recipe.steps[step].name
        probability = sum([weight for weight, version in versions if has(version, kind, name)])
        seen_at = dict(attempt.seen)[seen]
        yield Slip(kind, name, recipe.steps[seen].name, seen_at, min(probability, 1.0))
