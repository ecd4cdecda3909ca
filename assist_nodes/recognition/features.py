"""A running summary of the changes so far, at a cost that does not grow with their number."""

from dataclasses import dataclass, field
from math import log1p
from typing import Self

import numpy as np

from assist_nodes.events.base import DAY, HOUR, MINUTE
from assist_nodes.recognition.arrays import Floats, Saved
from assist_nodes.recognition.changes import Change

# The rows of `Summary.fading`, each of which fades by time or by the number of changes.
_TIME_SCALES = (10.0, 2 * HOUR, 12 * HOUR, MINUTE, 5 * MINUTE, 30 * MINUTE)
_BY_TIME = np.array([*(1 / scale for scale in _TIME_SCALES), 0, 0, 0, 0, 1 / (4 * HOUR), 0, 0])
_BY_COUNT = np.array([0, 0, 0, 0, 0, 0, 1 / 2, 1 / 6, 1 / 20, 1 / 60, 0, 1 / 5, 1 / 25])
_COUNTS, _SHARED, _VISITS, _STAYS = slice(0, 10), slice(3, 10), 10, (11, 12)

_VISIT_GAPS = (MINUTE, 10 * MINUTE)  # a sensor's visit ends when it is silent for this long
_VISIT_COLUMN = np.array(_VISIT_GAPS)[:, None]
_SILENCES = (MINUTE, 5 * MINUTE, 30 * MINUTE)
_PACES = (3, 10, 30)

# Many phases of the daily wave let one split of a tree pick out any part of the day.
_WAVES = np.pi / 12 * np.array([1] * 24 + [2, 2, 3, 3])
_PHASES = np.array([*np.arange(24) * np.pi / 24, 0, np.pi / 2, 0, np.pi / 2])


@dataclass
class Summary:
    """Arrays have one column for each channel. `add` changes it in place."""

    time: float
    fading: Saved
    heard: Saved  # when each channel last changed
    active: Saved
    visits: Saved  # for each gap the start, the absence before and the count; then the last hold
    channel: int = 0
    earlier_channel: int = 0
    arrived: float = 0.0  # when the changes last moved to another channel
    gaps: list[float] = field(default_factory=lambda: [0.0] * 3)
    paces: list[float] = field(default_factory=lambda: [0.0] * len(_PACES))
    silences: list[float] = field(default_factory=lambda: [0.0] * len(_SILENCES))

    @classmethod
    def empty(cls, channels: int) -> Self:
        fading = np.zeros((len(_BY_TIME), channels), np.float32)
        visits = np.zeros((3 * len(_VISIT_GAPS) + 1, channels))
        return cls(0.0, fading, np.zeros(channels), np.zeros(channels, np.float32), visits)

    def add(self, change: Change) -> Floats:
        """Take in a change, and return the features that describe this moment."""
        now, hour, channel, active = change
        gap = min(now - self.time, DAY)
        own_gap = min(now - float(self.heard[channel]), DAY)
        self._fade(gap, channel)
        visit = self._visit(change, own_gap)
        self._pace(change, gap)
        self.heard[channel], self.active[channel] = now, active

        marks = np.zeros((3, len(self.heard)), np.float32)
        marks[int(active), channel] = marks[2, self.earlier_channel] = 1
        ago, counts = now - self.heard, self.fading[_COUNTS]
        totals, own = counts.sum(1, keepdims=True), self.fading[:, channel].tolist()
        amounts = [own_gap, now - self.arrived, *visit, *own[:6], *totals[:6, 0].tolist()]
        amounts += [now - silence for silence in self.silences]
        return np.concatenate(
            (
                marks.ravel(),
                self.active,
                (counts[_SHARED] / totals[_SHARED]).ravel(),
                self.fading[_STAYS[0] :].ravel(),
                np.log1p(np.minimum(np.concatenate((ago, amounts)), DAY)),
                np.sqrt((ago < _VISIT_COLUMN).sum(1)),
                np.cos(hour * _WAVES - _PHASES),
                [hour / 6, float(active), own[_VISITS], *self.gaps, *self.paces],
            ),
            dtype=np.float32,
        )

    def _fade(self, gap: float, channel: int) -> None:
        fading = self.fading
        fading *= np.exp(-gap * _BY_TIME - _BY_COUNT)[:, None]
        fading[fading < 1e-9] = 0  # arithmetic on denormal numbers is many times slower
        fading[_COUNTS, channel] += 1
        for row in _STAYS:
            fading[row, self.channel] = max(fading.item(row, self.channel), log1p(gap))

    def _visit(self, change: Change, own_gap: float) -> list[float]:
        *kept, hold = self.visits[:, change.channel].tolist()
        told = []
        for place, longest_gap in enumerate(_VISIT_GAPS):
            start, absence, count = kept[3 * place : 3 * place + 3]
            if own_gap > longest_gap:
                start, absence, count = change.time, own_gap, 0
            kept[3 * place : 3 * place + 3] = start, absence, count + 1
            told += [change.time - start, absence, count + 1]
        if own_gap > _VISIT_GAPS[-1]:
            self.fading[_VISITS, change.channel] += 1
        hold = hold if change.active else min(own_gap, HOUR)
        self.visits[:, change.channel] = [*kept, hold]
        return [*told, hold]

    def _pace(self, change: Change, gap: float) -> None:
        self.time, scaled = change.time, log1p(gap)
        if change.channel != self.channel:
            self.earlier_channel, self.channel = self.channel, change.channel
            self.arrived = change.time
        self.gaps = [scaled, *self.gaps[:2]]
        self.paces = [old + (scaled - old) / n for old, n in zip(self.paces, _PACES, strict=True)]
        for place, silence in enumerate(_SILENCES):
            if gap > silence:
                self.silences[place] = change.time
