"""An anytime point-based solver, with sound bounds on the optimal value at the start."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from math import isclose

import numpy as np
from threadpoolctl import threadpool_limits

from assist_nodes.solvers.pomdp.arrays import Floats
from assist_nodes.solvers.pomdp.budget import Clock, Deadline, check_budget
from assist_nodes.solvers.pomdp.explorer import Explorer
from assist_nodes.solvers.pomdp.horizon import unroll
from assist_nodes.solvers.pomdp.model import Pomdp
from assist_nodes.solvers.pomdp.operators import Operators
from assist_nodes.solvers.pomdp.policy import Policy
from assist_nodes.solvers.pomdp.tightening import Tightener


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
    horizon: int | None = None,
    beliefs: Floats | None = None,
    tighten: bool = True,
    clock: Clock = time.monotonic,
    watch: Callable[[Solution], object] | None = None,
) -> Solution:
    """Stops after `seconds` on `clock`, after `rounds`, or with the bounds `precision` apart.

    With `rounds` alone, the same seed gives the same policy. `beliefs` are more rows from which
    the policy may have to start; the bounds say nothing of those, so `precision` then ends nothing.
    With a `horizon`, the policy is that of the first step. Without `tighten`, all the work goes to
    the policy and the upper bound stays the MDP's. `watch` is shown the solution after each round.
    """
    check_budget(seconds, rounds)
    began, deadline = clock(), Deadline.after(seconds, clock)
    if horizon is None and model.discount == 1:
        raise ValueError("a discount of 1 needs a horizon")
    dynamics = model.dynamics if horizon is None else unroll(model.dynamics, horizon)
    seeds = model.start[None] if beliefs is None else np.vstack([model.start, beliefs])
    seeds = np.pad(seeds, [(0, 0), (0, len(dynamics.start) - len(model.states))])
    with threadpool_limits(1):
        operators = Operators(dynamics)
        explorer = Explorer(operators, seeds, rng, deadline)
        tightener = Tightener(operators, explorer, deadline)
        lower, hints = explorer.lower.value(dynamics.start), None

        def solution() -> Solution:
            policy = explorer.lower.policy(len(model.states))
            upper = tightener.upper
            if isclose(lower, upper, rel_tol=1e-9, abs_tol=1e-12):  # rounding may cross them
                upper = max(lower, upper)
            return Solution(policy, lower, upper, explorer.rounds, clock() - began)

        while (rounds is None or explorer.rounds < rounds) and not deadline.passed:
            if beliefs is None and tightener.upper - lower <= precision:
                break
            mark = clock()
            explorer.round(deadline, hints)
            lower = explorer.lower.value(dynamics.start)
            if tighten:
                hints = tightener.follow(lower, clock() - mark, lower + precision)
            if watch:
                watch(solution())
        return solution()
