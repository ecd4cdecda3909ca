"""What a family could set up without the assistant. Each is an `Assistant` of `pipeline.drive`."""

from collections.abc import Callable, Sequence
from datetime import time
from functools import partial

from assist_nodes.careplan.model import CarePlan, ExitAlert, LeftOnAlert, SensorType
from assist_nodes.careplan.schedule import Calendar
from assist_nodes.events.base import MINUTE, NEVER, Event
from assist_nodes.events.decisions import Concern, Decision, Kind
from assist_nodes.events.inputs import Level, Reading, Started
from assist_nodes.events.prompts import Delivery, Voice

STOVE_ON_FOR = 30 * MINUTE  # longer than ordinary cooking
STOVE_DELAY_OFF = 2 * MINUTE  # bridges the hob's thermostat
CALL_AFTER = 5 * MINUTE


class Alarms:
    """Every speaker says each dose and reminder once, at its time. It never calls."""

    def __init__(self, plan: CarePlan) -> None:
        self._plan = plan
        self._timers: dict[str, tuple[float, Callable[[float], object]]] = {}
        self._made: list[Event] = []

    def step(self, now: float, inputs: Sequence[Event]) -> list[Event]:
        for event in inputs:
            self._hear(event)
        while self.next_wake() < now:
            self._timers.pop(min(self._timers, key=lambda name: self._timers[name][0]))[1](now)
        made, self._made = self._made, []
        return made

    def next_wake(self) -> float:
        return min((due for due, _ in self._timers.values()), default=NEVER)

    def may_say(self, delivery_id: str) -> bool:
        return True

    def _hear(self, event: Event) -> None:
        if isinstance(event, Started):
            for name, dose in self._plan.medications.items():
                self._set_alarm(name, Concern.MEDICATION, dose.at, dose.days, event.time)
            for name, reminder in self._plan.reminders.items():
                self._set_alarm(name, Concern.REMINDER, reminder.at, reminder.days, event.time)

    def _set_alarm(
        self, rule: str, concern: Concern, at: time, days: frozenset[int], after: float
    ) -> None:
        def ring(now: float) -> None:
            self._say(rule, concern, now)
            self._set_alarm(rule, concern, at, days, now)

        due = Calendar(self._plan.person.timezone, days).next_at(at, after=after)
        self._timers[rule] = due, ring

    def _say(self, rule: str, concern: Concern, now: float) -> None:
        name = f"{rule} {now}"
        self._made.append(
            Delivery(
                time=now,
                id=name,
                voice=Voice.SPEAKER,
                concern=concern,
                rule=rule,
                episode=name,
                text=rule,
                room="",
                expires=now + MINUTE,
            )
        )


class Timers(Alarms):
    """The alarms, and two automations as a competent Home Assistant user would write them.

    The door opens at night: announce it, and call unless another room's motion or bed sensor fires
    once it has shut. The stove has been on for half an hour: announce it, and call unless
    it goes off.
    """

    def __init__(self, plan: CarePlan) -> None:
        super().__init__(plan)
        alerts = plan.alerts.items()
        self._night, self._exit = next((n, a) for n, a in alerts if isinstance(a, ExitAlert))
        self._left_on, self._stove = next(
            (name, alert.sensor) for name, alert in alerts if isinstance(alert, LeftOnAlert)
        )
        self._active: set[str] = set()
        self._cooking = False

    def _hear(self, event: Event) -> None:
        super()._hear(event)
        if isinstance(event, Reading) and event.level in (Level.ACTIVE, Level.INACTIVE):
            active = event.level is Level.ACTIVE
            if active != (event.sensor in self._active):
                self._active ^= {event.sensor}
                self._change(event.sensor, active, event.time)

    def _change(self, name: str, active: bool, now: float) -> None:
        sensors, door = self._plan.home.sensors, self._exit.sensor
        if name == self._stove:
            self._follow_stove(active, now)
        elif name == door and active:
            at_night = Calendar(self._plan.person.timezone).inside(self._exit.between, now)
            if at_night and self._night not in self._timers:
                self._warn(self._night, now)
        elif active and sensors[name].type in (SensorType.MOTION, SensorType.OCCUPANCY):
            further_in = sensors[name].room != sensors[door].room
            if further_in and door not in self._active:
                self._timers.pop(self._night, None)

    def _follow_stove(self, heating: bool, now: float) -> None:
        self._timers.pop("delay off", None)
        if not heating:
            self._timers["delay off"] = now + STOVE_DELAY_OFF, self._stove_is_off
        elif not self._cooking:
            self._cooking = True
            self._timers[self._left_on] = now + STOVE_ON_FOR, partial(self._warn, self._left_on)

    def _stove_is_off(self, now: float) -> None:
        self._cooking = False
        self._timers.pop(self._left_on, None)

    def _warn(self, rule: str, now: float) -> None:
        self._say(rule, Concern.ALERT, now)
        call = partial(self._call, rule, f"{rule} {now}", self._plan.call_list())
        self._timers[rule] = now + CALL_AFTER, call

    def _call(self, rule: str, episode: str, contacts: tuple[str, ...], now: float) -> None:
        self._made.append(
            Decision(
                time=now,
                kind=Kind.NOTIFY,
                concern=Concern.ALERT,
                rule=rule,
                why="Its timer ran out.",
                to=contacts[0],
                episode=episode,
            )
        )
        if contacts[1:]:
            call = partial(self._call, rule, episode, contacts[1:])
            self._timers[rule] = now + self._plan.escalation.next_after, call
