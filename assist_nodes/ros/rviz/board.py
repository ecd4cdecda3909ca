"""What is going on in the home, as far as the viewer has heard."""

from dataclasses import dataclass, field

from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.base import Event
from assist_nodes.events.decisions import Concern, Decision, Kind
from assist_nodes.events.home import Availability, Presence, SensorChange
from assist_nodes.events.prompts import PromptStanding, Standing
from assist_nodes.events.tasks import NextSteps, TaskProgress, TaskStatus, Whereabouts

_STEPS_SHOWN = 3


@dataclass
class Board:
    active: dict[str, bool] = field(default_factory=dict)  # by sensor
    health: dict[str, str] = field(default_factory=dict)  # by sensor: what is wrong with it
    belief: dict[str, float] = field(default_factory=dict)  # by room
    possibly_out: bool = False
    activity: ActivityEstimate | None = None
    tasks: dict[str, TaskProgress] = field(default_factory=dict)  # by episode
    steps: tuple[str, ...] = ()
    prompt: Decision | None = None
    alerts: dict[str, Decision] = field(default_factory=dict)  # by rule: the newest

    def hear(self, event: Event) -> None:
        match event:
            case SensorChange():
                self.active[event.sensor] = event.active
            case Availability():
                self.health[event.sensor] = "" if event.available else "offline"
            case Whereabouts():
                believed = dict(zip(event.rooms, event.belief, strict=False))
                self.belief = believed or {event.room: event.probability}
            case Presence():
                self.possibly_out = event.possibly_out
            case ActivityEstimate():
                self.activity = event
            case TaskProgress() if event.status.ended or event.status is TaskStatus.POSSIBLE:
                self.tasks.pop(event.episode, None)
            case TaskProgress():
                self.tasks[event.episode] = event
            case NextSteps():
                self.steps = event.steps
            case Decision():
                self._decide(event)
            case PromptStanding(standing=Standing.OVER):
                self._end(event.episode)

    def doing(self) -> list[str]:
        now = self.activity
        lines = [f"Activity: {now.activity} ({now.probability:.0%})"] if now else []
        return lines + [
            f"{task.activity}: {task.status.replace('_', ' ')}, after {task.step}"
            for task in self.tasks.values()
        ]

    def next_steps(self) -> list[str]:
        return [f"Next: {', '.join(self.steps[:_STEPS_SHOWN])}"] if self.steps else []

    def saying(self, now: float) -> list[str]:
        return [f'"{self.prompt.text}"'] if self.prompt and now < self.prompt.expires else []

    def warnings(self) -> list[str]:
        return ["Possibly out"] * self.possibly_out + [
            f"ALERT {rule}{f': calling {newest.to}' * bool(newest.to)}"
            for rule, newest in self.alerts.items()
        ]

    def _decide(self, decision: Decision) -> None:
        if decision.kind is Kind.SENSOR:
            self.health[decision.rule] = decision.status.replace("_", " ").replace("ok", "")
        elif decision.kind is Kind.CLEAR:
            self._end(decision.episode)
        elif decision.kind is Kind.PROMPT:
            self.prompt = decision
        if decision.concern is Concern.ALERT and decision.kind in (Kind.PROMPT, Kind.NOTIFY):
            self.alerts[decision.rule] = decision

    def _end(self, episode: str) -> None:
        self.alerts = {rule: each for rule, each in self.alerts.items() if each.episode != episode}
        if self.prompt and self.prompt.episode == episode:
            self.prompt = None
