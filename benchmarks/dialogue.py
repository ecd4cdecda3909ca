"""The hierarchy against the flat solver, and the dialogue against two simple ones."""

import argparse
import sys
import time
from collections.abc import Callable, Iterator
from random import Random
from statistics import median, quantiles

import numpy as np

from assist_nodes.dialogue.manager import CONVERSATION, ESCORT, model_for, warm_up
from assist_nodes.dialogue.models import conversation, escort
from assist_nodes.dialogue.solving import solved
from assist_nodes.solvers.pomdp.simulation import Actor, simulate
from assist_nodes.solvers.pomdp.solver import solve
from benchmarks.talking.partners import ANSWERS, Confirming, Planning, Trusting
from benchmarks.talking.person import Partner, Person, Tally

PEOPLE, WISHES_EACH = 20, 100
SOLVER_SEEDS, FLAT_SECONDS, EPISODES = 3, 3.0, 300
CASES = {
    CONVERSATION: ({n: wish.word for n, wish in conversation.WISHES.items()}, conversation.WORDS),
    ESCORT: (escort.WISHES, escort.WORDS),
}


def check(name: str, figure: str, target: str, *, met: bool) -> bool:
    print(f"{name:58}{figure:>10}   target {target:10}{'' if met else 'MISSED'}", flush=True)
    return met


def solving(seed: int) -> Iterator[bool]:
    """Every return is simulated in the flat model, on the same random numbers."""
    model = model_for(ESCORT, "unclear")

    def earns(policy: Actor) -> float:
        return simulate(model, policy, rng=np.random.default_rng(seed), episodes=EPISODES).mean

    solve(model, rng=np.random.default_rng(0), rounds=1)  # compiles, and fills the model's caches
    runs = []
    for each in range(seed, seed + SOLVER_SEEDS):
        rng, steps = np.random.default_rng(each), []
        ours = solved(ESCORT, "unclear", rng)
        solve(
            model,
            rng=rng,
            seconds=FLAT_SECONDS,
            tighten=False,
            watch=steps.append,
            clock=time.process_time,
        )
        got, best = earns(ours.policy), earns(steps[-1].policy)
        equal = next((step for step in steps if earns(step.policy) >= min(got, best)), steps[-1])
        runs.append((ours.seconds, equal.seconds, got, best))
    seconds, flat_seconds, got, _ = map(median, zip(*runs, strict=True))
    best = max(run[-1] for run in runs)
    print(f"hierarchy: return {got:.2f} in {seconds:.3f} s")
    print(f"flat: the same in {flat_seconds:.3f} s, and at best {best:.2f}")
    speed, loss = flat_seconds / seconds, 1 - got / best
    yield check("288 states: speed-up at equal return", f"{speed:.1f}", ">= 5", met=speed >= 5)
    yield check("288 states: loss against flat", f"{loss:.1%}", "<= 5%", met=loss <= 0.05)


def talk(model: str, partner_for: Callable[[], Partner], misheard: float, seed: int) -> Tally:
    """Every partner meets the same people, with the same wishes."""
    (wishes, words), tally = CASES[model], Tally()
    for number in range(PEOPLE):
        person = Person(wishes, words, misheard, Random(f"{seed} habits {number}"))
        partner, wanting = partner_for(), Random(f"{seed} wishes {number}")
        for wish in wanting.choices(list(wishes), k=WISHES_EACH):
            person.pursue(wish, partner, tally, prompted=wish in ANSWERS or wanting.random() < 0.2)
    return tally


def mishearing(model: str, misheard: float, seed: int, planners: list) -> Iterator[bool]:
    def planner() -> Planning:
        planners.append(Planning(model))
        return planners[-1]

    wishes = CASES[model][0]
    partners = {
        "POMDP": planner,
        "trusting": lambda: Trusting(wishes),
        "confirming": lambda: Confirming(wishes),
    }
    tallies = {name: talk(model, make, misheard, seed) for name, make in partners.items()}
    case = f"{model}, {misheard:.0%} misheard"
    for name, tally in tallies.items():
        wrong, turns, served = (n / tally.wishes for n in (tally.wrong, tally.turns, tally.served))
        print(f"{case}, {name}: {wrong:.3f} wrong, {turns:.2f} turns a wish; {served:.1%} served")
    ours, trusting, confirming = tallies.values()
    wrong, turns = ours.wrong / trusting.wrong, ours.turns / confirming.turns
    yield check(f"{case}: wrong actions / trusting's", f"{wrong:.2f}", "<= 0.5", met=wrong <= 0.5)
    yield check(f"{case}: turns / confirming's", f"{turns:.2f}", "< 1", met=turns < 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2000, help="tune on any other")
    seed, planners = parser.parse_args().seed, []
    warm_up()
    met = [*solving(seed)]
    for model in CASES:
        for misheard in (0.2, 0.3):
            met += mishearing(model, misheard, seed, planners)
    slow = 1000 * quantiles([s for planner in planners for s in planner.seconds], n=100)[-1]
    met.append(check("a turn: CPU, 99th percentile", f"{slow:.2f} ms", "< 2 ms", met=slow < 2))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
