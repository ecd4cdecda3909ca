"""Fits an HMM with pomegranate. It runs as a process of its own, so no other imports torch.

Usage: python -m assist_nodes.recognition.learning.pomegranate_worker JOB.npz RESULT.npz
"""

import sys
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from pomegranate.distributions import Categorical
from pomegranate.hmm import DenseHMM

_LENGTH, _BATCH = 200, 40  # pomegranate is quick only on batches of sequences of one length


def build(start: Any, transition: Any, emission: Any, inertia: float = 0.0) -> Any:
    """`emission` is [state, column, symbol]. Every state may end a sequence equally well."""
    states = [Categorical(table, pseudocount=0.1, inertia=inertia) for table in emission]
    ends = np.full_like(start, 1 / len(start))
    return DenseHMM(states, edges=transition, starts=start, ends=ends, inertia=inertia)


def fit(job: Mapping[str, Any]) -> dict[str, Any]:
    """Baum-Welch. Each observation has a row of `hints`: the prior of each state at that time."""
    start, transition, emission = (
        job[name].astype(np.float32) for name in ("start", "transition", "emission")
    )
    model = build(start, transition, emission, float(job["inertia"]))
    symbols, hints, hint_rows = job["symbols"], job["hints"].astype(np.float32), job["hint_rows"]
    pieces: dict[int, list[Any]] = {}
    for rows in np.split(np.arange(len(symbols)), np.cumsum(job["lengths"])[:-1]):
        for piece in np.split(rows, range(_LENGTH, len(rows) - 1, _LENGTH)):
            pieces.setdefault(len(piece), []).append(piece)
    batches = [
        np.array(alike[first : first + _BATCH])
        for length, alike in pieces.items()
        for first in range(0, len(alike), _BATCH)
        if length > 1
    ]
    for _ in range(int(job["passes"])):
        for rows in batches:
            model.summarize(
                torch.tensor(symbols[rows]), priors=torch.tensor(hints[hint_rows[rows]])
            )
        model.from_summaries()
    return {
        "transition": model.edges.exp().numpy(),
        "emission": np.array([state.probs.numpy() for state in model.distributions]),
    }


if __name__ == "__main__":
    torch.set_num_threads(1)
    np.savez(sys.argv[2], **fit(dict(np.load(sys.argv[1]))))
