"""What the assistant does and says once it knows what the person wants."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from assist_nodes.careplan.model import CarePlan, InactivityAlert
from assist_nodes.dialogue.topic import Topic
from assist_nodes.events.base import HOUR, Event
from assist_nodes.events.decisions import Concern, Decision, Kind
from assist_nodes.events.inputs import Answer, HelpRequest, Reply
from assist_nodes.events.prompts import Delivery, Recall
from assist_nodes.events.talk import Forecast, Move, MoveRequest, Remark

ANSWERS = ("agree", "refuse", "done", "bring", "release")  # the wishes that answer a prompt

_MORNING = range(5, 12)
_DAYS_AHEAD = {"weather_today": 0, "weather_tomorrow": 1}
_NOW_LASTS, _FORECAST_LASTS = 2 * HOUR, 12 * HOUR


@dataclass(frozen=True)
class Deeds:
    plan: CarePlan
    topic: Topic
    forecast: Forecast | None
    room: str  # where the person probably is
    now: float

    def do(self, wish: str, name: str, prompt: Delivery | None) -> Iterator[Event]:
        """`name` is the room or contact that was named, and `prompt` what is being answered."""
        local = datetime.fromtimestamp(self.now, self.plan.person.timezone)
        match wish:
            case "greet" if local.hour in _MORNING:
                yield self.say("say.morning")
            case "greet" | "goodnight" | "thanks":
                yield self.say(f"say.{wish}")
            case "time":
                words = self.plan.words
                weekday = words.each("time.weekdays")[local.weekday()]
                yield self.say("say.time", time=words.clock("time.spoken", local), weekday=weekday)
            case "weather_now" | "weather_today" | "weather_tomorrow":
                yield self._weather(wish, local)
            case "come" | "go":
                yield from self._move(name if wish == "go" else self.room)
            case "help" | "call":  # care says that it is calling
                yield (
                    HelpRequest(self.now, name)
                    if self.plan.contacts
                    else self.say("say.nobody_to_call")
                )
            case "unwell":
                yield self._note("unwell", "said that they feel unwell.")
                yield self.say("say.unwell", question=True)
            case "pills_due" | "pills_lost" | "pills_taken":
                yield from self._pills(wish, prompt)
            case _ if prompt and wish in ANSWERS:
                yield from self._answer(wish, prompt)

    def say(self, key: str, *, question: bool = False, **values: str) -> Remark:
        text = self.plan.words(key, person=self.plan.person.name, **values)
        return Remark(self.now, text, question)

    def asks_if_well(self, prompt: Delivery | None) -> bool:
        return bool(prompt and isinstance(self.plan.alerts.get(prompt.rule), InactivityAlert))

    def _weather(self, wish: str, local: datetime) -> Remark:
        day, lasts = "", _NOW_LASTS
        if wish in _DAYS_AHEAD:
            day, lasts = str(local.date() + timedelta(_DAYS_AHEAD[wish])), _FORECAST_LASTS
        forecast = self.forecast if self.plan.dialogue.weather else None
        for outlook in forecast.outlooks if forecast and self.now < forecast.time + lasts else ():
            if outlook.day == day:
                sky = self.plan.words(f"sky.{outlook.sky}")
                return self.say(f"say.{wish}", sky=sky, degrees=str(round(outlook.degrees)))
        return self.say("say.weather_unknown")

    def _move(self, room: str) -> Iterator[Event]:
        if not self.plan.home.robot:
            yield self.say("say.cannot_move")
        elif room:
            yield MoveRequest(self.now, Move.TO_ROOM, room)
            yield self.say("say.go", room=room)
        else:
            yield self.say("say.go_unknown")

    def _pills(self, wish: str, prompt: Delivery | None) -> Iterator[Event]:
        """Only care knows whether a dose is safe, so only what it has prompted is offered."""
        doses = self.topic.doses
        episode = prompt.episode if prompt and prompt.episode in doses else ""
        dose = doses.get(episode) or next(iter(doses.values()), None)
        medication = self.plan.medications.get(dose.rule) if dose else None
        if wish == "pills_taken":
            yield Answer(self.now, episode, Reply.DONE)
            if not dose:
                yield self._note("said_taken", "said that they took pills, with none prompted.")
            yield self.say("say.pills_taken")
        elif wish == "pills_lost" and medication:
            yield Answer(self.now, episode, Reply.LOST)
            if medication.if_not_found == "call" or not (
                medication.kept or medication.may_be_moved
            ):
                yield self.say("say.pills_lost")
        elif dose and medication and not dose.waiting and self.now < dose.until:
            yield self.say("say.pills_due", rule=dose.rule)
        else:
            yield self.say("say.pills_not_due")

    def _answer(self, wish: str, prompt: Delivery) -> Iterator[Event]:
        if wish == "done" and prompt.concern is Concern.MEDICATION:
            yield from self._pills("pills_taken", prompt)
        elif wish == "done":
            yield Answer(self.now, prompt.episode, Reply.DONE)
            yield self.say("say.done")
        else:
            yes = wish in ("agree", "bring")
            yield Answer(self.now, prompt.episode, Reply.YES if yes else Reply.NO)
            if not yes and prompt.concern is not Concern.ACTIVITY:  # a hint may be a question
                yield outcome(prompt, self.now, "refused", f"{self.plan.person.name} said no.")
            if not yes and prompt.lead_to:
                yield Recall(self.now, prompt.id)
            if not yes and self.asks_if_well(prompt):  # as a sign of life, it would end the alert
                yield from self.do("help", "", None)
            elif prompt.concern is not Concern.ACTIVITY:  # the next hint is reply enough
                yield self.say("say.all_right")

    def _note(self, status: str, what: str) -> Decision:
        why = f"{self.plan.person.name} {what}"
        return Decision(
            time=self.now,
            kind=Kind.FINDING,
            concern=Concern.SYSTEM,
            rule="conversation",
            status=status,
            why=why,
        )


def outcome(prompt: Delivery, now: float, status: str, why: str) -> Decision:
    return Decision(
        time=now,
        kind=Kind.FINDING,
        concern=prompt.concern,
        rule=prompt.rule,
        episode=prompt.episode,
        status=status,
        why=why,
    )
