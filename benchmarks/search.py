"""The searches on public problems: Korf's 100 fifteen-puzzles, and Sturtevant's room maps.

The data is looked for under $ASSIST_DATA, or else ../shared/data. Times are the thread's CPU time.
docs/navigation.md gives the method.
"""

import os
import sys
from collections.abc import Hashable
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median
from time import thread_time

from assist_nodes.solvers.search.beast import beast
from assist_nodes.solvers.search.best_first import a_star, xes
from assist_nodes.solvers.search.dxes import dxes
from assist_nodes.solvers.search.motion import rrt
from assist_nodes.solvers.search.nancy import Nancy
from assist_nodes.solvers.search.problem import Problem, Run
from assist_nodes.solvers.search.realtime import LssLrtaStar
from benchmarks.domains.cart import Cart, Motion
from benchmarks.domains.rooms import Crossing, read_rooms, read_scenarios
from benchmarks.domains.tiles import Tiles, read_instances

DATA = Path(os.environ.get("ASSIST_DATA", Path(__file__).resolve().parents[2] / "shared" / "data"))
FOLDER = DATA / "search"
LOOKAHEAD = 100
LEAST_SAVING, AUTHORS_COST, MOST_MS = 0.25, 148.8, 12.0
MAPS = ("room-32-32-4", "room-64-64-8")
MOST_EXPANSIONS, MOST_MOTIONS = 20_000, 20_000


def walk(problem: Problem, agent: LssLrtaStar, state: Hashable) -> tuple[float, list[float]]:
    """The cost of getting there with one move a decision, and each decision's milliseconds."""
    cost, times = 0.0, []
    while not problem.is_goal(state):
        began = thread_time()
        following = agent.decide(state)[0]
        times.append(1000 * (thread_time() - began))
        cost += dict(problem.successors(state))[following]
        state = following
    return cost, times


def report(name: str, walks: list[tuple[float, list[float]]]) -> tuple[float, float]:
    times = sorted(time for _, each in walks for time in each)
    cost, p99 = mean(cost for cost, _ in walks), times[int(0.99 * len(times))]
    print(f"  {name:18} mean cost {cost:6.1f}; {mean(times):.1f} ms a decision, p99 {p99:.1f}")
    return cost, mean(times)


def puzzles() -> bool:
    tiles, instances = Tiles(), read_instances(FOLDER / "korf100.tsv")
    print(f"Korf's 100, lookahead {LOOKAHEAD}; optimal {mean(best for _, best in instances):.2f}")
    (baseline, _), (cost, ms) = (
        report(name, [walk(tiles, kind(tiles, lookahead=LOOKAHEAD), s) for s, _ in instances])
        for name, kind in (("LSS-LRTA*", LssLrtaStar), ("Nancy", Nancy))
    )
    saving = 1 - cost / baseline
    print(
        f"  Nancy saves {saving:.0%} (target {LEAST_SAVING:.0%}), costs {cost:.1f} (target below "
        f"{AUTHORS_COST}) and takes {ms:.1f} ms (target {MOST_MS:.0f})"
    )
    return saving >= LEAST_SAVING and cost < AUTHORS_COST and ms <= MOST_MS


def room_maps() -> bool:
    for name in MAPS:
        rooms = read_rooms(FOLDER / f"{name}.map")
        scenarios = Random(0).sample(read_scenarios(FOLDER / f"{name}-even-1.scen"), 15)
        others = sorted(rooms.free - {goal for _, goal, _ in scenarios})
        learned = partial(Nancy, beliefs=rooms.learn(Random(0).sample(others, 30)))
        print(f"{name}, 15 scenarios; optimal {mean(best for *_, best in scenarios):.1f}")
        agents = {"LSS-LRTA*": LssLrtaStar, "Nancy": Nancy, "data-driven Nancy": learned}
        for label, kind in agents.items():
            trips = [(Crossing(rooms, goal), start) for start, goal, _ in scenarios]
            report(label, [walk(trip, kind(trip, lookahead=LOOKAHEAD), s) for trip, s in trips])
    return True  # shown beside the optimum, with no target


def bounds() -> bool:
    rooms = read_rooms(FOLDER / f"{MAPS[1]}.map")
    scenarios = Random(0).sample(read_scenarios(FOLDER / f"{MAPS[1]}-even-1.scen"), 50)
    korf = read_instances(FOLDER / "korf100.tsv")
    suites = {
        "Korf's first 15": (2.0, [(Tiles(), *each) for each in korf[:15]]),
        f"{MAPS[1]}, 50": (1.2, [(Crossing(rooms, g), s, best) for s, g, best in scenarios]),
    }
    broken = 0
    for suite, (factor, cases) in suites.items():
        print(f"{suite}, within {factor} times the optimum and {MOST_EXPANSIONS:,} expansions")
        for name in "weighted A*", "DXES", "XES":
            ratios, work = [], []
            for problem, start, best in cases:
                searches = {
                    "weighted A*": partial(a_star, weight=factor),
                    "DXES": partial(dxes, factor=factor),
                    "XES": partial(xes, bound=factor * best),
                }
                run = Run(searches[name](problem, start))
                if path := run.advance(MOST_EXPANSIONS):
                    ratios.append(path.cost / best)
                broken += run.finished and (not path or path.cost > factor * best + 1e-6)
                work.append(run.work)
            print(
                f"  {name:18} solved {len(ratios)}; median {median(work):,.0f} expansions; "
                f"cost {mean(ratios):.2f} times the optimum, at worst {max(ratios):.2f}"
            )
    print(f"  bounds broken: {broken} (target 0)")
    return not broken


def motions() -> bool:
    rooms = read_rooms(FOLDER / f"{MAPS[0]}.map")
    scenarios = Random(0).sample(read_scenarios(FOLDER / f"{MAPS[0]}-even-1.scen"), 10)
    print(f"A cart with inertia on {MAPS[0]}, 10 scenarios, within {MOST_MOTIONS:,} steps of work")
    for name, search in ("RRT", rrt), ("BEAST", partial(beast, regions=1000)):
        solved, seconds = 0, []
        for seed, ((x, y), (goal_x, goal_y), _) in enumerate(scenarios):
            cart, began = Cart(rooms, (goal_x + 0.5, goal_y + 0.5)), thread_time()
            run = Run(search(cart, Motion(x + 0.5, y + 0.5), Random(seed)))
            solved += run.advance(MOST_MOTIONS) is not None
            seconds.append(thread_time() - began)
        print(f"  {name:18} solved {solved}; median {median(seconds):.2f} s")
    return True  # shown side by side, with no target


def main() -> int:
    if not FOLDER.is_dir():
        print(f"search: not run, since {FOLDER} is missing. Set ASSIST_DATA.")
        return 1
    print("Times are the CPU time of the thread.")
    return int(not all([puzzles(), room_maps(), bounds(), motions()]))


if __name__ == "__main__":
    sys.exit(main())
