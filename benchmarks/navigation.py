"""The built-in navigator's contestants, on errands past a walking person, and at tight docks.

The second map is AWS RoboMaker's small house, under $ASSIST_DATA or else ../shared/data. Times a
decision are the thread's CPU time. docs/navigation.md gives the method.
"""

import math
import sys
from itertools import pairwise
from random import Random
from statistics import mean
from time import thread_time
from typing import NamedTuple

import numpy as np

from assist_nodes.resources import CONFIG
from assist_nodes.robot.chassis import TURTLEBOT4
from assist_nodes.robot.geometry import Point, Pose
from assist_nodes.robot.grid import Grid
from assist_nodes.robot.map_file import read_map
from assist_nodes.robot.methods import Docking, Methods, Reaching, Routing
from assist_nodes.robot.pilot import Pilot
from assist_nodes.robot.planner import Planner
from assist_nodes.robot.surroundings import along
from benchmarks.domains.driving import Drive, Walker, alcove, drive
from benchmarks.search import DATA

HOUSE = DATA / "maps" / "small-house" / "map.yaml"
DOORS = [(4.2, 4.45, 5.3, 4.55), (6.1, 4.45, 7.2, 4.55)]  # the flat's two ways out of its hall
LEAST_ARRIVED, MOST_LENGTH, MOST_MS = 0.99, 1.10, 50.0


class Errand(NamedTuple):
    grid: Grid
    truth: Grid  # with any shut door
    start: Pose
    goal: Point
    shortest: float
    walk: list[Point]
    seed: str


def length(path: list[Point]) -> float:
    return sum(math.dist(*leg) for leg in pairwise(path))


def draw(grid: Grid, truth: Grid, count: int, seed: str) -> list[Errand]:
    """At least 3 m long, as is the person's walk, which ends on the robot's shortest way."""
    rng, planner, errands = Random(seed), Planner(truth, TURTLEBOT4.radius), []
    bare = Planner(grid, TURTLEBOT4.radius)
    places = [(x, y) for x, y in truth.centres(*np.nonzero(truth.clearance > 0.3)).tolist()]
    while len(errands) < count:
        start, goal, home = rng.sample(places, 3)
        if math.dist(start, goal) < 3 or math.dist(start, home) < 1:
            continue
        if truth is not grid and (start[1] < 4.5) == (goal[1] < 4.5):
            continue
        path = planner.path(start, goal)
        if truth is not grid and path and length(path) < length(bare.path(start, goal)) + 0.1:
            continue
        walk = path and planner.path(home, rng.choice(along(path, 0.1)))
        if walk and length(walk) >= 3:
            pose, name = Pose(*start, rng.uniform(-3, 3)), f"{seed}/{len(errands)}"
            errands.append(Errand(grid, truth, pose, goal, length(path), walk, name))
    return errands


def run(
    errands: list[Errand], methods: Methods, *, person: bool = True, blind: bool = False
) -> list[Drive]:
    drives, pilots = [], {}
    for errand in errands:
        shut = errand.truth is not errand.grid
        if shut or errand.grid not in pilots:  # it must not know of the door beforehand
            pilots[errand.grid] = Pilot(errand.grid, TURTLEBOT4, errand.start, methods=methods)
        pilot = pilots[errand.grid]
        pilot.pose = errand.start
        walker = Walker(errand.walk, Random(errand.seed)) if person else None
        drives.append(
            drive(pilot, errand.truth, errand.goal, walker=walker, lidar=shut, blind=blind)
        )
    return drives


def score(name: str, errands: list[Errand], drives: list[Drive]) -> bool:
    done = [(e, d) for e, d in zip(errands, drives, strict=True) if d.ended_at(e.goal, 0.15)]
    ratios = np.array([d.metres / e.shortest for e, d in done])
    times = np.concatenate([d.milliseconds for d in drives])
    collided, p99 = sum(d.collided for d in drives), np.percentile(times, 99)
    print(
        f"  {name:18} {len(done)} arrive, {collided} collide; {ratios.mean():.3f} times the "
        f"shortest, {np.mean(ratios <= MOST_LENGTH):.0%} within {MOST_LENGTH}; "
        f"{mean(d.seconds for _, d in done):.1f} s; a decision p99 {p99:.1f} ms, "
        f"most {times.max():.0f}; {times.sum() / len(drives):.0f} ms an errand",
        flush=True,
    )
    arrived = len(done) >= LEAST_ARRIVED * len(errands)
    return arrived and not collided and ratios.mean() <= MOST_LENGTH and p99 <= MOST_MS


def routing(errands: list[Errand]) -> bool:
    print(
        f"{len(errands)} errands past a walking person. Targets for the default, "
        f"{Methods().routing}: {LEAST_ARRIVED:.0%} arrive, none collide, a mean of {MOST_LENGTH} "
        f"times the shortest, p99 {MOST_MS:.0f} ms"
    )
    met = {each: score(each, errands, run(errands, Methods(routing=each))) for each in Routing}
    score("blind to the person", errands, run(errands, Methods(), blind=True))
    return met[Methods().routing]


def doors(flat: Grid, seed: str) -> bool:
    errands = [e for door in DOORS for e in draw(flat, flat.without([door]), 5, f"{seed}{door}")]
    print(f"{len(errands)} errands with a shut door on the way. Target: all arrive, none collide")
    drives = {each: run(errands, Methods(routing=each), person=False) for each in Routing}
    for each in Routing:
        score(each, errands, drives[each])
    pairs = zip(errands, drives[Methods().routing], strict=True)
    return all(d.ended_at(e.goal, 0.15) and not d.collided for e, d in pairs)


def promises(errands: list[Errand]) -> bool:
    taken = [each.seconds for each in run(errands, Methods(), person=False)]
    print(f"can_reach, {len(errands)} errands, given a share of the time that the drive then took")
    for each in Reaching:
        methods, shares = Methods(reaching=each), {0.9: 0, 1.1: 0, 1.3: 0, 2.0: 0}
        grids = {errand.grid: errand.start for errand in errands}
        pilots = {grid: Pilot(grid, TURTLEBOT4, at, methods=methods) for grid, at in grids.items()}
        began = thread_time()
        for errand, seconds in zip(errands, taken, strict=True):
            pilots[errand.grid].pose = errand.start
            for share in shares:
                shares[share] += pilots[errand.grid].can_reach(errand.goal, share * seconds)
        ms = 1000 * (thread_time() - began) / len(errands) / len(shares)
        print(f"  {each:18} says yes {shares}; {ms:.1f} ms a question")
    return True  # shown side by side, with no target


def docks(seed: str) -> bool:
    print("Docking from across a room, 6 times at each dock. Target for the default: all, unhurt")
    met = {}
    for each in Docking:
        cells, met[each], rng = [], True, Random(seed)
        for kind in "open", "straight", "bend":
            good, collided = [], 0
            for width in (0.45, 0.5) * 3:
                grid, dock = alcove(kind, width)
                pilot = Pilot(grid, TURTLEBOT4, dock, methods=Methods(docking=each))
                pilot.pose = Pose(rng.uniform(0.5, 3.5), rng.uniform(2, 3.5), rng.uniform(-3, 3))
                record = drive(pilot, grid, None)
                collided += record.collided
                if (
                    record.ended_at(dock.point, 0.04)
                    and abs(pilot.pose.turn_to(dock.heading)) < 0.05
                ):
                    good.append(record.seconds)
            met[each] &= len(good) == 6 and not collided
            took = f" in {mean(good):.1f} s" if good else ""
            cells.append(f"{kind} {len(good)}{took}, {collided} collide")
        print(f"  {each:18} {'; '.join(cells)}", flush=True)
    return met[Methods().docking]


def main(seed: str = "benchmark") -> int:
    if not HOUSE.exists():
        print(f"navigation: not run, since {HOUSE} is missing. Set ASSIST_DATA.")
        return 1
    print("Times a decision are the CPU time of the thread.")
    flat, house = read_map(CONFIG / "maps" / "flat.yaml"), read_map(HOUSE)
    errands = [*draw(flat, flat, 100, seed), *draw(house, house, 100, seed)]
    return int(not all([routing(errands), doors(flat, seed), promises(errands[::4]), docks(seed)]))


if __name__ == "__main__":
    sys.exit(main())
