"""Runs a solved hierarchy by polling: every turn descends from the root to a primitive action."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from assist_nodes.solvers.pomdp.archive import load_arrays, save_arrays
from assist_nodes.solvers.pomdp.arrays import Floats, Ints
from assist_nodes.solvers.pomdp.policy import Policy

_KIND = "hierarchical policy"


@dataclass(frozen=True, eq=False)
class HierarchicalPolicy:
    """Subtasks come leaves first, and end with the root. Each one's policy covers the model's own
    states, and chooses the model's action `a` as `a`, or subtask `k` as `action_count + k`."""

    names: tuple[str, ...]
    policies: tuple[Policy, ...]
    action_count: int

    def __post_init__(self) -> None:
        later = (one.choices.max() >= self.action_count + k for k, one in enumerate(self.policies))
        if not self.policies or any(later):
            raise ValueError("a subtask may use only the subtasks before it")

    def action(self, belief: Floats) -> int:
        return self.trace(belief)[1]

    def trace(self, belief: Floats) -> tuple[list[str], int]:
        """The subtasks passed through from the root, and the action that comes out."""
        path, choice = [], self.action_count + len(self.policies) - 1
        while (subtask := choice - self.action_count) >= 0:
            path.append(self.names[subtask])
            choice = self.policies[subtask].action(belief)
        return path, choice

    def actions(self, beliefs: Floats) -> Ints:
        chosen = self.policies[-1].actions(beliefs)
        for subtask in reversed(range(len(self.policies) - 1)):
            own = np.flatnonzero(chosen == self.action_count + subtask)
            chosen[own] = self.policies[subtask].actions(beliefs[own])
        return chosen

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {"names": self.names, "action_count": self.action_count}
        for index, policy in enumerate(self.policies):
            arrays |= {f"vectors{index}": policy.vectors, f"choices{index}": policy.choices}
        save_arrays(path, _KIND, arrays)

    @classmethod
    def load(cls, path: Path) -> "HierarchicalPolicy":
        def build(saved: Mapping[str, Any]) -> HierarchicalPolicy:
            names = tuple(saved["names"].tolist())
            parts = (Policy(saved[f"vectors{k}"], saved[f"choices{k}"]) for k in range(len(names)))
            return cls(names, tuple(parts), int(saved["action_count"]))

        return load_arrays(path, _KIND, build)
