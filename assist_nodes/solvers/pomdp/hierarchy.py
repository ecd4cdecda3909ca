"""An action hierarchy: each subtask chooses among primitive actions and other subtasks."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from graphlib import CycleError, TopologicalSorter

import numpy as np

from assist_nodes.solvers.pomdp.arrays import Floats
from assist_nodes.solvers.pomdp.model import Pomdp


class HierarchyError(ValueError):
    """`where` leads to the fault: a subtask's name, and then the keys below it."""

    def __init__(self, problem: str, *where: str | int) -> None:
        super().__init__(problem)
        self.where = where


@dataclass(frozen=True)
class Bonus:
    """A pseudo-reward, seen only by its own subtask. `*` in a name matches any text."""

    reward: float
    action: str = "*"
    state: str = "*"


@dataclass(frozen=True)
class Subtask:
    name: str
    actions: tuple[str, ...]
    bonuses: tuple[Bonus, ...] = ()
    shaping: bool | None = None  # by default, only if no reward tells its actions apart

    def bonus_table(self, model: Pomdp) -> Floats:
        """By [own action, state]."""
        table = np.zeros((len(self.actions), len(model.states)))
        for index, bonus in enumerate(self.bonuses):
            masks = []
            for key, names in (("action", self.actions), ("state", model.states)):
                pattern = getattr(bonus, key)
                masks.append([name == pattern or fnmatchcase(name, pattern) for name in names])
                if not any(masks[-1]):
                    problem = f"no {key} of {self.name!r} matches {pattern!r}."
                    raise HierarchyError(problem, self.name, "bonuses", index, key)
            table += bonus.reward * np.outer(masks[0], masks[1])
        return table


@dataclass(frozen=True)
class Hierarchy:
    subtasks: tuple[Subtask, ...]

    def leaves_first(self, model: Pomdp) -> list[Subtask]:
        """Ends with the root, the one subtask that no other uses. Raises HierarchyError if the
        hierarchy does not fit the model."""
        named = {subtask.name: subtask for subtask in self.subtasks}
        if not named or len(named) < len(self.subtasks):
            raise HierarchyError("a hierarchy needs subtasks, each with a name of its own.")
        for subtask in self.subtasks:
            _check(subtask, model, named)
        graph = {name: [each for each in named[name].actions if each in named] for name in named}
        try:
            order = list(TopologicalSorter(graph).static_order())
        except CycleError as error:
            cycle = error.args[1][::-1]
            raise HierarchyError(f"this uses itself: {' > '.join(cycle)}.", cycle[0]) from None
        used = {action for subtask in self.subtasks for action in subtask.actions}
        root, *others = (name for name in named if name not in used)
        if others:
            problem = f"no subtask uses {others[0]!r}, and {root!r} is the root already."
            raise HierarchyError(problem, others[0])
        if missing := [action for action in model.actions if action not in used]:
            raise HierarchyError(f"no subtask has the action {missing[0]!r}. Add it to one.", root)
        return [named[name] for name in order]


def _check(subtask: Subtask, model: Pomdp, named: dict[str, Subtask]) -> None:
    name = subtask.name
    if name in model.actions:
        raise HierarchyError(f"{name!r} is an action already. Rename the subtask.", name)
    if not subtask.actions:
        raise HierarchyError(f"{name!r} has no actions.", name)
    for index, action in enumerate(subtask.actions):
        if action not in named and action not in model.actions:
            problem = f"{action!r} is neither an action of the model nor a subtask."
            raise HierarchyError(problem, name, "actions", index)
        if action in subtask.actions[:index]:
            raise HierarchyError(f"{name!r} lists {action!r} twice.", name, "actions", index)
    subtask.bonus_table(model)
