"""The person's plan and the robot's errands against their targets. docs/planning.md has the method.

Name parts to run only those: `python -m benchmarks.planning speed stalls`.
"""

import sys
import time
from random import Random
from statistics import fmean, median, quantiles

from assist_nodes.library.loader import load_library
from assist_nodes.library.model import Task
from assist_nodes.planning.advice import concerns_medicine
from assist_nodes.planning.interleaving import interleave
from assist_nodes.planning.planner import Goal, Planner, Situation
from assist_nodes.planning.timetable import Timetable
from benchmarks import errands
from benchmarks.scheduling import baselines, optimum, stalls

MIXES, SAMPLE, MOST = 250, 10, 10
MOST_EXCESS, MOST_SHARE, MOST_MS = 0.01, 0.5, 10.0
_SOLVER_WORK = 10.0
_LONGEST_TASK = "watching a film"

LIBRARY = load_library()
TASKS = [task for task in LIBRARY.tasks.values() if not concerns_medicine(task, LIBRARY)]


def mix(count: int, rng: Random) -> list[Goal]:
    """Tasks in a random order, each in a random way. Bed comes last, or no list could be kept."""
    tasks = sorted(rng.sample(TASKS, count), key=lambda task: task.everyday == "sleeping")
    return [Goal(task.name, frozenset(_a_way(task, rng))) for task in tasks]


def _a_way(task: Task, rng: Random) -> list[str]:
    return [step.name for part in rng.choice(list(task.ways())) for step in part.steps]


def quality() -> bool:
    planner, excesses = Planner(LIBRARY), []
    print(f"Figures 7 and 8: mean minutes of {MIXES} mixes, and what is gained on tasks in turn.")
    print(f"Then the cost over CP-SAT's bound, on the first {SAMPLE} mixes.")
    heads = ("Tasks", "In turn", "Paper", "Ours", "Paper gain", "Our gain")
    print(*(f"{head:>10}" for head in (*heads, "In turn", "Paper", "Ours", "Proved", "CP-SAT s")))
    for count in range(1, MOST + 1):
        rng, lengths, rows, solved = Random(count), [], [], []
        for number in range(MIXES):
            jobs = planner.jobs(mix(count, rng), Situation())
            timetable = Timetable(jobs)
            methods = baselines.in_turn, baselines.gap_filling, interleave
            drafts = [method(timetable) for method in methods]
            lengths.append([draft.length / 60 for draft in drafts])
            if number < SAMPLE:
                for draft in drafts:
                    if optimum.solve(jobs, _SOLVER_WORK, draft).cost != draft.cost:
                        raise RuntimeError(f"CP-SAT prices a plan for {count} tasks differently")
                solved.append(best := optimum.solve(jobs, _SOLVER_WORK))
                rows.append([draft.cost / best.bound - 1 for draft in drafts])
                excesses.append((rows[-1], any(job.task == _LONGEST_TASK for job in jobs)))
        plain, paper, ours = _means(lengths)
        print(
            f"{count:10}",
            *(f"{minutes:10.1f}" for minutes in (plain, paper, ours, plain - paper, plain - ours)),
            *(f"{excess:10.2%}" for excess in _means(rows)),
            f"{sum(one.cost == one.bound for one in solved):10}",
            f"{median(one.cpu for one in solved):10.2f}",
            flush=True,
        )
    _, paper, ours = _means([row for row, _ in excesses])
    print(f"Ours is {ours:.2%} over the optimum (target: at most {MOST_EXCESS:.0%})")
    print(f"That is {ours / paper:.3f} of the paper's {paper:.2%} (target: at most {MOST_SHARE})")
    _, paper_short, ours_short = _means([row for row, film in excesses if not film])
    print(f"In mixes without the film's long wait: {ours_short:.2%} against {paper_short:.2%}")
    return ours <= MOST_EXCESS and ours <= MOST_SHARE * paper


def speed() -> bool:
    """Policies are cached, as in a running home, and nothing else is."""
    planner, rng, passed = Planner(LIBRARY), Random(0), True
    print(f"Replanning {MOST} tasks, in CPU time")
    for name, alter in {"None begun": lambda goal, rng: goal, "All under way": _begun}.items():
        cases = [[alter(goal, rng) for goal in mix(MOST, rng)] for _ in range(4 * MIXES)]
        orders, times = [planner.plan(goals).order for goals in cases], []
        for goals, order in zip(cases, orders, strict=True):
            planner.job.cache_clear()
            began = time.process_time()
            planner.plan(goals, Situation(room="kitchen", advised=order))
            times.append((time.process_time() - began) * 1000)
        p99 = quantiles(times, n=100)[-1]
        print(f"{name}: median {median(times):.1f} ms, p99 {p99:.1f} (target: at most {MOST_MS:g})")
        passed &= p99 <= MOST_MS
    mixes = [planner.jobs(mix(MOST, rng), Situation()) for _ in range(5)]
    cpu = median(optimum.solve(jobs, _SOLVER_WORK).cpu for jobs in mixes)
    print(f"CP-SAT, none begun: median {cpu * 1000:.0f} ms of {len(mixes)}")
    return passed


def _begun(goal: Goal, rng: Random) -> Goal:
    steps = [name for name in LIBRARY.tasks[goal.task].steps if name in goal.left]
    done = rng.randrange(1, len(steps))
    since = rng.uniform(0, 120)
    return Goal(goal.task, frozenset(steps[done:]), tuple((name, since) for name in steps[:done]))


def help_with_stalls() -> bool:
    seeds, days = range(20, 24), 30
    total = stalls.Tally(*map(sum, zip(*(stalls.tally(seed, days) for seed in seeds), strict=True)))
    print(f"In {len(seeds) * days} simulated days:")
    print(f"{total.helped} of {total.stalls} stalls got a hint (target: over half)")
    print(f"{total.nagged} of {total.smooth} suppers with no slip got one (at most 1 in 20)")
    print(f"{total.stray} hints came at other times")
    return 2 * total.helped > total.stalls and 20 * total.nagged <= total.smooth


def _means(rows: list[list[float]]) -> list[float]:
    return [fmean(column) for column in zip(*rows, strict=True)]


PARTS = {"quality": quality, "speed": speed, "stalls": help_with_stalls, "errands": errands.run}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - PARTS.keys():
        sys.exit(f"{', '.join(unknown)}: the parts are {', '.join(PARTS)}")
    results = []
    for part in sys.argv[1:] or PARTS:
        results.append(PARTS[part]())
        print()
    sys.exit(not all(results))
