"""What to say about a slip, a stall or a request, and what must never be said.

Help with a step is graded, least first: a cue or a question, its name, and then a full instruction.
"""

import re
from collections.abc import Container
from typing import NamedTuple

from assist_nodes.careplan.wording import Wording
from assist_nodes.events.questions import CONFIDENT, Asked
from assist_nodes.events.tasks import Finding, FindingKind, Slip, TaskProgress, TaskStatus
from assist_nodes.library.model import Library, Step, Task, Thing

_MEDICINE = re.compile(
    r"\b(?:medic\w*|meds?|pills?|tablets?|capsules?|dos(?:es?|age)|drugs?|insulin|inhal\w+|"
    r"inject\w*|drops|painkillers?|prescri\w+|vitamins?)\b",
    re.IGNORECASE,
)

Sentences = list[tuple[str, dict[str, str]]]  # keys of the wording under `hint`, with their values


class Advice(NamedTuple):
    asked: Asked
    step: str
    sentences: Sentences
    why: str

    def text(self, words: Wording) -> str:
        return " ".join(words(f"hint.{key}", **values) for key, values in self.sentences)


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
            text = _frame("early", step=step.name)
            return Advice(Asked.TOLD, "", text, finding.why)
        case FindingKind.WRONG_ORDER if step.name in progress.remaining:
            return Advice(Asked.DID, step.name, _frame("remembered", step=step.name), finding.why)
        case FindingKind.OVERLONG if step.name in progress.remaining:
            return _towards(step, progress, task, finding.why)
        case FindingKind.REPETITION if ahead := _ahead(progress, task):
            text = _frame("already") + instruction(ahead[0])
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
    return Advice(Asked.DOING, "", _frame("whether_doing", doing=task.doing), why)


def whether_done(step: Step, why: str) -> Advice:
    return Advice(Asked.DID, step.name, _frame("whether_done", step=step.name), why)


def told(step: Step, why: str) -> Advice:
    return Advice(Asked.TOLD, step.name, instruction(step), why)


def shown(step: Step, task: Task, library: Library, room: str, why: str) -> Advice:
    """Where to go and what to open as well. `room` is the kind that the person is in."""
    there = task.room_of(step.name)
    sentences = _frame("doing", doing=task.doing)
    if room != there and not step.goes_to:
        sentences += _frame("go", room=there)
    if step.say:
        sentences += instruction(step)
    elif step.using and not step.or_using:
        sentences += _frame("first", start=library.things[step.using].start, step=step.name)
    elif step.using:
        sentences += _frame("look", place=step.using, other=step.or_using[0], step=step.name)
    else:
        sentences += _frame("now", step=step.name)
    return Advice(Asked.SHOWN, step.name, sentences, why)


def to_wait(wait: str, why: str) -> Advice:
    return Advice(Asked.TOLD, "", _frame("wait", step=wait), why)


def nothing_known(why: str) -> Advice:
    return Advice(Asked.TOLD, "", _frame("unknown"), why)


def to_stay(thing: Thing, why: str) -> Advice:
    return Advice(Asked.TOLD, "", _frame("stay", thing=thing.name), why)


def to_stop(thing: Thing, why: str) -> Advice:
    return Advice(Asked.TOLD, "", _frame("stop", stop=thing.stop), why)


def instruction(step: Step) -> Sentences:
    return _frame("own", text=step.say) if step.say else _frame("next", step=step.name)


def _frame(key: str, **values: str) -> Sentences:
    return [(key, values)]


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
        text = _frame("cue_thing", doing=task.doing, thing=step.using)
        return Advice(Asked.CUED, step.name, text, why)
    if step.stops:  # no time for riddles
        return told(step, why)
    return Advice(Asked.CUED, step.name, _frame("cue", doing=task.doing), why)
