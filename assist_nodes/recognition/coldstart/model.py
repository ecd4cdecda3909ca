"""An HMM over minutes, counted from invented days in this home."""

from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from random import Random

import numpy as np

from assist_nodes.library.matching import Fittings
from assist_nodes.recognition import hmm
from assist_nodes.recognition.arrays import Floats, Ints, shares
from assist_nodes.recognition.coldstart.agenda import MINUTES_A_DAY, invent_days
from assist_nodes.recognition.coldstart.minutes import Minutes
from assist_nodes.recognition.coldstart.scenarios import Scenarios
from assist_nodes.recognition.labels import UNRECOGNISED

_DAYS, _STEPS = 60, 4
# The hour is the same news in every minute, and so is a thing that runs on.
_HOUR_POWER, _RUNNING_POWER = 0.05, 0.1
_SURPRISE = 0.01  # real people do what no scenario does


@dataclass(frozen=True)
class ColdModel:
    """Each activity has steps of its own in each room."""

    hmm: hmm.Hmm  # the symbols are places, then uses, then half hours
    kinds: tuple[int, int]
    activities: tuple[str, ...]
    member: Floats  # [state, activity]
    timely: Floats  # [half hour, state]: how much likelier than usual its activity is to begin

    @cached_property
    def _moves(self) -> Floats:
        same = self.member @ self.member.T
        return np.hstack([self.hmm.transition * same, self.hmm.transition * (1 - same)])

    def forward(self, belief: Floats | None, place: int, use: int, hour: float) -> Floats:
        half_hour, size = int(2 * hour), len(self.member)
        if belief is None:
            predicted = self.hmm.start * self.timely[half_hour]
        else:
            moved = belief @ self._moves
            predicted = moved[:size] + moved[size:] * self.timely[half_hour]
        return self.hmm.weigh(predicted, (place, self.kinds[0] + use, half_hour - hmm.HALF_HOURS))


def learn_from_library(fittings: Fittings, rng: Random) -> ColdModel:
    episodes, minutes = list(invent_days(fittings, _DAYS, rng)), Minutes(fittings)
    scenarios = Scenarios(fittings, rng)
    events = [event for episode in episodes for event in scenarios.play(episode)]
    seen = minutes.summarise(sorted(events, key=attrgetter("time")), 0, _DAYS * MINUTES_A_DAY)

    activities = (*fittings.library.everyday, UNRECOGNISED)
    settings = sorted({(episode.activity, episode.room) for episode in episodes})
    number = {setting: place for place, setting in enumerate(settings)}
    lengths = [episode.end - episode.start for episode in episodes]
    labels = np.repeat([number[episode.activity, episode.room] for episode in episodes], lengths)
    activity_of = np.array([activities.index(activity) for activity, _ in settings])
    chain = _count(seen, minutes.kinds, labels, activity_of)
    member = np.eye(len(activities))[activity_of.repeat(_STEPS)]
    begins = np.flatnonzero(np.diff(activity_of[labels])) + 1
    timely = hmm.HALF_HOURS * _by_hour(begins, 1.0, labels, activity_of)
    return ColdModel(chain, minutes.kinds, activities, member, timely)


def _count(seen: Ints, kinds: tuple[int, int], labels: Ints, activity_of: Ints) -> hmm.Hmm:
    size, weights = len(activity_of), hmm.spread_over_steps(labels, _STEPS)
    tables = []
    for symbols, count in zip(seen.T, kinds, strict=True):
        table = hmm.count_emissions(symbols, count, labels, weights, size)
        tables.append((1 - _SURPRISE) * table + _SURPRISE * table.mean(1, keepdims=True))
    tables[1][0] = 1  # people do most things without the things that go with them, too
    tables[1][1::2] **= _RUNNING_POWER
    tables.append(_by_hour(np.arange(len(labels)), 0.1, labels, activity_of) ** _HOUR_POWER)
    start = shares(np.bincount(labels).repeat(_STEPS) ** 0.5)
    return hmm.Hmm(start, hmm.count_transitions(labels, weights, size), np.vstack(tables))


def _by_hour(minutes: Ints, weight: float, labels: Ints, activity_of: Ints) -> Floats:
    """[half hour, state], from these minutes."""
    hours, weights = minutes % MINUTES_A_DAY / 60, np.full(len(minutes), weight)
    table = hmm.count_hours(hours, activity_of[labels[minutes]], weights, activity_of.max() + 1)
    return table[:, activity_of.repeat(_STEPS)]
