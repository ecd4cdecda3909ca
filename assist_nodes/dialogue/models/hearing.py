"""How what is said becomes what is heard."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from assist_nodes.dialogue.phrases import OTHER
from assist_nodes.solvers.pomdp.arrays import Floats, shares

Chances = Mapping[str, float]


@dataclass(frozen=True)
class Hearing:
    lost: float  # the chance that a phrase is taken for other speech
    confused: float  # that it is taken for another phrase
    imagined: float  # that other speech is taken for a phrase

    def matrix(self, observations: Sequence[str], words: Sequence[str]) -> Floats:
        """P(heard | said). An observation that is no word, such as silence, is never mistaken."""
        matrix, other = np.eye(len(observations)), observations.index(OTHER)
        rows = [observations.index(word) for word in words]
        matrix[np.ix_(rows, rows)] = self.confused / (len(rows) - 1)
        matrix[rows, rows] = 1 - self.confused - self.lost
        matrix[rows, other] = self.lost
        matrix[other, rows] = self.imagined / len(rows)
        matrix[other, other] = 1 - self.imagined
        return matrix


# The first is what `make bench B=speech` measures on synthetic voices in noise. Real voices may be
# harder, so the dialogue moves to whichever level best explains the person's recent answers.
LEVELS = {
    "clear": Hearing(lost=0.31, confused=0.09, imagined=0.05),
    "unclear": Hearing(lost=0.15, confused=0.2, imagined=0.05),
    "hard": Hearing(lost=0.15, confused=0.33, imagined=0.05),
}


def row(chances: Chances, names: Sequence[str]) -> Floats:
    """In the order of `names`, and scaled to sum to 1."""
    return shares(np.array([chances.get(name, 0.0) for name in names], float))
