"""The dialogue stage: which voice says each prompt, and whether it may still be said."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from assist_nodes.events.base import MINUTE, NEVER, Event
from assist_nodes.events.decisions import Concern, Decision, Kind
from assist_nodes.events.home import SensorChange
from assist_nodes.events.prompts import (
    Delivery,
    DeliveryReport,
    Hint,
    Outcome,
    PromptStanding,
    Recall,
    Standing,
    Voice,
)
from assist_nodes.events.tasks import Whereabouts
from assist_nodes.stage import Stage

_ROBOT_PATIENCE = 2 * MINUTE


@dataclass
class Unsaid:
    prompt: Decision
    voice: Voice
    delivery: Delivery | None = None  # None while the prompt has to wait
    give_up: float = 0.0


@dataclass
class DialogueState:
    unsaid: dict[str, Unsaid] = field(default_factory=dict)  # by episode: the newest prompt
    room: str = ""
    deliveries: int = 0


class DialogueStage(Stage[DialogueState]):
    state_type = DialogueState

    def may_say(self, delivery_id: str, now: float) -> bool:
        unsaid = self._out_as(delivery_id)
        return unsaid is not None and now < unsaid.prompt.expires

    def outstanding(self) -> list[Delivery]:
        return [unsaid.delivery for unsaid in self.state.unsaid.values() if unsaid.delivery]

    def handle(self, event: Event) -> Iterator[Event]:
        match event:
            case SensorChange(life=True) if event.sensor in self.plan.home.sensors:
                self.state.room = self.plan.home.sensors[event.sensor].room
            case Whereabouts():
                self.state.room = event.room or self.state.room
            case Decision(kind=Kind.PROMPT):
                yield from self._take_on(event)
            case Hint() if event.time < event.expires:
                prompt = _prompt_for(event)
                yield prompt
                yield from self._take_on(prompt)
            case PromptStanding() if event.episode in self.state.unsaid:
                yield from self._follow(self.state.unsaid[event.episode], event)
            case DeliveryReport() if unsaid := self._out_as(event.id):
                if event.outcome is Outcome.SPOKEN or unsaid.voice is Voice.SPEAKER:
                    del self.state.unsaid[unsaid.prompt.episode]
                else:
                    yield self._send(unsaid, Voice.SPEAKER, event.time)

    def next_wake(self) -> float:
        return min([unsaid.give_up for unsaid in self.state.unsaid.values()], default=NEVER)

    def wake(self, now: float) -> Iterator[Event]:
        for unsaid in [one for one in self.state.unsaid.values() if one.give_up <= now]:
            yield from self._recall(unsaid, now)
            if now < unsaid.prompt.expires:
                yield self._send(unsaid, Voice.SPEAKER, now)
            else:
                del self.state.unsaid[unsaid.prompt.episode]

    def _take_on(self, prompt: Decision) -> Iterator[Event]:
        if older := self.state.unsaid.get(prompt.episode):
            yield from self._recall(older, prompt.time)
        # An alert, or a warning with the box in hand, cannot wait for the robot to drive over.
        voice = Voice.ROBOT if self.plan.home.robot and not prompt.urgent else Voice.SPEAKER
        unsaid = self.state.unsaid[prompt.episode] = Unsaid(prompt, voice)
        yield self._send(unsaid, voice, prompt.time)

    def _follow(self, unsaid: Unsaid, update: PromptStanding) -> Iterator[Event]:
        if update.standing is not Standing.DUE:
            yield from self._recall(unsaid, update.time)
        elif not unsaid.delivery:
            yield self._send(unsaid, unsaid.voice, update.time)
        if update.standing is Standing.OVER:
            del self.state.unsaid[update.episode]

    def _send(self, unsaid: Unsaid, voice: Voice, now: float) -> Delivery:
        prompt = unsaid.prompt
        self.state.deliveries += 1
        unsaid.voice, unsaid.give_up = voice, prompt.expires
        if voice is Voice.ROBOT:  # leave the speaker half of a short life
            unsaid.give_up = now + min(_ROBOT_PATIENCE, (prompt.expires - now) / 2)
        unsaid.delivery = Delivery(
            time=now,
            id=f"{now:.0f}-{self.state.deliveries}",
            voice=voice,
            concern=prompt.concern,
            rule=prompt.rule,
            episode=prompt.episode,
            text=prompt.text,
            room="" if prompt.concern is Concern.ALERT else self.state.room,
            urgent=prompt.urgent,
            lead_to=prompt.lead_to,
            expires=prompt.expires,
        )
        return unsaid.delivery

    def _recall(self, unsaid: Unsaid, now: float) -> Iterator[Event]:
        if unsaid.delivery:
            yield Recall(now, unsaid.delivery.id)
        unsaid.delivery, unsaid.give_up = None, unsaid.prompt.expires

    def _out_as(self, delivery_id: str) -> Unsaid | None:
        unsaid = self.state.unsaid.values()
        return next((u for u in unsaid if u.delivery and u.delivery.id == delivery_id), None)


def _prompt_for(hint: Hint) -> Decision:
    return Decision(
        time=hint.time,
        kind=Kind.PROMPT,
        concern=Concern.ACTIVITY,
        rule=hint.activity,
        why=hint.why,
        text=hint.text,
        episode=hint.episode,
        expires=hint.expires,
    )
