"""A policy as value vectors: act as the vector that is highest at the belief (Sondik, 1971)."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from assist_nodes.solvers.pomdp.archive import load_arrays, save_arrays
from assist_nodes.solvers.pomdp.arrays import Floats, Ints

_KIND = "flat policy"


@dataclass(frozen=True, eq=False)
class Policy:
    vectors: Floats  # [vector, state]
    choices: Ints  # each vector's action

    def __post_init__(self) -> None:
        if self.vectors.ndim != 2 or self.choices.shape != self.vectors.shape[:1]:
            raise ValueError("each vector needs one action")

    def action(self, belief: Floats) -> int:
        return int(self.actions(belief[None])[0])

    def actions(self, beliefs: Floats) -> Ints:
        chosen: Ints = self.choices[(beliefs @ self.vectors.T).argmax(axis=1)]
        return chosen

    def value(self, belief: Floats) -> float:
        return float((self.vectors @ belief).max())

    def alpha_text(self) -> Iterator[str]:
        """pomdp-solve's .alpha format: an action's number, its vector, and an empty line."""
        layout = " ".join(["%.12g"] * self.vectors.shape[1])
        for action, vector in zip(self.choices, self.vectors, strict=True):
            yield f"{action}\n{layout % tuple(vector.tolist())}\n\n"

    def save(self, path: Path) -> None:
        save_arrays(path, _KIND, {"vectors": self.vectors, "choices": self.choices})

    @classmethod
    def load(cls, path: Path) -> "Policy":
        return load_arrays(path, _KIND, lambda saved: cls(saved["vectors"], saved["choices"]))
