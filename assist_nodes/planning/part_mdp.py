"""One sub-activity as an MDP over only the variables that it touches (Courtemanche et al., 6.3).

The variables are whether each step is done and whether each thing is active. Costs are seconds,
plus a charge for the time that a thing stands open or runs to no purpose, less a rebate for the
time that an appliance is already at work.
"""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from assist_nodes.events.base import MINUTE
from assist_nodes.library.model import Part, Step, Thing
from assist_nodes.solvers.mdp import Choice, value_iteration

_HANDLING = 3.0  # to open or close something
_LEAST_WASTE = 0.01
_HEAD_START = 0.05


class State(NamedTuple):
    left: frozenset[str]  # steps
    active: frozenset[str]  # things


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    seconds: float
    step: Step | None = None  # none for opening or closing something that a step uses
    opens: str = ""
    shuts: str = ""


class PartMdp:
    def __init__(self, part: Part, things: Mapping[str, Thing]) -> None:
        self._steps = part.steps
        self.things = frozenset(step.thing for step in part.steps if step.thing)
        switched = {step.starts or step.stops for step in part.steps}
        self._used = {step.using: things[step.using] for step in part.steps if step.using}
        self._to_shut = {
            name: thing
            for name, thing in self._used.items()
            if name not in switched and not thing.stops_itself
        }
        stopped = [step.stops for step in part.steps if step.stops]
        self._waste = {step.starts: -_HEAD_START for step in part.steps if step.starts}
        self._waste |= {name: _waste(things[name]) for name in (*self._to_shut, *stopped)}
        self._carried = {
            step.name: followers
            for step in part.steps
            if step.hands_full
            and (followers := {one.name for one in part.steps if step.name in one.after})
        }
        self._policy: dict[State, Choice[State, Action]] = {}

    def is_goal(self, state: State) -> bool:
        return not state.left and state.active.isdisjoint(self._to_shut)

    def choices(self, state: State) -> Iterator[Choice[State, Action]]:
        rate = 1 + sum(waste for name, waste in self._waste.items() if name in state.active)
        for step in self._steps:
            if step.name not in state.left or not state.left.isdisjoint(step.after):
                continue
            if step.using and step.using not in state.active:
                opened = State(state.left, state.active | {step.using})
                action = Action(self._used[step.using].start, _HANDLING, opens=step.using)
                yield Choice(action, _HANDLING * rate, [(opened, 1.0)])
                continue
            active = (state.active | {step.starts}) - {step.stops, ""}
            outcomes = [(State(state.left - {step.name}, active), 1 - step.fails)]
            outcomes += [(state, step.fails)] if step.fails else []
            yield Choice(Action(step.name, step.takes, step), step.takes * rate, outcomes)
        if any(name not in state.left and to <= state.left for name, to in self._carried.items()):
            return
        for name, thing in self._to_shut.items():
            if name in state.active:
                shut = State(state.left, state.active - {name})
                action = Action(thing.stop, _HANDLING, shuts=name)
                yield Choice(action, _HANDLING * rate, [(shut, 1.0)])

    def plan(
        self, left: Container[str], active: frozenset[str]
    ) -> tuple[list[Action], frozenset[str]]:
        """The policy's actions if none fails, and the things that are active after them."""
        steps = frozenset(step.name for step in self._steps if step.name in left)
        state, actions = State(steps, active & self.things), []
        while not self.is_goal(state):
            if state not in self._policy:
                self._policy |= value_iteration(self, state).policy
            actions.append(self._policy[state].action)
            state = self._policy[state].outcomes[0][0]
        return actions, active - self.things | state.active


def _waste(thing: Thing) -> float:
    """The sooner a thing counts as left on, the more each second of it costs."""
    limit = thing.unattended or thing.longest
    return max(MINUTE / limit, _LEAST_WASTE) if limit else _LEAST_WASTE
