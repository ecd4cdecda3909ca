"""The planning stage: it follows the person, and speaks only when they stall, slip or ask."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from assist_nodes.careplan.model import CarePlan, LeftOnAlert
from assist_nodes.careplan.schedule import Calendar
from assist_nodes.errors import InputError
from assist_nodes.events.base import MINUTE, NEVER, Event
from assist_nodes.events.home import Presence, SensorChange
from assist_nodes.events.inputs import Answer, Reply
from assist_nodes.events.prompts import Hint, PromptStanding, Standing
from assist_nodes.events.questions import CONFIDENT, Asked, episode_for
from assist_nodes.events.tasks import Finding, FindingKind, NextSteps, TaskProgress, TaskStatus
from assist_nodes.library.loader import load_library
from assist_nodes.library.matching import Fittings
from assist_nodes.planning import advice
from assist_nodes.planning.advice import Advice
from assist_nodes.planning.asking import on_request
from assist_nodes.planning.planner import Goal, Plan, Planner, Situation
from assist_nodes.planning.present import Followed, active_things, left_behind, situation, under_way
from assist_nodes.stage import Stage

_FRESH = 3 * MINUTE
_TIME_TO_ACT = 2 * MINUTE  # after which a stall gets the next grade of help
_BETWEEN_GUESSES = 30 * MINUTE  # "Are you making tea?" is tiresome when the guess is wrong
_AWAKE = 5 * MINUTE  # in quiet hours, a hint needs a sign of life this recent
_NO_TASK = "next step"


@dataclass(frozen=True, slots=True)
class OpenHint:
    episode: str
    asked: Asked
    step: str
    requested: bool = False
    presses: float | None = None  # when to say more


@dataclass
class PlanningState:
    tasks: dict[str, Followed] = field(default_factory=dict)
    hints: dict[str, OpenHint] = field(default_factory=dict)  # by task; one at most
    left_on: dict[str, str] = field(default_factory=dict)  # the episode of each sensor's hint
    active: dict[str, bool] = field(default_factory=dict)
    steps: tuple[str, ...] = ()
    order: tuple[str, ...] = ()
    room: str = ""  # the kind in which life last showed
    last_life: float = 0.0
    last_guess: float = 0.0
    possibly_out: bool = False


class PlanningStage(Stage[PlanningState]):
    state_type = PlanningState

    def __init__(self, plan: CarePlan, state: PlanningState) -> None:
        super().__init__(plan, state)
        self.library = library = load_library(plan.home.library)
        self._home = Fittings(library, plan.home)
        self._planner = Planner(library)
        tasks = library.tasks.items()
        self._planned = {n: t for n, t in tasks if not advice.concerns_medicine(t, library)}
        self._helped = {n: t for n, t in self._planned.items() if n in plan.activities}
        alerted = {one.sensor for one in plan.alerts.values() if isinstance(one, LeftOnAlert)}
        # An alert has its own words and times for switching a thing off.
        self._alerted = {
            self._home.things[name].name for name in alerted & self._home.things.keys()
        }
        self._tidied_for = {
            sensor: name
            for name, task in tasks
            if name in plan.activities
            for part in task.parts
            for step in part.steps
            if step.thing
            for sensor in self._home.sensors_on(step.thing, part.room)
            if sensor not in alerted
        }
        state.tasks = {name: one for name, one in state.tasks.items() if name in self._planned}
        state.hints = {
            name: hint
            for name, hint in state.hints.items()
            if name in self._helped and (not hint.step or hint.step in self._helped[name].steps)
        }

    def present(self, now: float) -> tuple[list[Goal], Situation]:
        """The tasks under way, and the state of the home."""
        state, live = self.state, under_way(self.state.tasks)
        active = active_things(self._home, state.active)
        return [one.goal(now) for one in live], situation(live, state.room, active, state.order)

    def handle(self, event: Event) -> Iterable[Event]:
        state = self.state
        match event:
            case SensorChange() if event.sensor in self._home.sensors:
                if event.life:
                    state.last_life = event.time
                    state.room = self._home.room_kinds[self._home.sensors[event.sensor].room]
                if event.sensor in self._home.things:
                    return self._sense(event)
            case TaskProgress() if event.activity in self._planned:
                return self._follow(event)
            case Finding(kind=FindingKind.LEFT_ON) if event.subject in self._tidied_for:
                return self._tidy(event)
            case Finding() if event.activity in self._helped and event.activity in state.tasks:
                followed, task = state.tasks[event.activity], self._helped[event.activity]
                if event.kind is FindingKind.OVERLONG:
                    followed.overdue.append(event.subject)
                what = advice.for_finding(event, followed.progress, task)
                return self._offer(task.name, what, event.time)
            case Answer(reply=Reply.NEXT):
                return self._help(event.time)
            case Answer():
                return self._hear(event)
            case Presence():
                state.possibly_out = event.possibly_out
                if event.possibly_out:
                    return self._drop(event.time)
        return ()

    def next_wake(self) -> float:
        for hint in self.state.hints.values():
            return hint.presses or NEVER
        return NEVER

    def wake(self, now: float) -> Iterator[Event]:
        for name, hint in list(self.state.hints.items()):
            self.state.hints[name], followed = replace(hint, presses=None), self.state.tasks[name]
            progress = followed.progress
            # Only a sensor's silence shows that they are still stuck.
            stuck = set(followed.overdue).intersection(progress.remaining)
            if stuck and progress.status is TaskStatus.STALLED:
                why = f"In {name}, nothing has followed the last hint about '{hint.step}'."
                yield from self._offer(name, self._more(name, hint, why), now)

    def _sense(self, change: SensorChange) -> Iterator[Event]:
        self.state.active[change.sensor] = change.active
        if not change.active and (episode := self.state.left_on.pop(change.sensor, "")):
            yield PromptStanding(change.time, episode, Standing.OVER)
        if self.state.steps:
            yield from self._replan(change.time)

    def _follow(self, progress: TaskProgress) -> Iterator[Event]:
        state, name, now = self.state, progress.activity, progress.time
        before, hint = state.tasks.get(name), state.hints.get(name)
        same = before is not None and before.progress.episode == progress.episode
        if hint and (not before or not same or _stale(hint, before.progress, progress)):
            yield from self._drop(now)
        in_the_plan = before is not None and before.under_way
        followed = state.tasks[name] = before if before and same else Followed(progress)
        followed.update(progress)
        if in_the_plan or followed.under_way:
            yield from self._replan(now)
        if task := self._helped.get(name):
            if followed.wants_help and progress.probability >= CONFIDENT:
                followed.wants_help = False
                yield from self._help(now)
            elif guess := advice.for_doubt(progress, task):
                # Someone who has gone to sit down is more likely letting something else simmer.
                here = any(part.room == state.room for part in task.parts)
                if here and now - state.last_guess >= _BETWEEN_GUESSES:
                    yield from self._offer(name, guess, now)
            else:
                stall = advice.for_stall(progress, task, followed.overdue)
                yield from self._offer(name, stall, now)

    def _plan(self, now: float) -> Plan:
        try:
            return self._planner.plan(*self.present(now))
        except InputError:  # they have left a task in a state with no safe way on
            return self._planner.plan([])

    def _replan(self, now: float) -> Iterator[Event]:
        plan = self._plan(now)
        self.state.order, entries = plan.order, plan.entries
        if (steps := tuple([entry.name for entry in entries])) != self.state.steps:
            self.state.steps = steps
            yield NextSteps(
                now,
                steps,
                tuple([entry.task for entry in entries]),
                tuple([entry.seconds for entry in entries]),
                tuple([entry.start for entry in entries]),
            )

    def _help(self, now: float) -> Iterator[Event]:
        """They asked, so neither quiet hours nor having said it before holds it back."""
        state = self.state
        tasks = {name: one.progress for name, one in state.tasks.items() if name in self._helped}
        active = active_things(self._home, state.active)
        name, what = on_request(self._plan(now), tasks, active, self.library)
        if not name:
            yield Hint(
                now,
                _NO_TASK,
                f"{_NO_TASK}@{now:.3f}",
                what.text(self.plan.words),
                what.why,
                now + _FRESH,
            )
            return
        if what.step and (last := state.hints.get(name)) and last.step == what.step:
            # Nothing will ever show an unsensed step, so only their word can move the plan on.
            if last.asked is Asked.SHOWN and what.step in tasks[name].unsensed:
                what = advice.whether_done(self._helped[name].steps[what.step], what.why)
            else:
                what = self._more(name, last, what.why)
        yield from self._say(name, what, now, True)

    def _hear(self, answer: Answer) -> Iterator[Event]:
        for name, hint in list(self.state.hints.items()):
            if hint.episode != answer.episode:
                continue
            stuck = answer.reply is Reply.LOST or (
                answer.reply is Reply.NO and hint.asked in (Asked.DID, Asked.CUED)
            )
            if stuck and hint.step in self._helped[name].steps:
                why = f"About '{hint.step}', they answered '{answer.reply}'."
                yield from self._say(name, self._more(name, hint, why), answer.time, hint.requested)
            elif hint.asked in (Asked.DOING, Asked.DID) or answer.reply is not Reply.YES:
                yield from self._drop(answer.time)
                confirmed = (hint.asked, answer.reply) == (Asked.DOING, Reply.YES)
                self.state.tasks[name].wants_help = hint.requested and confirmed

    def _more(self, name: str, hint: OpenHint, why: str) -> Advice:
        """The next grade of help with the same step."""
        task = self._helped[name]
        if hint.asked in (Asked.DID, Asked.CUED):
            return advice.told(task.steps[hint.step], why)
        return advice.shown(task.steps[hint.step], task, self.library, self.state.room, why)

    def _offer(self, name: str, what: Advice | None, now: float) -> Iterator[Event]:
        """Help that nobody asked for."""
        if what is None or not self._may_speak(now):
            return
        task, followed = self._helped[name], self.state.tasks[name]
        step = task.steps.get(what.step)
        if step and (step.stops in self._alerted or self._leaves_a_hob(task.room_of(step.name))):
            return
        if episode_for(what.asked, followed.progress.episode, what.step) not in followed.said:
            yield from self._say(name, what, now, False)

    def _say(self, name: str, what: Advice, now: float, requested: bool) -> Iterator[Event]:
        followed = self.state.tasks[name]
        episode = episode_for(what.asked, followed.progress.episode, what.step)
        if episode not in followed.said:
            followed.said.append(episode)
        yield from self._drop(now)
        presses = now + _TIME_TO_ACT if what.step and what.asked is not Asked.SHOWN else None
        self.state.hints[name] = OpenHint(episode, what.asked, what.step, requested, presses)
        if what.asked is Asked.DOING:
            self.state.last_guess = now
        yield Hint(now, name, episode, what.text(self.plan.words), what.why, now + _FRESH)

    def _tidy(self, finding: Finding) -> Iterator[Event]:
        sensor, now = finding.subject, finding.time
        room = self._home.room_kinds[self._home.sensors[sensor].room]
        if self._may_speak(now) and not self._leaves_a_hob(room):
            self.state.left_on[sensor] = episode = f"{sensor}@{now:.3f}"
            text = advice.to_stop(self._home.things[sensor], finding.why).text(self.plan.words)
            yield Hint(now, self._tidied_for[sensor], episode, text, finding.why, now + _FRESH)

    def _drop(self, now: float) -> list[Event]:
        hints, self.state.hints = self.state.hints, {}
        return [PromptStanding(now, hint.episode, Standing.OVER) for hint in hints.values()]

    def _leaves_a_hob(self, room: str) -> bool:
        return bool(left_behind(room, active_things(self._home, self.state.active), self.library))

    def _may_speak(self, now: float) -> bool:
        person = self.plan.person
        quiet = person.quiet_hours and Calendar(person.timezone).inside(person.quiet_hours, now)
        return not self.state.possibly_out and not (quiet and now - self.state.last_life > _AWAKE)


def _stale(hint: OpenHint, before: TaskProgress, now: TaskProgress) -> bool:
    if now.status.ended:
        return True
    return hint.step not in now.remaining if hint.step else now.step_time > before.step_time
