"""Joins the parts' plans into the plan for a task (Courtemanche et al., section 4)."""

from collections.abc import Collection

from assist_nodes.library.model import Library, Task
from assist_nodes.planning.part_mdp import Action, PartMdp


class Planner:
    """A part is solved when it is first needed, and its policy is kept."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._mdps: dict[tuple[str, str], PartMdp] = {}

    def plan(
        self, task: Task, left: Collection[str], active: frozenset[str] = frozenset()
    ) -> tuple[list[Action], frozenset[str]]:
        """The actions for the steps that are `left`, and the things that are then active."""
        actions: list[Action] = []
        for part in task.parts:
            if any(step.name in left for step in part.steps):
                if (task.name, part.name) not in self._mdps:
                    self._mdps[task.name, part.name] = PartMdp(part, self._library.things)
                more, active = self._mdps[task.name, part.name].plan(left, active)
                actions += more
        return actions, active
