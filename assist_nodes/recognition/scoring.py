"""How well answers agree with labels."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise


class Score:
    """Accuracy and F1 are percentages. Macro-F1 averages over the activities that occur."""

    def __init__(self, truth: Sequence[str], answers: Sequence[str]) -> None:
        self.confusion = Counter(zip(truth, answers, strict=True))
        self.true, self.said = Counter(truth), Counter(answers)
        self.accuracy = 100 * sum(self.confusion[name, name] for name in self.true) / len(truth)
        self.macro_f1 = sum(map(self.f1, self.true)) / len(self.true)
        self.switches = _switches(answers) / max(_switches(truth), 1)  # for each true one

    def f1(self, activity: str) -> float:
        hits = self.confusion[activity, activity]
        return 200 * hits / (self.true[activity] + self.said[activity])


def _switches(labels: Sequence[str]) -> int:
    return sum(old != new for old, new in pairwise(labels))
