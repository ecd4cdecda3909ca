"""What a rule would have done last week, on the home's own history."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from operator import attrgetter
from pathlib import Path

from assist_nodes.careplan.model import CarePlan, LeftOnAlert
from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.base import DAY, NEVER, Event
from assist_nodes.events.caregiver import Pause
from assist_nodes.events.decisions import Decision, Kind
from assist_nodes.events.home import Availability, Downtime, Presence, SensorChange, Watch
from assist_nodes.journal.reader import events_of
from assist_nodes.pipeline.runner import Runner

_SENSED: tuple[type[Event], ...] = (Downtime, Watch, Availability, SensorChange, Presence, Pause)


@dataclass(frozen=True, slots=True)
class Preview:
    days: float
    before: list[Decision]
    after: list[Decision]


def preview(folder: Path, old: CarePlan, new: CarePlan, rule: str, now: float) -> Preview:
    """Both run as if nobody had answered a call, which makes it the most that they would do."""
    first = next(events_of(folder, "sensing", SensorChange), None)
    start = max(now - 7 * DAY, first.time if first else now)
    streams = [events_of(folder, "sensing", kind, start, now) for kind in _SENSED]
    if rule in old.reminders or rule in new.reminders:
        streams.append(events_of(folder, "recognition", ActivityEstimate, start, now))
    history = [Watch(start, watching=True), *heapq.merge(*streams, key=attrgetter("time"))]
    return Preview((now - start) / DAY, *(_run(plan, rule, history, now) for plan in (old, new)))


def _run(plan: CarePlan, rule: str, history: list[Event], now: float) -> list[Decision]:
    if rule not in {*plan.medications, *plan.reminders, *plan.alerts}:
        return []
    alone = plan.model_copy(
        update={
            # The doses of one box decide together what an opening is.
            "medications": plan.medications if rule in plan.medications else {},
            "reminders": {name: one for name, one in plan.reminders.items() if name == rule},
            "alerts": {name: one for name, one in plan.alerts.items() if name == rule},
        }
    )
    runner = Runner("care", lambda: alone, None)
    made = runner.feed(now, _bearing_on(alone, history)).events
    told = (Kind.PROMPT, Kind.NOTIFY)
    return [e for e in made if isinstance(e, Decision) and e.rule == rule and e.kind in told]


def _bearing_on(plan: CarePlan, history: list[Event]) -> Iterator[Event]:
    """Most changes decide nothing: those of other sensors, and life that more life soon follows."""
    unless = [one.unless for one in plan.reminders.values()]
    rules = [*plan.medications.values(), *plan.alerts.values(), *unless]
    named = {getattr(rule, "sensor", "") for rule in rules}
    patience = min(
        (getattr(alert, "after", NEVER) for alert in plan.alerts.values()), default=NEVER
    )
    by_room = any(isinstance(alert, LeftOnAlert) for alert in plan.alerts.values())
    lives = (
        [e for e in history if isinstance(e, SensorChange) and e.life] if patience < NEVER else []
    )
    kept, last = set(), -NEVER
    for life, following in zip_longest(lives, lives[1:]):
        if by_room or following is None or following.time - last >= patience:
            kept.add(id(life))
            last = life.time
    for event in history:
        if not isinstance(event, SensorChange) or event.sensor in named or id(event) in kept:
            yield event
