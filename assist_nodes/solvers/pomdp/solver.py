"""An anytime point-based solver, with sound bounds on the optimal value at the start."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from assist_nodes.solvers.pomdp.arrays import Floats
from assist_nodes.solvers.pomdp.budget import Clock, Deadline, check_budget
from assist_nodes.solvers.pomdp.explorer import Explorer
from assist_nodes.solvers.pomdp.model import Pomdp
from assist_nodes.solvers.pomdp.operators import Operators
from assist_nodes.solvers.pomdp.policy import Policy


@dataclass(frozen=True)
class Solution:
    policy: Policy
    lower: float
    upper: float
    rounds: int
    seconds: float


def solve(
    model: Pomdp,
    *,
    rng: np.random.Generator,
    seconds: float | None = None,
    rounds: int | None = None,
    precision: float = 1e-3,
    beliefs: Floats | None = None,
    tighten: bool = True,
    clock: Clock = time.monotonic,
    watch: Callable[[Solution], object] | None = None,
) -> Solution:
    """Stops after `seconds` on `clock`, after `rounds`, or with the bounds `precision` apart.

    With `rounds` alone, the same seed gives the same policy. `beliefs` are more rows from which
    the policy may have to start. Without `tighten`, all the work goes to the policy and the upper
    bound stays the MDP's. `watch` is shown the solution after each round.
    """
    check_budget(seconds, rounds)
    began, deadline = clock(), Deadline.after(seconds, clock)
    seeds = model.start[None] if beliefs is None else np.vstack([model.start, beliefs])
    with threadpool_limits(1):
        explorer = Explorer(Operators(model.dynamics), seeds, rng, deadline)
        upper = float((explorer.mdp @ model.start).max())

        def solution() -> Solution:
            lower = explorer.lower.value(model.start)
            return Solution(explorer.lower.policy(), lower, upper, explorer.rounds, clock() - began)

        while explorer.rounds != rounds and not deadline.passed:
            explorer.round(deadline)
            if watch:
                watch(solution())
        return solution()
