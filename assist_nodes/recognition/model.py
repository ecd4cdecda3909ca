"""The trained recognisers. `assist recognize` and the live stage both call `Model.step`."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from assist_nodes.recognition.arrays import Floats, Saved, softmax
from assist_nodes.recognition.changes import Change, Channel
from assist_nodes.recognition.classifiers import Forest, Network
from assist_nodes.recognition.features import Summary
from assist_nodes.recognition.hmm import Hmm
from assist_nodes.recognition.routine import Progress, Routine

LEAST_CHANCE = 0.003  # so that no one expert can rule an activity out


@dataclass
class Memory:
    """All that a recogniser keeps of the past."""

    choice: int | None = None
    belief: Saved | None = None
    summary: Summary | None = None
    progress: Progress | None = None


class Guess(NamedTuple):
    activity: str
    probability: float


@dataclass(frozen=True, slots=True)
class Ensemble:
    """A logarithmic pool of three experts."""

    forest: Forest
    network: Network
    routine: Routine
    weights: Floats
    favour: Floats  # added to the scores of rare activities when choosing, not to their chances
    margin: Floats  # the lead that another activity needs to take over


def choose(scores: Floats, current: int | None, margin: float) -> int:
    best = int(scores.argmax())
    return best if current is None or scores[best] - scores[current] > margin else current


@dataclass(frozen=True, slots=True)
class Model:
    activities: tuple[str, ...]
    channels: tuple[Channel, ...]
    ignored: tuple[str, ...]  # sensors of the logs that told nothing
    zone: str  # in which hours are taken, or "" for the home's own clock
    planned: bool  # the logs were read with the care plan, so `invert` is applied already
    core: Ensemble | Hmm

    def step(self, memory: Memory, change: Change) -> Guess:
        """Decide from this change and earlier ones. `memory` is updated."""
        core = self.core
        if isinstance(core, Hmm):
            chances = memory.belief = core.forward(memory.belief, (change.symbol,))
            memory.choice = int(chances.argmax())
        else:
            memory.summary = memory.summary or Summary.empty(len(self.channels))
            features = memory.summary.add(change)
            memory.progress, by_routine = core.routine.step(memory.progress, change)
            experts = core.forest.chances(features), core.network.chances(features), by_routine
            scores = core.weights @ np.log(np.array(experts) + LEAST_CHANCE)
            memory.choice = choose(scores + core.favour, memory.choice, float(core.margin))
            chances = softmax(scores)
        return Guess(self.activities[memory.choice], float(chances[memory.choice]))
