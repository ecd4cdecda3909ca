"""An HMM in which the next activity depends on the hour, and on what has been done of late."""

from bisect import bisect
from dataclasses import dataclass
from math import exp

import numpy as np

from assist_nodes.events.base import HOUR, MINUTE
from assist_nodes.recognition.arrays import Floats, Saved
from assist_nodes.recognition.changes import Change
from assist_nodes.recognition.hmm import HALF_HOURS, Hmm

GAP_EDGES = (2.0, 15.0, 2 * MINUTE)
REMEMBERED_FOR = 3 * HOUR
_FIRST_GAP = -HALF_HOURS - len(GAP_EDGES) - 1


@dataclass
class Progress:
    time: float
    belief: Saved
    done: Saved  # [a, b]: how much of activity b is done, if a is under way


@dataclass(frozen=True, slots=True)
class Routine:
    """An exact filter would need a state for each set of finished activities.

    This one keeps the expected progress under each present activity, and mixes those as an
    interacting multiple model does (Blom and Bar-Shalom, 1988).
    """

    hmm: Hmm  # only moves inside an activity; the symbols are changes, then gaps, then half hours
    leave: Floats  # [activity, step]
    enter: Floats  # [activity, step]
    follows: Floats  # [from, to]: the log odds of each next activity
    by_hour: Floats  # [half hour, to], added to those
    by_done: Floats  # [done, to], added to those
    stride: Floats  # [a, b]: what part of the rest of b one change in a does

    def step(self, progress: Progress | None, change: Change) -> tuple[Progress, Floats]:
        """The progress after a change, and the probability of each activity."""
        half_hour, shape, total = int(2 * change.hour), self.leave.shape, np.add.reduce
        if progress is None:
            gap, predicted, done = HOUR, self.hmm.start, np.zeros_like(self.stride)
        else:
            gap, belief = change.time - progress.time, progress.belief
            flow = np.exp(progress.done @ self.by_done + self.follows + self.by_hour[half_hour])
            flow *= (total(belief.reshape(shape) * self.leave, 1) / total(flow, 1))[:, None]
            staying = (belief @ self.hmm.transition).reshape(shape)
            predicted = (staying + total(flow, 0)[:, None] * self.enter).ravel()
            flow.flat[:: shape[0] + 1] = total(staying, 1)
            fade = exp(-min(gap / REMEMBERED_FOR, 10))
            done = (flow * (fade / total(flow, 0))).T @ progress.done
        symbols = change.symbol, _FIRST_GAP + bisect(GAP_EDGES, gap), half_hour - HALF_HOURS
        belief = self.hmm.weigh(predicted, symbols)
        done += (1 - done) * self.stride + 1e-9
        return Progress(change.time, belief, done), total(belief.reshape(shape), 1)
