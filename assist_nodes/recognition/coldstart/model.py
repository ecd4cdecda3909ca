"""An HMM over minutes, counted from invented days in this home."""

from dataclasses import dataclass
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

_DAYS, _STEPS = 40, 3
_HOUR_POWER = 0.25  # the hour is the same news in every minute
_SURPRISE = 0.01  # real people do what no scenario does


@dataclass(frozen=True, slots=True)
class ColdModel:
    """Each activity has steps of its own in each room."""

    hmm: hmm.Hmm  # the symbols are places, then uses, then half hours
    kinds: tuple[int, int]
    activities: tuple[str, ...]
    member: Floats  # [state, activity]

    def forward(self, belief: Floats | None, place: int, use: int, hour: float) -> Floats:
        symbols = place, self.kinds[0] + use, int(2 * hour) - hmm.HALF_HOURS
        return self.hmm.forward(belief, symbols)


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
    return ColdModel(chain, minutes.kinds, activities, member)


def _count(seen: Ints, kinds: tuple[int, int], labels: Ints, activity_of: Ints) -> hmm.Hmm:
    size, weights = len(activity_of), hmm.spread_over_steps(labels, _STEPS)
    tables = []
    for symbols, count in zip(seen.T, kinds, strict=True):
        table = hmm.count_emissions(symbols, count, labels, weights, size)
        tables.append((1 - _SURPRISE) * table + _SURPRISE * table.mean(1, keepdims=True))
    hours = np.arange(len(labels)) % MINUTES_A_DAY / 60
    each = np.full(len(labels), 0.1)
    by_hour = hmm.count_hours(hours, activity_of[labels], each, activity_of.max() + 1)
    tables.append(by_hour[:, activity_of.repeat(_STEPS)] ** _HOUR_POWER)
    start = shares(np.bincount(labels).repeat(_STEPS) ** 0.5)
    return hmm.Hmm(start, hmm.count_transitions(labels, weights, size), np.vstack(tables))
