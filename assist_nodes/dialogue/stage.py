"""The dialogue stage: which voice says each prompt, and whether it may still be said."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from assist_nodes.careplan.model import CarePlan
from assist_nodes.dialogue.conversation import Conversation, Talk
from assist_nodes.dialogue.pacing import Pace, Pacing
from assist_nodes.dialogue.voices import be_there_by, first_voice, may_drive, room_for
from assist_nodes.events.base import Event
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

ANSWER_WITHIN = 2.0  # seconds, or the robot counts as absent
_REPORT_LAG = 1.0  # the robot may not begin so near the hand-over that both voices could speak


@dataclass
class Unsaid:
    prompt: Decision
    voice: Voice
    delivery: Delivery | None = None  # None while the prompt has to wait
    give_up: float = 0.0
    last_resort: bool = False  # the speaker has failed, and the robot has it with no deadline
    sent_as: list[str] = field(default_factory=list)  # a recalled delivery may yet have been said


@dataclass
class DialogueState:
    unsaid: dict[str, Unsaid] = field(default_factory=dict)  # by episode: the newest prompt
    room: str = ""
    deliveries: int = 0
    pace: Pace = field(default_factory=Pace)
    talk: Talk = field(default_factory=Talk)


class DialogueStage(Stage[DialogueState]):
    state_type = DialogueState

    def __init__(self, plan: CarePlan, state: DialogueState) -> None:
        super().__init__(plan, state)
        self._pacing = Pacing(plan, state.pace)
        self._conversation = Conversation(plan, state.talk)

    def may_say(self, delivery_id: str, now: float) -> bool:
        unsaid = self._out_as(delivery_id)
        if unsaid is None:
            return False
        handed_over = unsaid.give_up < unsaid.prompt.expires
        return now < unsaid.give_up - _REPORT_LAG * handed_over

    def outstanding(self) -> list[Delivery]:
        return [unsaid.delivery for unsaid in self.state.unsaid.values() if unsaid.delivery]

    def handle(self, event: Event) -> Iterator[Event]:
        match event:
            case SensorChange(life=True) if event.sensor in self.plan.home.sensors:
                self.state.room = self.plan.home.sensors[event.sensor].room
            case Whereabouts():
                self.state.room = event.room or self.state.room
            case Decision(kind=Kind.PROMPT) if not self._pacing.holds(event):
                yield from self._take_on(event)
            case Hint() if event.time < event.expires and self._pacing.admits_hint(event.time):
                prompt = _prompt_for(event)
                yield prompt
                yield from self._take_on(prompt)
            case PromptStanding() if event.episode in self.state.unsaid:
                yield from self._follow(self.state.unsaid[event.episode], event)
            case DeliveryReport():
                yield from self._hear(event)
        self._pacing.hear(event)
        yield from self._release(event.time)
        for made in self._conversation.hear(event, self.state.room):
            self._pacing.hear(made)
            yield made

    def next_wake(self) -> float:
        give_ups = [unsaid.give_up for unsaid in self.state.unsaid.values()]
        return min([self._pacing.next_wake(), self._conversation.next_wake(), *give_ups])

    def wake(self, now: float) -> Iterator[Event]:
        for unsaid in [one for one in self.state.unsaid.values() if one.give_up <= now]:
            yield from self._recall(unsaid, now)
            if now < unsaid.prompt.expires:
                yield self._send(unsaid, Voice.SPEAKER, now)
            else:
                del self.state.unsaid[unsaid.prompt.episode]
        yield from self._release(now)
        yield from self._conversation.wake(now, self.state.room)

    def _release(self, now: float) -> Iterator[Event]:
        for held in self._pacing.release(now, self.state.room) if self.state.pace.held else ():
            yield from self._take_on(held) if held.kind is Kind.PROMPT else [held]

    def _take_on(self, prompt: Decision) -> Iterator[Event]:
        if older := self.state.unsaid.get(prompt.episode):
            yield from self._recall(older, prompt.time)
        voice = first_voice(self.plan, prompt, prompt.time)
        unsaid = self.state.unsaid[prompt.episode] = Unsaid(prompt, voice)
        yield self._send(unsaid, voice, prompt.time)

    def _hear(self, report: DeliveryReport) -> Iterator[Event]:
        now, outcome = report.time, report.outcome
        if report.why:
            yield _finding_for(report)
        unsaid = next((u for u in self.state.unsaid.values() if report.id in u.sent_as), None)
        if unsaid is None:
            return
        delivery, prompt = unsaid.delivery, unsaid.prompt
        if delivery is None or delivery.id != report.id:
            if outcome is Outcome.SPOKEN:
                yield from self._recall(unsaid, now)
                del self.state.unsaid[prompt.episode]
        elif outcome is Outcome.ACCEPTED:
            unsaid.give_up = delivery.deadline
        elif outcome is Outcome.SPOKEN or unsaid.last_resort or now >= prompt.expires:
            del self.state.unsaid[prompt.episode]
        elif unsaid.voice is Voice.ROBOT:
            yield self._send(unsaid, Voice.SPEAKER, now)
        elif outcome is Outcome.FAILED and prompt.urgent and may_drive(self.plan, prompt, now):
            unsaid.last_resort = True
            yield self._send(unsaid, Voice.ROBOT, now)
        else:
            del self.state.unsaid[prompt.episode]

    def _follow(self, unsaid: Unsaid, update: PromptStanding) -> Iterator[Event]:
        if update.standing is not Standing.DUE:
            yield from self._recall(unsaid, update.time)
        elif not unsaid.delivery:
            voice = (
                unsaid.voice if may_drive(self.plan, unsaid.prompt, update.time) else Voice.SPEAKER
            )
            yield self._send(unsaid, voice, update.time)
        if update.standing is Standing.OVER:
            del self.state.unsaid[update.episode]

    def _send(self, unsaid: Unsaid, voice: Voice, now: float) -> Delivery:
        prompt = unsaid.prompt
        self.state.deliveries += 1
        unsaid.voice, unsaid.give_up, by = voice, prompt.expires, 0.0
        if voice is Voice.ROBOT and not unsaid.last_resort:
            by = be_there_by(self.plan, prompt, now)
            if self.plan.home.speakers:
                unsaid.give_up = min(now + ANSWER_WITHIN, by)
        unsaid.delivery = Delivery(
            time=now,
            id=f"{now:.0f}-{self.state.deliveries}",
            voice=voice,
            concern=prompt.concern,
            rule=prompt.rule,
            episode=prompt.episode,
            text=prompt.text,
            room=room_for(self.plan, prompt, voice, self.state.room),
            urgent=prompt.urgent,
            lead_to=prompt.lead_to,
            expires=prompt.expires,
            by=by,
        )
        unsaid.sent_as = [*unsaid.sent_as[-3:], unsaid.delivery.id]
        self.state.talk.topic.offer(unsaid.delivery)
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


def _finding_for(report: DeliveryReport) -> Decision:
    return Decision(
        time=report.time, kind=Kind.FINDING, concern=Concern.SYSTEM, rule="robot", why=report.why
    )
