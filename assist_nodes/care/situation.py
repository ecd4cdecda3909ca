"""What the care rules know of the home, and of the gaps in watching it."""

from dataclasses import dataclass, field

from assist_nodes.careplan.model import Home
from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.base import MINUTE, Event
from assist_nodes.events.caregiver import Pause, PauseReason
from assist_nodes.events.home import Availability, Downtime, Presence, SensorChange, Watch
from assist_nodes.events.inputs import SignOfLife
from assist_nodes.events.system import ClockChange, Fault

# Time enough to open a pill box and shut it again. The margin only absorbs rounding.
LONG_GAP = MINUTE - 1e-4


@dataclass
class SensorFacts:
    active_since: float | None = None
    opened: float | None = None
    opened_extra: float | None = None  # a pill box, with no dose due
    unavailable_since: float | None = None
    unwatched_since: float | None = None  # it is unavailable, or the system is down
    last_gap: tuple[float, float] | None = None
    long_gap_ended: float | None = None


@dataclass
class Situation:
    first_start: float | None = None
    down_since: float | None = None
    clock_trusted: bool = True
    voice_from: float = 0.0  # nothing can be said or sent before this
    sensors: dict[str, SensorFacts] = field(default_factory=dict)
    last_life: float | None = None
    life_by_room: dict[str, float] = field(default_factory=dict)
    out_since: float | None = None
    door_open: bool = False
    pauses: dict[str, float] = field(default_factory=dict)  # by reason: when it ends
    activity: str = ""
    activity_ended: dict[str, float] = field(default_factory=dict)

    def sensor(self, name: str) -> SensorFacts:
        """The name "" gives the gaps of the system alone, for a dose with no sensor."""
        if name not in self.sensors:
            self.sensors[name] = SensorFacts(unwatched_since=self.down_since)
        return self.sensors[name]

    def paused_until(self, *reasons: PauseReason) -> float:
        return max(self.pauses.get(reason, 0.0) for reason in reasons)

    @property
    def in_company_until(self) -> float:
        return self.paused_until(PauseReason.VISITOR, PauseReason.OUTING)

    def meet(self, home: Home, now: float) -> None:
        """A sensor that an edit brings in has gone unwatched until now."""
        for name in home.sensors.keys() - self.sensors.keys():
            self.sensor(name).long_gap_ended = None if now == self.first_start else now

    def update(self, event: Event, home: Home) -> None:
        now = event.time
        match event:
            case SensorChange():
                self._change(event, home)
            case Availability():
                facts = self.sensor(event.sensor)
                facts.unavailable_since = None if event.available else now
                self._mind_the_gap(facts, now)
            case Watch():
                self.first_start = self.first_start or now
                self.down_since = None if event.watching else self.down_since or now
                self.sensor("")
                for facts in self.sensors.values():
                    self._mind_the_gap(facts, now)
            case Downtime():
                self.voice_from = max(self.voice_from, event.until)
            case Presence():
                self.out_since = (self.out_since or now) if event.possibly_out else None
                self.door_open = event.door_open
            case SignOfLife():
                self.last_life = now
            case Pause():
                self.pauses[event.reason] = max(now, event.until)
            case ActivityEstimate():
                self.activity_ended[self.activity] = now
                self.activity = event.activity
            case Fault() if event.problem:  # an estimate may be stuck behind a silent node
                self.activity_ended[self.activity], self.activity = now, ""
            case ClockChange():
                self.clock_trusted = event.trusted
                for facts in self.sensors.values():
                    self._mind_the_gap(facts, now)

    def _change(self, change: SensorChange, home: Home) -> None:
        facts = self.sensor(change.sensor)
        facts.active_since = (facts.active_since or change.time) if change.active else None
        if change.opening:
            facts.opened = change.time
        if change.life:
            self.last_life = change.time
            if sensor := home.sensors.get(change.sensor):
                self.life_by_room[sensor.room] = change.time

    def _mind_the_gap(self, facts: SensorFacts, now: float) -> None:
        if self.down_since or facts.unavailable_since or not self.clock_trusted:
            if facts.last_gap and facts.last_gap[1] == now:  # it was never really watched between
                facts.unwatched_since = facts.unwatched_since or facts.last_gap[0]
            facts.unwatched_since = facts.unwatched_since or now
        elif facts.unwatched_since:
            if now - facts.unwatched_since >= LONG_GAP:
                facts.long_gap_ended = now
            facts.last_gap, facts.unwatched_since = (facts.unwatched_since, now), None
