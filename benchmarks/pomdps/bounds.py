"""Bounds beside SARSOP's, with one configuration for every model. Times are CPU time, as SARSOP's
are, and include reading the file."""

from collections.abc import Callable
from time import process_time

import numpy as np

from assist_nodes.solvers.pomdp.simulation import simulate
from assist_nodes.solvers.pomdp.solver import Solution, solve
from benchmarks.pomdps.models import LARGE, SMALL, load

NEAR, APART, SMALL_SECONDS = 0.01, 0.02, 5
PRINTED = 1e-4  # SARSOP's figures have four decimals
ERRORS = 3.5  # standard errors that a simulated return may lie outside the bounds


def _converged(low: float, found: Solution) -> bool:
    return abs(found.lower - low) <= NEAR and found.upper - found.lower <= APART


def _matched(low: float, found: Solution) -> bool:
    return found.lower >= low


def measure(
    name: str, low: float, high: float, seconds: float, target: Callable[[float, Solution], bool]
) -> bool:
    rng, began = np.random.default_rng(0), process_time()
    model, reached = load(name), []

    def watch(found: Solution) -> None:
        if target(low, found):
            reached.append(process_time() - began)

    left = seconds - (process_time() - began)
    found = solve(model, rng=rng, seconds=left, clock=process_time, watch=watch)
    returns = simulate(model, found.policy, rng=rng, episodes=500 if name in LARGE else 2000)
    margin = ERRORS * returns.error + 1e-3 * max(1, abs(found.lower))  # episodes are cut short
    checks = {
        "too slow": bool(reached) and reached[0] <= seconds,
        "contradicts SARSOP": found.lower <= high + PRINTED and found.upper >= low - PRINTED,
        "simulation disagrees": found.lower - margin <= returns.mean <= found.upper + margin,
    }
    faults = ", ".join(fault for fault, passed in checks.items() if not passed)
    print(
        f"  {name:<15}{found.lower:9.4f}{found.upper:9.4f}  {low:9.4f}{high:9.4f}  "
        f"{returns.mean:8.3f} ± {returns.error:.3f}  "
        f"{f'{reached[0]:.2f}' if reached else 'never':>5} of {seconds} s  "
        f"{f'MISSED: {faults}' if faults else 'met'}",
        flush=True,
    )
    return not faults


def run() -> bool:
    print(f"{'':17}{'lower':>9}{'upper':>9}  {'SARSOP':>18}  {'simulated':>16}  CPU time to target")
    print(f"Target: within {NEAR} of SARSOP's value, with the bounds at most {APART} apart")
    met = [measure(name, *bounds, SMALL_SECONDS, _converged) for name, bounds in SMALL.items()]
    print("Target: SARSOP's lower bound after 30 s")
    met += [measure(name, *figures, _matched) for name, figures in LARGE.items()]
    return all(met)
