"""What to say about a slip, a stall or a request, and what must never be said.

Help with a step is graded, least first: a cue or a question, its name, and then a full instruction.
"""

import re
from collections.abc import Container
from typing import NamedTuple

from assist_nodes.events.questions import CONFIDENT, Asked
from assist_nodes.events.tasks import Finding, FindingKind, Slip, TaskProgress, TaskStatus
from assist_nodes.library.model import Library, Step, Task, Thing

_MEDICINE = re.compile(
    r"\b(?:medic\w*|meds?|pills?|tablets?|capsules?|dos(?:es?|age)|drugs?|insulin|inhal\w+|"
    r"inject\w*|drops|painkillers?|prescri\w+|vitamins?)\b",
    re.IGNORECASE,
)


class Advice(NamedTuple):
    asked: Asked
    step: str
    text: str
    why: str


def concerns_medicine(task: Task, library: Library) -> bool:
    """Only the care stage knows whether a dose is safe, and even a question can prompt one."""
    words = [task.name, task.doing, task.everyday]
    for step in task.steps.values():
        things = [library.things[name] for name in (step.thing, *step.or_using) if name]
        words += [step.name, step.say, *(thing.name for thing in things)]
        if any(thing.medicine for thing in things):
            return True
    return any(_MEDICINE.search(text) for text in words)


def for_finding(finding: Finding, progress: TaskProgress, task: Task) -> Advice | None:
    step = task.steps.get(finding.subject)
    if step is None or progress.status.ended:
        return None
    match finding.kind:
        case FindingKind.WRONG_ORDER if step.wait:
            text = f"It is a little early. Please {step.name} first."
            return Advice(Asked.TOLD, "", text, finding.why)
        case FindingKind.WRONG_ORDER if step.name in progress.remaining:
            return Advice(Asked.DID, step.name, f"Have you remembered to {step.name}?", finding.why)
        case FindingKind.OVERLONG if step.name in progress.remaining:
            return _towards(step, progress, task, finding.why)
        case FindingKind.REPETITION if ahead := _ahead(progress, task):
            text = f"You have done that already. {instruction(ahead[0])}"
            return Advice(Asked.TOLD, ahead[0].name, text, finding.why)
    return None


def for_stall(progress: TaskProgress, task: Task, found: Container[str]) -> Advice | None:
    """For a stall that gives no new finding: at a step to `ask` about, or at one `found` before."""
    if progress.status is not TaskStatus.STALLED or progress.probability < CONFIDENT:
        return None
    asked = [step for step in _ahead(progress, task) if step.ask and step.name in progress.unsensed]
    goal = next((step for step in _ahead(progress, task) if step.name in found), None)
    goal = goal or next(iter(asked), None)
    why = f"In {task.name}, nothing has been seen since '{progress.step}'."
    return _towards(goal, progress, task, why) if goal else None


def for_doubt(progress: TaskProgress, task: Task) -> Advice | None:
    """Ask whether they are doing the task, when a yes would make a slip sure."""
    if progress.status.ended or progress.probability >= CONFIDENT:
        return None
    started = [name in progress.done for name, step in task.steps.items() if step.starts]
    if started and not any(started) and progress.probability < 1 / 2:
        return None  # any meal begins at the cupboards

    def hangs_on_it(slip: Slip) -> bool:
        still_open = slip.step in progress.remaining or slip.seen_at == progress.time
        return still_open and slip.probability >= CONFIDENT * progress.probability

    if not (slip := next(filter(hangs_on_it, progress.slips), None)):
        return None
    why = (
        f"This may be {task.name} ({progress.probability:.0%}), and if so there is a slip at "
        f"'{slip.step}'."
    )
    return whether_doing(task, why)


def whether_doing(task: Task, why: str) -> Advice:
    return Advice(Asked.DOING, "", f"Are you {task.doing}?", why)


def whether_done(step: Step, why: str) -> Advice:
    return Advice(Asked.DID, step.name, f"Have you been able to {step.name}?", why)


def told(step: Step, why: str) -> Advice:
    return Advice(Asked.TOLD, step.name, instruction(step), why)


def shown(step: Step, task: Task, library: Library, room: str, why: str) -> Advice:
    """Where to go and what to open as well. `room` is the kind that the person is in."""
    there = task.room_of(step.name)
    sentences = [f"You are {task.doing}."]
    if room != there and not step.goes_to:
        sentences.append(f"Please go to the {there}.")
    if step.say:
        sentences.append(step.say)
    elif step.using and not step.or_using:
        sentences.append(f"First {library.things[step.using].start}, and then {step.name}.")
    elif step.using:
        places = " or the ".join((step.using, *step.or_using))
        sentences.append(f"Look in the {places}, and {step.name}.")
    else:
        sentences.append(f"Please {step.name} now.")
    return Advice(Asked.SHOWN, step.name, " ".join(sentences), why)


def to_wait(wait: str, why: str) -> Advice:
    return Advice(Asked.TOLD, "", f"There is nothing to do just yet but {wait}.", why)


def nothing_known(why: str) -> Advice:
    return Advice(Asked.TOLD, "", "I am sorry, I do not know of a next step just now.", why)


def to_stay(thing: Thing, why: str) -> Advice:
    return Advice(Asked.TOLD, "", f"The {thing.name} is still on. Please see to it first.", why)


def to_stop(thing: Thing, why: str) -> Advice:
    return Advice(Asked.TOLD, "", f"Please {thing.stop}.", why)


def instruction(step: Step) -> str:
    return step.say or f"The next step is to {step.name}."


def _ahead(progress: TaskProgress, task: Task) -> list[Step]:
    steps = [step for name, step in task.steps.items() if name in progress.remaining]
    return [step for step in steps if not step.optional and not step.wait]


def _towards(goal: Step, progress: TaskProgress, task: Task, why: str) -> Advice:
    """The first step on the way to `goal`. One that nothing senses may be done, so it is asked."""
    needed = {goal.name}
    for step in reversed(task.steps.values()):
        if step.name in needed and step.name in progress.remaining:
            needed.update(step.after)
    step = next((step for step in _ahead(progress, task) if step.name in needed), goal)
    if step.name in progress.unsensed:
        return whether_done(step, why)
    if step.using and not step.or_using:
        text = f"You were {task.doing}. The next step needs the {step.using}."
        return Advice(Asked.CUED, step.name, text, why)
    if step.stops:  # no time for riddles
        return told(step, why)
    return Advice(Asked.CUED, step.name, f"You were {task.doing}. What comes next?", why)
