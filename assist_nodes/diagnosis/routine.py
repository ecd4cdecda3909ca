"""Breaks from the person's own routine of sleep, meals and visits to the bathroom at night.

A day runs from noon to noon, so that it holds one whole night. It is set against the median of the
days before it, with the median absolute deviation as their spread (Iglewicz and Hoaglin, 1993).
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import time
from statistics import median

from assist_nodes.careplan.schedule import Calendar, ClockRange
from assist_nodes.careplan.words import say_duration
from assist_nodes.events.base import HOUR, MINUTE
from assist_nodes.events.tasks import Finding, FindingKind

DAY_ENDS = time(12)
_NIGHT = ClockRange(time(23), time(6))
_LEAST_DAYS, _MOST_DAYS = 7, 28
_OUTLIER = 3.5 * 1.4826  # median absolute deviations
_SAID_AGAIN_AFTER = 7  # days, if the change lasts
_LONGEST_GAP = 30 * MINUTE  # a day that went unwatched for longer says nothing of the routine
_LONGEST_OUTING = 8 * HOUR
_BETWEEN_MEALS = HOUR
_SHORTEST_MEAL = 10 * MINUTE  # a cup of tea takes less
_STILL_THERE = 5 * MINUTE
_BETWEEN_VISITS = 20 * MINUTE


@dataclass(frozen=True, slots=True)
class Habit:
    least_usual: float  # less than this means that the sensors cannot see the habit
    least_change: float
    say: Callable[[float], str]


def _say_count(count: float) -> str:
    return f"{count:.0f}"


def _say_hours(seconds: float) -> str:
    return say_duration(round(seconds / (15 * MINUTE)) * 15 * MINUTE)


SLEEP, MEALS, VISITS = "sleep", "meals", "night-time bathroom visits"
HABIT_OF_ROOM = {"bedroom": SLEEP, "kitchen": MEALS, "dining room": MEALS, "bathroom": VISITS}
_HABITS = {
    SLEEP: Habit(3 * HOUR, 3 * HOUR, _say_hours),
    MEALS: Habit(2, 2, _say_count),
    VISITS: Habit(0, 3, _say_count),
}


@dataclass
class Diary:
    today: dict[str, float] = field(default_factory=dict)
    days: dict[str, list[float]] = field(default_factory=dict)
    unusual: dict[str, int] = field(default_factory=dict)  # days running; negative for too little
    activity: str = ""
    since: float = 0.0
    last_meal: float = 0.0
    meal_length: float = 0.0
    last_visit: float = 0.0
    gaps: dict[str, float] = field(default_factory=dict)  # what is unwatched, and since when
    spoilt: list[str] = field(default_factory=lambda: list(_HABITS))  # the first day is a part


class Routine:
    def __init__(self, diary: Diary, calendar: Calendar, needs: dict[str, set[str]]) -> None:
        """`needs` names the habits that each sensor helps to measure."""
        self._diary, self._calendar, self._needs = diary, calendar, needs

    def doing(self, activity: str, now: float) -> None:
        diary, length = self._diary, now - self._diary.since
        if diary.activity == "sleeping":
            self._add(SLEEP, length)
        elif diary.activity == "out":
            self._add("out", length)
        diary.activity, diary.since = activity, now

    def life_in(self, room_kind: str, now: float) -> None:
        """A meal is a spell in the kitchen or the dining room, which needs no recogniser."""
        diary, habit = self._diary, HABIT_OF_ROOM.get(room_kind)
        if habit == MEALS:
            gap, diary.last_meal = now - diary.last_meal, now
            before = diary.meal_length if gap < _BETWEEN_MEALS else 0.0
            diary.meal_length = before + (gap if gap < _STILL_THERE else 0.0)
            self._add(MEALS, before < _SHORTEST_MEAL <= diary.meal_length)
        elif habit == VISITS:
            if now - diary.last_visit >= _BETWEEN_VISITS and self._calendar.inside(_NIGHT, now):
                self._add(VISITS, 1)
            diary.last_visit = now

    def watch(self, sensor: str, watching: bool, now: float) -> None:
        """The sensor "" stands for them all."""
        if watching:
            self._note_gap(sensor, self._diary.gaps.pop(sensor, now), now)
        else:
            self._diary.gaps.setdefault(sensor, now)

    def end_day(self, now: float, stuck: list[str]) -> Iterator[Finding]:
        diary = self._diary
        self.doing(diary.activity, now)
        for sensor, since in (diary.gaps | dict.fromkeys(stuck, 0.0)).items():
            self._note_gap(sensor, since, now)
        if diary.today.get("out", 0.0) < _LONGEST_OUTING:
            for habit in _HABITS:
                if habit not in diary.spoilt:
                    yield from self._judge(habit, diary.today.get(habit, 0.0), now)
        diary.today, diary.spoilt = {}, []

    def _judge(self, name: str, value: float, now: float) -> Iterator[Finding]:
        diary, habit = self._diary, _HABITS[name]
        past = diary.days.get(name, [])
        diary.days[name] = [*past, value][-_MOST_DAYS:]
        running = diary.unusual.pop(name, 0)
        if len(past) < _LEAST_DAYS:
            return
        usual = median(past)
        spread = median(abs(day - usual) for day in past)
        if usual < habit.least_usual or abs(value - usual) < max(
            habit.least_change, _OUTLIER * spread
        ):
            return
        if min(past) <= value <= max(past) and not running:
            return  # they have had such a day before
        sign = 1 if value > usual else -1
        diary.unusual[name] = running = running + sign if running * sign > 0 else sign
        if abs(running) % _SAID_AGAIN_AFTER == 1:
            why = (
                f"{name.capitalize()} in the 24 hours to noon: {habit.say(value)}, against a usual "
                f"{habit.say(usual)} over the {len(past)} days before."
            )
            yield Finding(time=now, kind=FindingKind.ROUTINE, subject=name, why=why)

    def _note_gap(self, sensor: str, since: float, now: float) -> None:
        if now - since > _LONGEST_GAP:
            lost = self._needs.get(sensor, set()) if sensor else set(_HABITS)
            self._diary.spoilt = sorted({*self._diary.spoilt, *lost})

    def _add(self, habit: str, amount: float) -> None:
        self._diary.today[habit] = self._diary.today.get(habit, 0.0) + amount
