"""A reminder at a time of day, unless the person has already done the thing."""

from collections.abc import Iterator
from dataclasses import dataclass

from assist_nodes.care.protocols import REMINDER
from assist_nodes.care.rule import Episode, Rule
from assist_nodes.care.situation import Situation
from assist_nodes.careplan.model import CarePlan
from assist_nodes.careplan.schedule import Calendar, instant
from assist_nodes.events.base import INSTANT, NEVER, Event
from assist_nodes.events.decisions import Concern, Kind
from assist_nodes.events.inputs import Answer, Reply


@dataclass
class Occasion(Episode):
    state: str = "upcoming"


@dataclass
class ReminderRecord:
    done_through: float | None = None
    under_way: Occasion | None = None


class ReminderRule(Rule):
    concern = Concern.REMINDER

    def __init__(
        self, name: str, plan: CarePlan, situation: Situation, record: ReminderRecord, now: float
    ) -> None:
        reminder = self._reminder = plan.reminders[name]
        super().__init__(name, plan, situation, reminder.call)
        self._record = record
        self._remind = reminder.remind
        self._calendar = Calendar(plan.person.timezone, reminder.days)
        self.sensors = {reminder.unless.sensor} if reminder.unless else set()
        prompting = self._remind.times * self._remind.every
        calling = (len(reminder.call) - 1) * plan.escalation.next_after + self._remind.every
        self._lasts = prompting + (calling if reminder.call else 0.0)
        kept = record.under_way
        if kept and self._next_at(kept.at - 1) == kept.at:
            self._occasion = kept
        else:
            self._plan_after(record.done_through or now - prompting)

    @property
    def episode(self) -> Occasion | None:
        return self._occasion if self._occasion.state == "due" else None

    def hear(self, event: Event) -> Iterator[Event]:
        yield from super().hear(event)
        if not (occasion := self.episode):
            return
        if why := self._done(event.time):
            REMINDER.fire(occasion, "meet")
            text = self.text("reminder.clear", event.time)
            yield from self.end_well(occasion, event.time, text, why)
            self._plan_after(occasion.at)
        elif event == Answer(event.time, occasion.id, Reply.DONE):
            occasion.prompts = self._remind.times  # their word stops the prompts, but no call

    def next_wake(self) -> float:
        if not self.episode:
            return self._occasion.at
        return min(self._prompt_due(), self.call_due(), self._occasion.at + self._lasts)

    def wake(self, now: float) -> Iterator[Event]:
        yield from self._lapse(now)
        occasion = self._occasion
        if occasion.state == "upcoming" and now >= occasion.at:
            if self._done(now) or now < self.situation.in_company_until:
                REMINDER.fire(occasion, "skip")
                self._plan_after(occasion.at)
                return
            REMINDER.fire(occasion, "fall_due")
            self._record.under_way = occasion
            occasion.calls.due = occasion.at + self._remind.times * self._remind.every
            yield from self._lapse(now)
        if self.episode and self._prompt_due() <= now:
            yield from self._prompt(now)
        if self.call_due() <= now:
            text = self.text("reminder.notify", now, occasion.at)
            yield self.call(occasion, now, text, self._evidence(now))

    def _plan_after(self, moment: float) -> None:
        at = self._next_at(moment)
        self._occasion = Occasion(self.episode_id(at), at)
        self._record.done_through, self._record.under_way = moment, None

    def _next_at(self, after: float) -> float:
        reminder = self._reminder
        if reminder.date is None:
            return self._calendar.next_at(reminder.at, after=after)
        at = instant(reminder.date, reminder.at, self._calendar.zone)
        return at if at > after else NEVER

    def _lapse(self, now: float) -> Iterator[Event]:
        if (occasion := self.episode) and now >= occasion.at + self._lasts:
            REMINDER.fire(occasion, "lapse")
            yield from self.withdraw(occasion, now)
            self._plan_after(occasion.at)

    def _done(self, now: float) -> str:
        """The evidence that the reminder's condition is met, or ""."""
        unless, situation = self._reminder.unless, self.situation
        if unless is None:
            return ""
        if unless.sensor:
            seen = situation.sensor(unless.sensor).opened
        elif situation.activity == unless.activity:
            seen = now
        else:
            seen = situation.activity_ended.get(unless.activity)
        if seen is None or seen < self._occasion.at - unless.within:
            return ""
        return f"{unless.sensor or unless.activity} was seen at {self.clock(seen, now)}."

    def _prompt_due(self) -> float:
        occasion = self._occasion
        if occasion.prompts >= self._remind.times:
            return NEVER
        return self.voiced(occasion.at + occasion.prompts * self._remind.every)

    def _prompt(self, now: float) -> Iterator[Event]:
        occasion, every = self._occasion, self._remind.every
        behind = int((now - occasion.at + INSTANT) // every) + 1
        overdue = range(occasion.prompts, min(behind, self._remind.times))
        occasion.prompts = overdue.stop
        quiet_from = self._quiet_from(now)
        set_for = (occasion.at + n * every for n in overdue)
        if now < quiet_from and any(at < self._quiet_from(at) for at in set_for):
            expires = min(now + every, occasion.at + self._lasts, quiet_from)
            said = {"text": self._reminder.say, "lead_to": self._reminder.escort_to}
            yield self.decide(now, Kind.PROMPT, self._evidence(now), expires=expires, **said)

    def _quiet_from(self, moment: float) -> float:
        """The start of the quiet hours that `moment` is in, or else of the next."""
        person = self.plan.person
        if person.quiet_hours is None:
            return NEVER
        return next(Calendar(person.timezone).spans(person.quiet_hours, after=moment))[0]

    def _evidence(self, now: float) -> str:
        at, unless = self._occasion.at, self._reminder.unless
        why = f"It was due at {self.clock(at, now)}"
        if unless is None:
            return f"{why}."
        since = self.clock(at - unless.within, now)
        return f"{why}, and {unless.sensor or unless.activity} has not been seen since {since}."
