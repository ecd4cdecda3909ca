"""One medication: its window, prompts, doubt and calls."""

from collections.abc import Iterator

from assist_nodes.care import doubt
from assist_nodes.care.dose import Dose, DoseRecord
from assist_nodes.care.looking import TIME_TO_LOOK, places_to_show
from assist_nodes.care.protocols import DOSE
from assist_nodes.care.replanning import refit
from assist_nodes.care.rule import Rule
from assist_nodes.care.situation import Situation
from assist_nodes.care.wording import local_date
from assist_nodes.careplan.model import CarePlan
from assist_nodes.careplan.schedule import Calendar
from assist_nodes.events.base import NEVER, Event
from assist_nodes.events.caregiver import DoseCorrection, PauseReason
from assist_nodes.events.decisions import Concern, Kind
from assist_nodes.events.home import SensorChange
from assist_nodes.events.inputs import Answer, DoseConfirmation, Reply
from assist_nodes.events.prompts import PromptStanding, Standing


class MedicationRule(Rule):
    concern = Concern.MEDICATION

    def __init__(
        self, name: str, plan: CarePlan, situation: Situation, record: DoseRecord, now: float
    ) -> None:
        self.medication = plan.medications[name]
        super().__init__(name, plan, situation, plan.call_list(self.medication))
        self.record = record
        self.sensors = {self.medication.sensor}
        self.calendar = Calendar(plan.person.timezone, self.medication.days)
        self._box = situation.sensor(self.medication.sensor)
        planned = self.dose_after(now - self.medication.late)
        self.dose = refit(record, planned, self.medication, self.calendar, self._box, now)

    @property
    def episode(self) -> Dose | None:
        return self.dose if self.dose.state in ("due", "in_doubt") else None

    def dose_after(self, moment: float) -> Dose:
        at = self.calendar.next_at(self.medication.at, after=moment)
        start, end = at - self.medication.early, at + self.medication.late
        return Dose(self.episode_id(at), at, start=start, end=end)

    def last_window_start(self, now: float) -> float:
        early = self.medication.early
        return self.calendar.last_at(self.medication.at, by=now + early) - early

    def hear(self, event: Event) -> Iterator[Event]:
        now = event.time
        yield from self.close_window(now)
        yield from super().hear(event)
        match event:
            case SensorChange(active=True, snapshot=True) if now >= self.dose.start:
                self.dose.suspect("the box was found open")
            case DoseConfirmation() if event.rule == self.name:
                yield from self.take(
                    self._meant_at(now), now, "A caregiver said it was taken.", "caregiver"
                )
            case DoseCorrection() if event.rule == self.name:
                yield from self._correct(event)
            case Answer(reply=Reply.DONE) if self._is_about_this_dose(event):
                yield from self._take_their_word(now)
            case Answer(reply=Reply.DONE, episode="") if now >= self._listens_from():
                self.dose.suspect("the person said unasked that they had taken their pills")
            case Answer(reply=Reply.LOST) if self._is_about_this_dose(event):
                self.dose.look_on_at = now
        yield from self._reassess(now)

    def next_wake(self) -> float:
        dose = self.dose
        if dose.state == "upcoming":
            return dose.start
        due = min(dose.end, self.call_due())
        if dose.state == "due":
            in_doubt = doubt.gap_becomes_long(self._box, dose.start)
            return min(due, self._prompt_due(), self._look_due(), in_doubt)
        return due

    def wake(self, now: float) -> Iterator[Event]:
        yield from self.close_window(now)
        self._open_window(now)
        yield from self._reassess(now)
        if self.dose.state == "due" and self._look_due() <= now:
            yield from self._look_on(now)
        if self.dose.state == "due" and self._prompt_due() <= now:
            yield self._prompt(now)
        if self.call_due() <= now:
            yield self._call(now)

    def take(self, dose: Dose, now: float, why: str, witness: str) -> Iterator[Event]:
        if dose.state != "taken":
            under_way = dose is self.episode
            DOSE.fire(dose, "take")
            yield self.decide(now, Kind.DOSE, why, status="taken", episode=dose.id, witness=witness)
            if under_way:
                yield from self.end_well(dose, now, self.text("dose.clear", now, dose.at), why)

    def mistrust(self, now: float, reason: str) -> Iterator[Event]:
        if now >= self.dose.start:
            self.dose.suspect(reason)
            yield from self._reassess(now)

    def close_window(self, now: float) -> Iterator[Event]:
        """A window excludes its end, so this comes before an event at the same instant."""
        while now >= (dose := self.dose).end:
            self._open_window(now)
            yield from self._reassess(dose.end)
            if self.episode:
                yield from self._give_up(dose, now)
            self.record.last = dose
            self.dose = self.record.dose = self.dose_after(dose.at)

    def _open_window(self, now: float) -> None:
        dose, remind = self.dose, self.medication.remind
        if dose.state == "upcoming" and now >= dose.start:
            DOSE.fire(dose, "open_window")
            dose.calls.due = dose.at + remind.times * remind.every
            if (self.situation.first_start or 0.0) >= dose.start:
                dose.suspect("the assistant first started inside its window")
            if self._box.active_since and self._box.active_since <= dose.start:
                dose.suspect("the box stood open as its window started")
            if (self._box.opened_extra or 0.0) >= dose.start - doubt.LEAD:
                dose.suspect("the box was opened shortly before its window")

    def _reassess(self, now: float) -> Iterator[Event]:
        dose = self.dose
        if dose.state != "due":
            return
        if doubt.went_unwatched(self._box, dose.start, now):
            dose.suspect("the box went unwatched for a minute or more")
        if self.situation.paused_until(PauseReason.OUTING) > dose.at <= now:
            dose.suspect("it fell due on an outing")
        if dose.doubt:
            DOSE.fire(dose, "doubt")
            yield from self.withdraw(dose, now)
            dose.call_by(max(dose.at, now))
        elif dose.waiting != bool(self._box.unwatched_since):
            dose.waiting = not dose.waiting
            if dose.prompts:
                yield PromptStanding(
                    now, dose.id, Standing.WAITING if dose.waiting else Standing.DUE
                )

    def _is_about_this_dose(self, answer: Answer) -> bool:
        return answer.episode == self.dose.id or (not answer.episode and bool(self.dose.prompts))

    def _listens_from(self) -> float:
        """Until its window, a box that has stayed shut says more than the person's word."""
        return self.dose.start - (0.0 if self.medication.sensor else doubt.LEAD)

    def _correct(self, correction: DoseCorrection) -> Iterator[Event]:
        now, episode = correction.time, correction.episode
        why = f"A caregiver corrected the record: it was {'' if correction.taken else 'not '}taken."
        dose = next((d for d in (self.dose, self.record.last) if d and d.id == episode), None)
        if correction.taken and dose and dose.state != "taken":
            yield from self.take(dose, now, why, "caregiver")
        else:
            status = "taken" if correction.taken else "missed"
            yield self.decide(
                now, Kind.DOSE, why, status=status, episode=episode, witness="caregiver"
            )

    def _take_their_word(self, now: float) -> Iterator[Event]:
        why = f"{self.plan.person.name} said it was taken."
        if not self.medication.sensor:
            yield from self.take(self.dose, now, why, "person")
        elif self.dose.state == "due":
            # Their word stops the prompts. It is no opening, so the calls keep their times.
            self.dose.suspect("the person says so, but the box was not seen to open")
            DOSE.fire(self.dose, "doubt")
            yield from self.withdraw(self.dose, now)
            yield self.decide(now, Kind.FINDING, f"{why} The box was not seen to open.")

    def _meant_at(self, now: float) -> Dose:
        """The dose that a caregiver's word is about: the one at hand, or else the last."""
        dose, last, zone = self.dose, self.record.last, self.plan.person.timezone
        same_day = local_date(now, zone) == local_date(dose.at, zone)
        nearer = last is None or (last.state == "taken" and dose.start - now < now - last.end)
        if now >= dose.start - doubt.LEAD or (same_day and nearer):
            return dose
        if last is None:
            at = self.calendar.last_at(self.medication.at, by=now)
            last = self.record.last = Dose(self.episode_id(at), at, state="unknown", end=now)
        return last

    def _prompt_due(self) -> float:
        dose, remind = self.dose, self.medication.remind
        if dose.prompts >= remind.times or dose.shown or self._box.unwatched_since:
            return NEVER
        return self.voiced(dose.at + dose.prompts * remind.every)

    def _prompt(self, now: float) -> Event:
        dose, medication, remind = self.dose, self.medication, self.medication.remind
        dose.prompts = max(dose.prompts + 1, int((now - dose.at) // remind.every) + 1)
        text = self.text("dose.prompt", now)
        if medication.kept:
            text += " " + self.words("dose.kept", place=medication.kept)
        expires = min(dose.end, now + remind.every)
        return self.decide(now, Kind.PROMPT, self._evidence(now), text=text, expires=expires)

    def _look_due(self) -> float:
        due = self.dose.look_on_at
        return self.voiced(due) if due and not self._box.unwatched_since else NEVER

    def _look_on(self, now: float) -> Iterator[Event]:
        dose, places = self.dose, places_to_show(self.medication, self.plan.home)
        dose.shown, dose.look_on_at = dose.shown + 1, None
        if dose.shown > len(places):
            dose.call_by(now)
            return
        (place, lead_to), dose.look_on_at = places[dose.shown - 1], now + TIME_TO_LOOK
        said = {"text": self.text("look.prompt", now, place=place), "lead_to": lead_to}
        why = f"{self.plan.person.name} cannot find it."
        yield self.decide(now, Kind.PROMPT, why, expires=min(dose.end, dose.look_on_at), **said)

    def _call(self, now: float) -> Event:
        dose = self.dose
        key = "dose.doubt" if dose.doubt else "dose.lost" if dose.shown else "dose.notify"
        text = self.text(key, now, dose.at)
        return self.call(dose, now, text, self._evidence(now))

    def _give_up(self, dose: Dose, now: float) -> Iterator[Event]:
        why, owed = self._evidence(now), dose.calls.due is not None and dose.calls.due < dose.end
        yield from self.withdraw(dose, now)
        DOSE.fire(dose, "close_window")
        yield self.decide(now, Kind.DOSE, why, status=dose.state, episode=dose.id)
        was_down = dose.end <= self.situation.voice_from
        if was_down and not dose.calls.notified and (owed or dose.doubt):
            text = self.text("dose.unrecorded", now, dose.at)
            yield self.decide(now, Kind.NOTIFY, why, text=text, to=self.contacts[0], episode="")

    def _evidence(self, now: float) -> str:
        dose, sensor = self.dose, self.medication.sensor
        due = f"The dose due at {self.clock(dose.at, self.voiced(now))}"
        if dose.doubt:
            return f"{due} may have been taken unseen: {dose.doubt}."
        if not sensor:
            return f"{due} has no sensor, and nobody has said that it was taken."
        return f"{due} is not taken: {sensor} has not opened since {self.clock(dose.start, now)}."
