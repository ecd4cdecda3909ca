"""Grows extremely randomised trees (Geurts, Ernst and Wehenkel, 2006), and lays them out flat."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.tree import ExtraTreeClassifier

from assist_nodes.recognition.arrays import Floats, Ints, shares
from assist_nodes.recognition.classifiers import TREE_DEPTH, Forest

_TREES, _ROWS_A_TREE, _LEAF, _FEATURE_SHARE = 12, 12_000, 3, 0.25


def grow_trees(features: Floats, labels: Ints, rows: Ints, rng: np.random.Generator) -> list[Any]:
    trees = []
    for _ in range(_TREES):
        drawn, times = np.unique(rng.choice(rows, min(len(rows), _ROWS_A_TREE)), return_counts=True)
        tree = ExtraTreeClassifier(
            criterion="entropy",
            max_depth=TREE_DEPTH,
            min_samples_leaf=_LEAF,
            max_features=_FEATURE_SHARE,
            random_state=rng.integers(2**31),
        )
        trees.append(tree.fit(features[drawn], labels[drawn], sample_weight=times))
    return trees


def tree_chances(trees: Sequence[Any], features: Floats, activities: int) -> Floats:
    """What the flat forest would answer, for many rows at once."""
    votes = np.zeros((len(features), activities), np.float32)
    for tree in trees:
        votes[:, tree.classes_] += tree.predict_proba(features, check_input=False)
    return shares(votes)


def flatten(trees: Sequence[Any], activities: int) -> Forest:
    parts: list[tuple[Any, ...]] = []
    nodes = leaves = 0
    for fitted in trees:
        tree = fitted.tree_
        inner = np.flatnonzero(tree.children_left >= 0)
        order = np.r_[0, np.c_[tree.children_left[inner], tree.children_right[inner]].ravel()]
        place = np.argsort(order)
        is_leaf = tree.children_left[order] < 0
        votes = np.zeros((is_leaf.sum(), activities), np.uint8)
        votes[:, fitted.classes_] = np.ceil(255 * shares(tree.value[order[is_leaf], 0]) - 0.5)
        parts.append(
            (
                [nodes],
                np.maximum(tree.feature[order], 0),
                np.where(is_leaf, np.finfo(np.float32).max, tree.threshold[order]).astype("f4"),
                nodes + place[np.where(is_leaf, order, tree.children_left[order])],
                leaves + np.maximum(np.cumsum(is_leaf) - 1, 0),
                votes,
            )
        )
        nodes, leaves = nodes + len(order), leaves + len(votes)
    return Forest(*(np.concatenate(column) for column in zip(*parts, strict=True)))
