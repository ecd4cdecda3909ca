"""What an answer would be about: the last prompt, and the doses that are due."""

from dataclasses import dataclass, field

from assist_nodes.events.base import MINUTE, Event
from assist_nodes.events.decisions import Concern, Decision, Kind
from assist_nodes.events.prompts import Delivery, PromptStanding, Standing

_IN_MIND = 2 * MINUTE  # after it was said
_REMEMBERED = 8  # deliveries


@dataclass
class DueDose:
    rule: str
    until: float  # when its last prompt expires
    waiting: bool = False


@dataclass
class Topic:
    prompt: Delivery | None = None
    spoken: float | None = None
    sent: list[Delivery] = field(default_factory=list)
    doses: dict[str, DueDose] = field(default_factory=dict)  # by episode

    def hear(self, event: Event) -> None:
        match event:
            case Decision(kind=Kind.PROMPT, concern=Concern.MEDICATION, urgent=False):
                others = {e: dose for e, dose in self.doses.items() if dose.rule != event.rule}
                self.doses = others | {event.episode: DueDose(event.rule, event.expires)}
            case PromptStanding(standing=Standing.OVER):
                self.doses.pop(event.episode, None)
                if self.prompt and self.prompt.episode == event.episode:
                    self.forget()
            case PromptStanding() if event.episode in self.doses:
                self.doses[event.episode].waiting = event.standing is Standing.WAITING

    def offer(self, delivery: Delivery) -> None:
        """A screen shows it at once, so a button may answer it before it is said."""
        self.sent = [*self.sent[1 - _REMEMBERED :], delivery]
        if not self.just_said(delivery.time):
            self.prompt, self.spoken = delivery, None

    def sent_as(self, delivery_id: str) -> Delivery | None:
        return next((one for one in self.sent if one.id == delivery_id), None)

    def just_said(self, now: float) -> Delivery | None:
        return self.prompt if self.spoken and now < self.spoken + _IN_MIND else None

    def on_show(self, now: float) -> Delivery | None:
        return self.prompt if self.prompt and now < self.prompt.expires else self.just_said(now)

    def forget(self) -> None:
        self.prompt, self.spoken = None, None
