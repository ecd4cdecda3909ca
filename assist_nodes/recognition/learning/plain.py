"""The HMM of Courtemanche et al. (section 3.2): a state an activity, and a symbol a change."""

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from assist_nodes.errors import InputError
from assist_nodes.recognition.arrays import Floats, Ints, shares
from assist_nodes.recognition.changes import Recording
from assist_nodes.recognition.hmm import Hmm

_LEAST = 1e-6  # no transition is impossible, and no label certain


def learn_plain(recordings: Sequence[Recording], *, channels: int, activities: int) -> Hmm:
    """With the labels as hints, one pass of Baum-Welch gives the most likely model."""
    labels = np.concatenate([one.labels for one in recordings])
    symbols = np.array([[change.symbol] for one in recordings for change in one.changes])
    start = shares(np.bincount(labels, minlength=activities) + 1.0)
    flat = Hmm(start, shares(np.ones((activities,) * 2)), np.ones((2 * channels, activities)))
    hints, lengths = np.eye(activities) + _LEAST, [len(one.labels) for one in recordings]
    return baum_welch(flat, (2 * channels,), symbols, lengths, hints, labels)


def baum_welch(
    hmm: Hmm,
    kinds: Sequence[int],
    symbols: Ints,
    lengths: Sequence[int],
    hints: Floats,
    hint_rows: Ints,
    *,
    passes: int = 1,
    inertia: float = 0.0,
) -> Hmm:
    """Refit the transitions, and the emissions of the first `kinds[column]` symbols in turn.

    `symbols` is [observation, column], for sequences of `lengths` laid end to end.
    """
    if not find_spec("pomegranate"):
        raise InputError("this method needs pomegranate: pip install 'elder_assist[train]'")
    *tables, rest = np.split(hmm.emission, np.cumsum(kinds))
    padded = [np.pad(shares(table, 0), ((0, max(kinds) - len(table)), (0, 0))) for table in tables]
    with tempfile.TemporaryDirectory() as folder:
        job, result = Path(folder, "job.npz"), Path(folder, "result.npz")
        np.savez(
            job,
            start=hmm.start,
            transition=hmm.transition,
            emission=np.transpose(padded, (2, 0, 1)),
            symbols=symbols,
            lengths=lengths,
            hints=shares(hints),
            hint_rows=hint_rows,
            passes=passes,
            inertia=inertia,
        )
        worker = [sys.executable, "-m", f"{__package__}.pomegranate_worker", str(job), str(result)]
        run = subprocess.run(worker, capture_output=True, text=True, check=False)
        if run.returncode:
            last = run.stderr.strip().rpartition("\n")[2] or f"exit status {run.returncode}"
            raise InputError(f"pomegranate failed: {last}")
        with np.load(result) as fitted:
            transition, emission = fitted["transition"].astype(float), fitted["emission"]
    tables = [shares(emission[:, column, :size].T, 0) for column, size in enumerate(kinds)]
    transition = shares(np.nan_to_num(transition) + _LEAST)
    return Hmm(hmm.start, transition, np.vstack([*tables, rest]))
