"""The errands' two targets. docs/errands.md gives the method."""

from random import Random
from statistics import fmean
from typing import Any

from assist_nodes.careplan.loader import load_plan
from assist_nodes.resources import CONFIG
from assist_nodes.simulation.floor import Floor
from assist_nodes.solvers.abstract_mdp import AbstractMdp, Hierarchy
from benchmarks import finding
from benchmarks.domains import building

LEAST_SAVING, MOST_EXCESS, MOST_SHARE = 10.0, 0.15, 0.5
BUILDINGS = 50  # for each number of blocks and size of map
DAYS, SEARCHES_A_DAY = 8, 10
_EXACT = 0.5  # costs are whole numbers


def run() -> bool:
    return all([_building(), _finding()])


def _building() -> bool:
    print("Building domain: mean backups, and actions in the plan")
    print(f"{'Blocks':>6}{'Map':>5}{'Flat':>18}{'By floors (paper)':>20}{'By stances (ours)':>20}")
    largest = []
    for blocks in (3, 6, 12):
        for size in (5, 7, 9, 11):
            runs = [_three_ways(blocks, size, seed) for seed in range(BUILDINGS)]
            means = [fmean(column) for column in zip(*runs, strict=True)]
            cells = "{:12.0f}{:6.1f}{:14.0f}{:6.1f}{:14.0f}{:6.1f}".format(*means)
            print(f"{blocks:6}{size:5}{cells}")
            largest += [means] * (blocks == 12)
    saving = min(row[0] / row[4] for row in largest)
    excess = max(row[5] / row[1] for row in largest) - 1
    print(f"At 12 blocks, on the worst map: {saving:.1f} times fewer backups", end=" ")
    print(
        f"(target: at least {LEAST_SAVING:.0f}), {excess:.1%} more cost (at most {MOST_EXCESS:.0%})"
    )
    return saving >= LEAST_SAVING and excess <= MOST_EXCESS


def _three_ways(blocks: int, size: int, seed: int) -> list[int]:
    plan, site = building.draw(blocks, size, Random(seed))
    flat = building.BuildUpTo(plan, plan.heights)
    roots = flat, building.ByFloors(plan), building.ByStances(plan)
    return [figure for root in roots for figure in _build(root, plan, site)]


def _build(
    root: AbstractMdp[building.Site, Any, Any], plan: building.Blueprint, site: building.Site
) -> tuple[int, int]:
    hierarchy, actions = Hierarchy(root, Random(0), tolerance=_EXACT), 0
    while (action := hierarchy.act(site)) is not None:
        site, actions = plan.after(site, action), actions + 1
    if site.heights != plan.heights:
        raise RuntimeError(f"{type(root).__name__} left {plan} unfinished")
    return hierarchy.backups, actions


def _finding() -> bool:
    plan = load_plan(CONFIG / "care.yaml")
    floor = Floor(plan.home)
    tour = finding.shortest_tour(plan, floor)
    tours = {"The shortest tour": tour, "The same, the other way round": [tour[0], *tour[:0:-1]]}
    trials = [one for day in range(DAYS) for one in finding.trials(plan, day, SEARCHES_A_DAY)]
    ours = [finding.by_errands(plan, floor, trial) for trial in trials]
    print(f"\nFinding the person, {len(trials)} searches: mean seconds, failures, errands' share")
    print(f"{'Errands':30}{fmean(ours):6.1f}{ours.count(finding.LIMIT):4}")
    shares = []
    for name, stops in tours.items():
        times = [finding.by_tour(plan, floor, trial, stops) for trial in trials]
        shares.append(fmean(ours) / fmean(times))
        print(f"{name:30}{fmean(times):6.1f}{times.count(finding.LIMIT):4}{shares[-1]:6.2f}")
    print(f"Against the shortest tour: {shares[0]:.2f} of its time (target: at most {MOST_SHARE})")
    return shares[0] <= MOST_SHARE
