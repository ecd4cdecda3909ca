"""The planning stage: it follows the person, and speaks only when they stall or slip."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from assist_nodes.careplan.model import CarePlan, LeftOnAlert
from assist_nodes.careplan.schedule import Calendar
from assist_nodes.events.base import MINUTE, Event
from assist_nodes.events.home import Presence, SensorChange
from assist_nodes.events.inputs import Answer, Reply
from assist_nodes.events.prompts import Hint, PromptStanding, Standing
from assist_nodes.events.questions import Asked, episode_for
from assist_nodes.events.tasks import Finding, FindingKind, NextSteps, TaskProgress, TaskStatus
from assist_nodes.library.loader import load_library
from assist_nodes.library.matching import Fittings
from assist_nodes.planning import advice
from assist_nodes.planning.advice import Advice
from assist_nodes.planning.planner import Planner
from assist_nodes.stage import Stage

_FRESH = 3 * MINUTE
_BETWEEN_GUESSES = 30 * MINUTE  # "Are you making tea?" is tiresome when the guess is wrong
_AWAKE = 5 * MINUTE  # in quiet hours, a hint needs a sign of life this recent


@dataclass
class Followed:
    progress: TaskProgress
    said: list[str] = field(default_factory=list)  # episodes, so that nothing is said twice
    overdue: list[str] = field(default_factory=list)  # steps, by diagnosis's findings


@dataclass(frozen=True, slots=True)
class OpenHint:
    episode: str
    asked: Asked
    step: str


@dataclass
class PlanningState:
    tasks: dict[str, Followed] = field(default_factory=dict)
    hints: dict[str, OpenHint] = field(default_factory=dict)  # by task
    left_on: dict[str, str] = field(default_factory=dict)  # the episode of each sensor's hint
    active: dict[str, bool] = field(default_factory=dict)
    steps: tuple[str, ...] = ()
    last_life: float = 0.0
    last_guess: float = 0.0
    possibly_out: bool = False


class PlanningStage(Stage[PlanningState]):
    state_type = PlanningState

    def __init__(self, plan: CarePlan, state: PlanningState) -> None:
        super().__init__(plan, state)
        library = load_library(plan.home.library)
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

    def handle(self, event: Event) -> Iterable[Event]:
        state = self.state
        match event:
            case SensorChange():
                if event.life:
                    state.last_life = event.time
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
                return self._say(task.name, what, event.time)
            case Answer():
                return self._hear(event)
            case Presence():
                state.possibly_out = event.possibly_out
                if event.possibly_out:
                    return [one for name in [*state.hints] for one in self._drop(name, event.time)]
        return ()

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
            yield from self._drop(name, now)
        followed = state.tasks[name] = before if before and same else Followed(progress)
        followed.progress = progress
        yield from self._replan(now)
        if task := self._helped.get(name):
            if guess := advice.for_doubt(progress, task):
                if now - state.last_guess >= _BETWEEN_GUESSES:
                    yield from self._say(name, guess, now)
            else:
                yield from self._say(name, advice.for_stall(progress, task, followed.overdue), now)

    def _replan(self, now: float) -> Iterator[Event]:
        state, things = self.state, self._home.things
        active = frozenset(things[n].name for n, on in state.active.items() if on and n in things)
        live = [one.progress for one in state.tasks.values() if not one.progress.status.ended]
        rows = []
        for progress in sorted(live, key=lambda progress: progress.started):
            if progress.status is not TaskStatus.POSSIBLE:
                task = self._planned[progress.activity]
                actions, active = self._planner.plan(task, progress.remaining, active)
                rows += [(action.name, task.name, action.seconds) for action in actions]
        steps = tuple([row[0] for row in rows])
        if steps != state.steps:
            state.steps = steps
            yield NextSteps(now, steps, tuple([r[1] for r in rows]), tuple([r[2] for r in rows]))

    def _hear(self, answer: Answer) -> Iterator[Event]:
        for name, hint in list(self.state.hints.items()):
            if hint.episode == answer.episode:
                yield from self._drop(name, answer.time)
                step = self._helped[name].steps.get(hint.step) if name in self._helped else None
                if step and (hint.asked, answer.reply) == (Asked.DID, Reply.NO):
                    why = f"Asked about '{step.name}', they said no."
                    told = Advice(Asked.TOLD, step.name, advice.instruction(step), why)
                    yield from self._say(name, told, answer.time)

    def _say(self, name: str, what: Advice | None, now: float) -> Iterator[Event]:
        if what is None or not self._may_speak(now) or name not in self.state.tasks:
            return
        step = self._planned[name].steps.get(what.step)
        if step and step.stops in self._alerted:
            return
        followed = self.state.tasks[name]
        episode = episode_for(what.asked, followed.progress.episode, what.step)
        if episode not in followed.said:
            followed.said.append(episode)
            yield from self._drop(name, now)
            self.state.hints[name] = OpenHint(episode, what.asked, what.step)
            if what.asked is Asked.DOING:
                self.state.last_guess = now
            yield Hint(now, name, episode, what.text, what.why, now + _FRESH)

    def _tidy(self, finding: Finding) -> Iterator[Event]:
        sensor, now = finding.subject, finding.time
        if self._may_speak(now):
            self.state.left_on[sensor] = episode = f"{sensor}@{now:.3f}"
            text = f"Please {self._home.things[sensor].stop}."
            yield Hint(now, self._tidied_for[sensor], episode, text, finding.why, now + _FRESH)

    def _drop(self, name: str, now: float) -> Iterator[Event]:
        if hint := self.state.hints.pop(name, None):
            yield PromptStanding(now, hint.episode, Standing.OVER)

    def _may_speak(self, now: float) -> bool:
        person = self.plan.person
        quiet = person.quiet_hours and Calendar(person.timezone).inside(person.quiet_hours, now)
        return not self.state.possibly_out and not (quiet and now - self.state.last_life > _AWAKE)


def _stale(hint: OpenHint, before: TaskProgress, now: TaskProgress) -> bool:
    if now.status.ended:
        return True
    return hint.step not in now.remaining if hint.step else now.step_time > before.step_time
