"""Solves an action hierarchy from the leaves up (Pineau's hierarchical POMDP and PolCA+)."""

import time
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

import numpy as np
from threadpoolctl import threadpool_limits

from assist_nodes.solvers.pomdp import abstraction as merging
from assist_nodes.solvers.pomdp.arrays import Floats, Ints, distinct, draw
from assist_nodes.solvers.pomdp.budget import Clock, Deadline, check_budget
from assist_nodes.solvers.pomdp.dynamics import Dynamics
from assist_nodes.solvers.pomdp.executor import HierarchicalPolicy
from assist_nodes.solvers.pomdp.explorer import Explorer
from assist_nodes.solvers.pomdp.first_bounds import mdp_values
from assist_nodes.solvers.pomdp.hierarchy import Hierarchy
from assist_nodes.solvers.pomdp.model import Pomdp
from assist_nodes.solvers.pomdp.operators import Operators
from assist_nodes.solvers.pomdp.policy import Policy
from assist_nodes.solvers.pomdp.subtasks import is_indifferent, restrict, shape

Abstraction = Literal["exact", "coarse", "none"]

_SETTLED = 1e-4  # of the usual reward


@dataclass(frozen=True)
class SubtaskReport:
    name: str
    states: int
    actions: int
    observations: int
    shaped: bool
    vectors: int
    rounds: int


@dataclass(frozen=True)
class HierarchicalSolution:
    """It has no value: the root's own is no bound, so simulate the policy in the flat model."""

    policy: HierarchicalPolicy
    subtasks: tuple[SubtaskReport, ...]
    seconds: float


def solve_hierarchy(
    model: Pomdp,
    hierarchy: Hierarchy,
    *,
    rng: np.random.Generator,
    seconds: float | None = None,
    rounds: int | None = None,
    beliefs: Floats | None = None,
    abstraction: Abstraction = "exact",
    clock: Clock = time.monotonic,
) -> HierarchicalSolution:
    """`seconds` is for the whole hierarchy and `rounds` for each subtask; the rest is as in
    `solve`. A "coarse" abstraction also merges states that differ only in what is observed."""
    check_budget(seconds, rounds)
    if model.discount == 1:
        raise ValueError("a hierarchy needs a discount below 1")
    began, deadline = clock(), Deadline.after(seconds, clock)
    order, flat, states = hierarchy.leaves_first(model), model.dynamics, len(model.states)
    number = {name: k for k, name in enumerate([*model.actions, *(one.name for one in order)])}
    # What each action, primitive or abstract, does when the state is certain.
    primitives: list[Ints] = [np.full(states, action) for action in range(len(model.actions))]
    potential = cache(lambda: mdp_values(Operators(flat), deadline.share(0.2)).max(axis=0))
    policies, reports = [], []
    with threadpool_limits(1):
        starts = model.start[None] if beliefs is None else np.vstack([model.start, beliefs])
        seeds = _wander(flat, starts, rng)
        for done, subtask in enumerate(order):
            own = np.array([number[action] for action in subtask.actions])
            behind = np.array([primitives[action] for action in own])
            local = restrict(flat, behind)
            local = replace(local, reward=local.reward + subtask.bonus_table(model))
            unasked = subtask.shaping is None and subtask is not order[-1]
            shaped = is_indifferent(local) if unasked else bool(subtask.shaping)
            local, classes = _shrink(shape(local, potential()) if shaped else local, abstraction)
            limit = deadline.share(1 / (len(order) - done))
            policy, used = _solve(local, merging.project(seeds, classes), rng, limit, rounds)
            vectors = np.ascontiguousarray(policy.vectors[:, classes])
            primitives.append(behind[policy.choices[vectors.argmax(axis=0)], np.arange(states)])
            policies.append(Policy(vectors, own[policy.choices]))
            sizes = len(local.start), len(own), local.observation_count
            reports.append(SubtaskReport(subtask.name, *sizes, shaped, len(vectors), used))
    names = tuple(subtask.name for subtask in order)
    whole = HierarchicalPolicy(names, tuple(policies), len(model.actions))
    return HierarchicalSolution(whole, tuple(reports), clock() - began)


def _wander(flat: Dynamics, starts: Floats, rng: np.random.Generator) -> Floats:
    """Beliefs that a subtask may be handed, which its own actions might never lead to."""
    beliefs = starts[rng.integers(len(starts), size=8)]
    states, found = draw(beliefs, rng), [starts]
    for _ in range(12):
        actions = rng.integers(len(flat.reward), size=len(beliefs))
        states, observations = flat.sample(states, actions, rng)
        found.append(beliefs := flat.advance(beliefs, actions, observations))
    return np.concatenate(found)


def _shrink(local: Dynamics, abstraction: Abstraction) -> tuple[Dynamics, Ints]:
    if abstraction == "none":
        return local, np.arange(len(local.start))
    classes = merging.state_classes(local, exact=abstraction == "exact")
    return merging.merge_observations(merging.merge_states(local, classes)), classes


def _solve(
    local: Dynamics, seeds: Floats, rng: np.random.Generator, deadline: Deadline, rounds: int | None
) -> tuple[Policy, int]:
    """The corners are seeds too, since the parent's model of this subtask is its policy there."""
    seeds = distinct(np.vstack([seeds, np.eye(len(local.start))]))
    explorer = Explorer(Operators(local), seeds, rng, deadline)
    values, calm = explorer.lower.best(seeds)[1], 0
    while explorer.rounds != rounds and calm < 2 and not deadline.passed:
        explorer.round(deadline)
        before, values = values, explorer.lower.best(seeds)[1]
        calm = calm + 1 if (values - before).max() <= _SETTLED * local.usual_reward else 0
    return explorer.lower.policy(), explorer.rounds
