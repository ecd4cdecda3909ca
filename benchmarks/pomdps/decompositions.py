"""What each action hierarchy loses against the flat policy, by simulation in the flat model."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from assist_nodes.solvers.pomdp.hierarchical import solve_hierarchy
from assist_nodes.solvers.pomdp.hierarchy import Hierarchy, Subtask
from assist_nodes.solvers.pomdp.simulation import loss
from assist_nodes.solvers.pomdp.solver import solve
from benchmarks.pomdps.models import load

ROUNDS, EPISODES = 15, 2000


def decompositions(actions: Sequence[str]) -> Iterator[Hierarchy]:
    """Every hierarchy of two levels with one subtask, or with two of two actions each."""
    for size in range(2, len(actions)):
        for group in combinations(actions, size):
            rest = tuple(action for action in actions if action not in group)
            groups = [[group]]
            if len(rest) == size == 2 and actions[0] in group:
                groups.append([group, rest])
            for own in groups:
                parts = [Subtask(f"({' '.join(each)})", each) for each in own]
                top = (*(part.name for part in parts), *(rest if len(own) == 1 else ()))
                yield Hierarchy((Subtask("root", top), *parts))


def compare(name: str) -> None:
    model, rng = load(name), np.random.default_rng(0)
    flat = solve(model, rng=rng, rounds=ROUNDS)
    print(f"Decompositions of {name}, whose flat value is {flat.lower:.3f}: the loss (no target)")
    rows = []
    for hierarchy in decompositions(model.actions):
        policy = solve_hierarchy(model, hierarchy, rng=rng, rounds=ROUNDS).policy
        lost = loss(model, flat.policy, policy, rng=rng, episodes=EPISODES)
        rows.append((lost.mean, lost.error, " ".join(hierarchy.subtasks[0].actions)))
    for mean, error, layout in sorted(rows):
        print(f"  {layout:<44}{mean:7.3f} ± {error:.3f}  {mean / flat.lower:6.1%}", flush=True)


def run() -> None:
    compare("ejs1.95")
    compare("tiger.95")
