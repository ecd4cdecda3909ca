"""A plain HMM, and trees on the window features of CASAS's recogniser (Krishnan and Cook, 2014)."""

import time
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import entr
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier

from assist_nodes.events.base import DAY, HOUR
from assist_nodes.logs.rows import Row
from assist_nodes.recognition.arrays import shares
from assist_nodes.recognition.changes import OTHER
from assist_nodes.recognition.hmm import Hmm
from benchmarks.recognising.data import DataSet

_WINDOW = 30


def labels(logs: Sequence[Sequence[Row]]) -> list[str]:
    return [row.activity or OTHER for rows in logs for row in rows]


def plain_hmm(data: DataSet, smoothing: float) -> list[str]:
    """A state for each activity and a symbol for each sensor and word, learnt by counting."""

    def symbol(row: Row) -> tuple[str, str]:
        return row.sensor, row.value if row.value.isalpha() else ""

    seen = [symbol(row) for rows in data.training for row in rows]
    number = {one: place for place, one in enumerate(sorted(set(seen)))}
    names, states = np.unique(labels(data.training), return_inverse=True)
    moves = np.full((len(names), len(names)), 0.1)
    emitted = np.full((len(number) + 1, len(names)), smoothing)
    np.add.at(moves, (states[:-1], states[1:]), 1)
    np.add.at(emitted, ([number[one] for one in seen], states), 1)
    hmm, answers = Hmm(shares(moves.sum(0)), shares(moves), shares(emitted, 0)), []
    for rows in data.test:
        belief = None
        for row in rows:
            belief = hmm.forward(belief, [number.get(symbol(row), -1)])
            answers.append(str(names[belief.argmax()]))
    return answers


def trees(data: DataSet) -> tuple[list[str], list[str], float]:
    """The forest's answers, those of boosting, and the forest's seconds for a single event."""
    sensors = sorted({row.sensor for rows in data.training for row in rows})
    training, test = (
        np.vstack([_windows(rows, sensors) for rows in logs]) for logs in (data.training, data.test)
    )
    forest = RandomForestClassifier(random_state=0).fit(training, labels(data.training))
    # With rare classes and no penalty, boosting diverges.
    boosting = HistGradientBoostingClassifier(
        l2_regularization=1.0, early_stopping=False, random_state=0
    ).fit(training, labels(data.training))
    began = time.process_time()
    for row in test[:50]:
        forest.predict(row[None])
    single = (time.process_time() - began) / len(test[:50])
    return forest.predict(test).tolist(), boosting.predict(test).tolist(), single


def _windows(rows: Sequence[Row], sensors: list[str]) -> Any:
    number = {name: place for place, name in enumerate(sensors)}
    sensor = np.array([number.get(row.sensor, len(sensors)) for row in rows])
    times, now = np.array([row.time for row in rows]), np.arange(len(rows))
    fired = np.eye(len(sensors) + 1)[sensor]

    def back(values: Any, by: int) -> Any:
        return values[np.maximum(now - by, 0)]

    def windowed(values: Any) -> Any:
        total = values.cumsum(0)
        return total - np.concatenate([np.zeros_like(total[:_WINDOW]), total[:-_WINDOW]])

    counts, length = windowed(fired), times - back(times, _WINDOW - 1)
    dominant = counts.argmax(1)
    moved = np.maximum.accumulate(now * [row.sensor.startswith("M") for row in rows])
    return np.column_stack(
        [
            times % DAY // HOUR,
            times % DAY,
            times // DAY % 7,
            length,
            times - back(times, 1),
            back(dominant, 1),
            back(dominant, 2),
            back(dominant, _WINDOW),
            sensor,
            back(sensor, _WINDOW - 1),
            sensor[moved],
            entr(shares(counts)).sum(1),
            (times - back(times, _WINDOW // 2)) / np.maximum(length, 1e-3),
            windowed(1 * (sensor != back(sensor, 1))),
            (counts > 0).sum(1),
            counts,
            np.minimum(times[:, None] - np.maximum.accumulate(fired * times[:, None]), DAY),
        ]
    )
