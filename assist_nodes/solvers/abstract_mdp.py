"""Hierarchies of abstract MDPs, planned lazily from the top (Gopalan et al., ICAPS 2017)."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from assist_nodes.solvers.bounded_rtdp import BoundedRtdp
from assist_nodes.solvers.mdp import ActionT, Choice, StateT

GroundT = TypeVar("GroundT")


class AbstractMdp(ABC, Generic[GroundT, StateT, ActionT]):
    """A whole MDP of its own. Nothing backtracks, so its goals must include its failures."""

    pre_empts = False  # it chooses again at each ground state, not only when its subtask ends

    @abstractmethod
    def project(self, ground: GroundT) -> StateT: ...

    @abstractmethod
    def is_goal(self, state: StateT) -> bool: ...

    @abstractmethod
    def choices(self, state: StateT) -> Iterable[Choice[StateT, ActionT]]: ...

    @abstractmethod
    def bounds(self, state: StateT) -> tuple[float, float]: ...

    def subtask(self, action: ActionT, ground: GroundT) -> "AbstractMdp[GroundT, Any, Any] | None":
        """The MDP that carries out an action, or None if the action is primitive."""
        return None


@dataclass
class _Level(Generic[GroundT]):
    mdp: AbstractMdp[GroundT, Any, Any]
    solver: BoundedRtdp[Any, Any]
    action: Any = None


class Hierarchy(Generic[GroundT]):
    """Only the subtasks that are chosen are ever built and solved."""

    def __init__(
        self,
        root: AbstractMdp[GroundT, Any, Any],
        rng: Random,
        *,
        tolerance: float,
        budget: float = math.inf,
    ) -> None:
        self.backups = 0
        self._rng, self._tolerance, self._budget = rng, tolerance, budget
        self._levels = [self._level(root)]

    def act(self, ground: GroundT) -> Any:
        """The primitive action to take now, or None if some level has nothing left to do."""
        for depth, level in enumerate(self._levels):  # which grows and shrinks on the way down
            if not level.mdp.pre_empts and self._under_way(depth + 1, ground):
                continue
            before = level.solver.backups
            choice = level.solver.choose(level.mdp.project(ground))
            self.backups += level.solver.backups - before
            action = choice.action if choice else None
            if action != level.action or not self._under_way(depth + 1, ground):
                level.action = action
                del self._levels[depth + 1 :]
                if choice and (subtask := level.mdp.subtask(action, ground)):
                    self._levels.append(self._level(subtask))
        return action

    def _under_way(self, depth: int, ground: GroundT) -> bool:
        levels = self._levels[depth : depth + 1]
        return any(not level.mdp.is_goal(level.mdp.project(ground)) for level in levels)

    def _level(self, mdp: AbstractMdp[GroundT, Any, Any]) -> _Level[GroundT]:
        solver = BoundedRtdp(mdp, self._rng, tolerance=self._tolerance, budget=self._budget)
        return _Level(mdp, solver)
