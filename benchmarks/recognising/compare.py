"""Our recogniser beside the baselines on one data set."""

import csv
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import count, takewhile
from pathlib import Path

from assist_nodes.cli.recognising.answers import answers
from assist_nodes.cli.recognising.training import train
from assist_nodes.events.base import DAY
from assist_nodes.recognition.scoring import Score
from benchmarks.recognising import baselines
from benchmarks.recognising.data import DataSet

OURS = "ours"

# The best accuracy and macro-F1 from an earlier implementation of the same three baselines.
# Where ours happen to score less, these stand, so that the bar can never slip.
_FLOORS = {
    "interweave": (71.4, 67.8),
    "kasteren-a": (65.3, 59.1),
    "hh101": (60.4, 36.0),
    "hh103": (81.9, 62.1),
    "hh110": (58.4, 54.2),
    "hh112": (68.0, 21.8),
}


@dataclass(frozen=True)
class Result:
    scores: dict[str, Score]
    best_accuracy: float
    best_f1: float
    seconds: float  # for one event
    forest_seconds: float


def compare(data: DataSet, *, floors: bool) -> Result:
    def quiet(note: str) -> None:
        pass

    model = train([(data.path, rows) for rows in data.training], quiet)
    unlabelled = [[replace(row, activity="") for row in rows] for rows in data.test]
    began = time.process_time()
    ours = [g.activity for rows in unlabelled for g in answers(model, data.path, rows, None, quiet)]
    seconds = (time.process_time() - began) / len(ours)

    forest, boosting, forest_seconds = baselines.trees(data)
    truth = baselines.labels(data.test)
    hmms = [Score(truth, baselines.plain_hmm(data, smoothing)) for smoothing in (0.01, 0.1, 0.5, 1)]
    scores = {
        "HMM": max(
            hmms, key=lambda score: score.accuracy + score.macro_f1
        ),  # with hindsight, in its favour
        "forest": Score(truth, forest),
        "boosting": Score(truth, boosting),
    }
    accuracy, f1 = _FLOORS.get(data.name, (0, 0)) if floors else (0, 0)
    return Result(
        scores | {OURS: Score(truth, ours)},
        max(accuracy, *(score.accuracy for score in scores.values())),
        max(f1, *(score.macro_f1 for score in scores.values())),
        seconds,
        forest_seconds,
    )


def month_training_seconds(data: DataSet) -> float:
    """`assist train` on the training days, repeated to fill 30."""
    (rows,) = data.training
    first = rows[0].time
    period = ((rows[-1].time - first) // DAY + 1) * DAY
    repeated = ((row.time + turn * period, row) for turn in count() for row in rows)
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "month.csv")
        with log.open("w", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["time", "sensor", "value", "activity"])
            for at, row in takewhile(lambda pair: pair[0] < first + 30 * DAY, repeated):
                clock = datetime.fromtimestamp(at, UTC).replace(tzinfo=None)
                writer.writerow([clock.isoformat(), row.sensor, row.value, row.activity])
        assist = Path(sys.executable).with_name("assist")
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        command = [assist, "train", log, "--output", Path(folder, "model")]
        subprocess.run(command, check=True, capture_output=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
