"""Which of the tracker's slips are sure enough to be findings, and their evidence in words."""

from collections.abc import Callable, Iterator

from assist_nodes.careplan.words import say_duration
from assist_nodes.events.base import MINUTE
from assist_nodes.events.questions import CONFIDENT
from assist_nodes.events.tasks import Finding, FindingKind, Slip, TaskProgress
from assist_nodes.library.model import Step, Task


def findings_in(
    progress: TaskProgress,
    task: Task,
    said: list[str],
    *,
    trusted: Callable[[Step], bool],
    clock: Callable[[float], str],
) -> Iterator[Finding]:
    """Each slip is found once, and noted in `said`. An omission covers its wrong order."""
    sure = [slip for slip in progress.slips if slip.probability >= CONFIDENT]
    omitted = {slip.step for slip in sure if slip.kind is FindingKind.OMITTED}
    for slip in sure:
        step, key = task.steps.get(slip.step), f"{slip.kind} {slip.step}"
        if step is None or key in said or not trusted(step):
            continue
        said.append(key)
        if slip.kind is FindingKind.WRONG_ORDER and slip.step in omitted:
            continue
        yield Finding(
            time=progress.time,
            kind=slip.kind,
            subject=slip.step,
            why=f"In {task.name}, {_evidence(slip, step, progress.time, clock(slip.seen_at))}.",
            activity=task.name,
            episode=progress.episode,
            probability=slip.probability,
        )


def say_minutes(seconds: float) -> str:
    return say_duration(round(seconds / MINUTE) * MINUTE or seconds)


def _evidence(slip: Slip, step: Step, now: float, at: str) -> str:
    seen, pause = f"'{slip.seen}' came at {at}", say_minutes(now - slip.seen_at)
    match slip.kind:
        case FindingKind.WRONG_ORDER if step.wait:
            return f"{seen}, before the {say_duration(step.takes)} of '{step.name}' had passed"
        case FindingKind.WRONG_ORDER:
            return f"{seen}, and no sensor had shown '{step.name}', which comes before it"
        case FindingKind.OMITTED:
            return f"no sensor showed '{step.name}', though {seen}"
        case FindingKind.REPETITION:
            return (
                f"{seen}, when it had been done {step.times} time{'s' * (step.times != 1)} already"
            )
        case FindingKind.OVERLONG:
            return f"{seen}, and {pause} later '{step.name}' is overdue"
        case _:
            return f"{seen}, and in the {pause} since then '{step.name}' has not followed"
