"""Learns the default recogniser.

The changes are cut into consecutive parts, and a forest and a network learn from all parts but
one. Together those make the final experts. Apart, their answers on the parts that they have not
seen tell how far to trust each expert in this home, and how slow to be in switching.
"""

from collections.abc import Callable, Sequence
from itertools import chain, pairwise

import numpy as np

from assist_nodes.recognition.arrays import Floats, Ints
from assist_nodes.recognition.changes import Change, Recording
from assist_nodes.recognition.features import Summary
from assist_nodes.recognition.learning import forest, network, pool
from assist_nodes.recognition.learning.routine import learn_routine
from assist_nodes.recognition.model import LEAST_CHANCE, Ensemble
from assist_nodes.recognition.routine import Routine

_PARTS = 5


def learn_ensemble(
    recordings: Sequence[Recording],
    *,
    channels: int,
    activities: int,
    rng: np.random.Generator,
    report: Callable[[float], None],
) -> Ensemble:
    """`report` hears what share of the work is done."""
    changes = list(chain.from_iterable(one.changes for one in recordings))
    labels = np.concatenate([one.labels for one in recordings])
    times = ([change.time for change in one.changes] for one in recordings)
    gaps = np.concatenate([np.diff(one, prepend=-np.inf) for one in times])
    features = _describe(changes, gaps, channels)

    def routine_from(rows: Ints) -> Routine:
        some = [changes[row] for row in rows]
        return learn_routine(
            some, gaps[rows], labels[rows], channels=channels, activities=activities
        )

    trees, networks = [], []
    unseen = np.empty((len(labels), activities, 3), np.float32)
    for number, (first, end) in enumerate(
        pairwise(np.linspace(0, len(labels), _PARTS + 1, dtype=int))
    ):
        report((number + 1) / (_PARTS + 2))
        rows, part = np.r_[:first, end : len(labels)], slice(first, end)
        grown = forest.grow_trees(features, labels, rows, rng)
        trees += grown
        networks.append(network.learn_network(features, labels, rows, activities, rng))
        unseen[part, :, 0] = forest.tree_chances(grown, features[part], activities)
        unseen[part, :, 1] = networks[-1].chances(features[part])
        unseen[part, :, 2] = _follow(routine_from(rows), changes[part], gaps[part])
    report((_PARTS + 1) / (_PARTS + 2))

    scores = np.log(unseen + LEAST_CHANCE)
    weights, favour = pool.fit_weights(scores, labels), pool.favour_rare(labels, activities)
    return Ensemble(
        forest.flatten(trees, activities),
        network.merge_networks(networks, features[:: len(features) // 5000 + 1]),
        routine_from(np.arange(len(labels))),
        weights,
        favour,
        np.array(pool.fit_margin(scores @ weights + favour, labels)),
    )


def _describe(changes: Sequence[Change], gaps: Floats, channels: int) -> Floats:
    summary = Summary.empty(channels)
    features = np.empty((len(changes), len(summary.add(changes[0]))), np.float32)
    for row, (change, starts) in enumerate(zip(changes, np.isinf(gaps).tolist(), strict=True)):
        summary = Summary.empty(channels) if starts else summary
        features[row] = summary.add(change)
    return features


def _follow(routine: Routine, changes: Sequence[Change], gaps: Floats) -> list[Floats]:
    progress, answers = None, []
    for change, starts in zip(changes, np.isinf(gaps).tolist(), strict=True):
        progress, chances = routine.step(None if starts else progress, change)
        answers.append(chances)
    return answers
