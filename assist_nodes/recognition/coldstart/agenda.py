"""Invents days from the library's everyday activities: what is done, where and when."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import time
from itertools import groupby
from math import exp, log
from random import Random

from assist_nodes.events.base import HOUR, MINUTE
from assist_nodes.library.matching import Fittings
from assist_nodes.library.model import Everyday, Movement
from assist_nodes.recognition.labels import UNRECOGNISED

MINUTES_A_DAY = 1440
NIGHT_LONG = 2 * HOUR  # an activity that is never shorter than this is the night's sleep
_WAKING = (7 * 60, 22 * 60)
_AT_ONCE = 45  # minutes: what is due this soon after a timed activity mostly follows it at once
_LONGEST_LOOK, _LONGEST_ERRAND = 1, 12


@dataclass(frozen=True, slots=True)
class Episode:
    """Minutes count from the first midnight. The room is "" if the home names none that fits."""

    activity: str
    room: str
    start: int
    end: int


def invent_days(fittings: Fittings, days: int, rng: Random) -> Iterator[Episode]:
    """Episodes that fill every minute. A short one may interrupt a long one, which resumes."""
    planned = [one for day in range(-1, days) for one in _day(fittings, day * MINUTES_A_DAY, rng)]
    kinds = fittings.library.everyday
    minutes: list[Episode | None] = [None] * (days * MINUTES_A_DAY)
    for one in sorted(planned, key=lambda one: -kinds[one.activity].shortest):
        span = slice(max(one.start, 0), max(one.end, 0))
        under = {other.activity for other in minutes[span] if other}
        if all(_may_interrupt(kinds[one.activity], kinds[name], rng) for name in sorted(under)):
            minutes[span] = [one] * len(minutes[span])
    start, pastimes = 0, list(_pastimes(fittings))
    long = next((one for one in planned if kinds[one.activity].shortest >= NIGHT_LONG), None)
    nights = [replace(long, start=0, end=120)] if long else []
    for found, run in groupby(minutes):
        end = start + len(list(run))
        while start < end:
            asleep = nights and not _WAKING[0] <= start % MINUTES_A_DAY < _WAKING[1]
            one = found or rng.choice(nights * 2 + pastimes if asleep else pastimes)
            stop = end if found else min(end, start + rng.randint(1, one.end))
            yield Episode(one.activity, one.room, start, stop)
            start = stop


def _pastimes(fittings: Fittings) -> Iterator[Episode]:
    """How the time between planned activities is spent in each room, at its longest."""
    for room, room_kind in (fittings.room_kinds or {"": ""}).items():
        here = [kind for kind in fittings.library.everyday.values() if room_kind in kind.rooms]
        if free := [kind for kind in here if not kind.hours or _at_any_hour(kind)]:
            yield Episode(free[0].name, room, 0, 1 + int(2 * free[0].shortest / MINUTE))
        else:
            for_work = any(kind.movement is Movement.BUSY for kind in here)
            yield Episode(UNRECOGNISED, room, 0, _LONGEST_LOOK if for_work else _LONGEST_ERRAND)


def _at_any_hour(kind: Everyday) -> bool:
    return any(hours.start == hours.end for hours in kind.hours)


def _may_interrupt(new: Everyday, old: Everyday, rng: Random) -> bool:
    if not old.rooms:
        return False
    if old.shortest < NIGHT_LONG:
        return bool(new.rooms) or not old.hours
    return _at_any_hour(new) and rng.random() < 0.6


def _day(fittings: Fittings, midnight: int, rng: Random) -> Iterator[Episode]:
    lateness = [rng.random() for _ in range(6)]  # shared, so that a late lunch is washed up late
    due = []
    for kind in fittings.library.everyday.values():
        windows = [(_minute(hours.start), _minute(hours.end)) for hours in kind.hours] or [_WAKING]
        for first, last in windows:
            width, rate = (last - first - 1) % MINUTES_A_DAY + 1, kind.per_day / len(windows)
            timed = width <= 4 * 60 and rate <= 1
            for _ in range(int(rate + rng.random())):
                share = lateness[(first + 120) // 300 % 6] if timed else rng.random()
                due.append((midnight + first + int(share * width), kind.name, timed))
    free = midnight - _AT_ONCE
    for start, name, timed in sorted(due):
        kind = fittings.library.everyday[name]
        shortest, longest = (log(max(n / MINUTE, 1)) for n in (kind.shortest, kind.longest))
        length = round(exp(rng.uniform(shortest, longest)))
        if timed and kind.shortest < NIGHT_LONG:
            if start < free or (start < free + _AT_ONCE and rng.random() < 0.8):
                start = free
            free = start + length
        yield Episode(name, _room(fittings, kind, rng), start, start + length)


def _room(fittings: Fittings, kind: Everyday, rng: Random) -> str:
    """Where its things are, if they are sensed. Else earlier rooms of the library are likelier."""
    rooms = [room for want in kind.rooms for room, it in fittings.room_kinds.items() if it == want]
    equipped = {
        fittings.sensors[s].room for s, it in fittings.things.items() if it.name in kind.uses
    }
    if kind.rooms and len(kind.uses) == 1 and equipped:
        return rng.choice(sorted(equipped))
    rooms = rooms[:1] * any(fittings.room_kinds[room] == kind.rooms[0] for room in rooms) + rooms
    return rng.choice(rooms) if rooms else ""


def _minute(clock: time) -> int:
    return 60 * clock.hour + clock.minute
