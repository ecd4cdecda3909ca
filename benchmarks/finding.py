"""How long the simulated robot takes to find the resident, against a fixed tour of the rooms."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import cycle, pairwise, permutations
from random import Random

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import DAY, HOUR, MINUTE
from assist_nodes.events.decisions import Concern
from assist_nodes.events.prompts import Delivery, Voice
from assist_nodes.events.tasks import Whereabouts
from assist_nodes.pipeline.drive import drive
from assist_nodes.pipeline.loop import Loop
from assist_nodes.robot.errands import SIGHT
from assist_nodes.robot.geometry import Point, Pose
from assist_nodes.robot.navigator import Progress
from assist_nodes.simulation.floor import Floor
from assist_nodes.simulation.robot import SimulatedRobot
from assist_nodes.simulation.world import SimulatedHome, default_start

LIMIT = 5 * MINUTE  # a search that fails counts as this long
_DRAWS = 10  # moments drawn for each that is wanted
_AWAKE = (HOUR, 15.5 * HOUR)  # after 06:00


@dataclass(frozen=True)
class Trial:
    start: float
    belief: Whereabouts
    track: list[Pose | None]  # where the resident is, each second

    def person(self, now: float) -> Pose | None:
        return self.track[min(int(now - self.start), len(self.track) - 1)]


def trials(plan: CarePlan, seed: int, count: int) -> list[Trial]:
    """Random waking moments of a day at which the resident cannot be seen from the dock."""
    assert plan.home.robot
    grid, dock = Floor(plan.home).grid, plan.home.robot.dock[:2]

    def hidden(pose: Pose | None) -> bool:
        return not (pose and math.dist(dock, pose.point) <= SIGHT and grid.sees(dock, pose.point))

    return [one for one in _moments(plan, seed, _DRAWS * count) if hidden(one.track[0])][:count]


def _moments(plan: CarePlan, seed: int, count: int) -> Iterator[Trial]:
    """Each with what the real stages believed then. The day is lived with no robot."""
    plan = plan.model_copy(update={"home": plan.home.model_copy(update={"robot": None})})
    start, rng = default_start(plan), Random(seed)
    moments = [int(start + rng.uniform(*_AWAKE)) for _ in range(count)]
    wanted = sorted({at + second for at in moments for second in range(int(LIMIT))}, reverse=True)
    home, poses = SimulatedHome(plan, seed=seed, start=start), dict[int, Pose | None]()
    advance = home.person.advance

    def note_and_advance(now: float) -> None:
        while wanted and wanted[-1] <= now:
            poses[wanted[-1]] = home.person.pose(wanted[-1])
            wanted.pop()
        advance(now)

    home.person.advance = note_and_advance  # type: ignore[method-assign]
    with closing(Loop(plan)) as loop:
        events = drive(loop, home, start=start, until=start + DAY)
        beliefs = [Whereabouts(start, "", 1.0), *(e for e in events if isinstance(e, Whereabouts))]
    for at in moments:
        track = [poses[at + second] for second in range(int(LIMIT))]
        if all(track):  # they stay at home
            yield Trial(at, beliefs[bisect_right(beliefs, at, key=lambda e: e.time) - 1], track)


def by_errands(plan: CarePlan, floor: Floor, trial: Trial) -> float:
    robot = SimulatedRobot(plan.home, floor, trial.person, lambda delivery: None)
    robot.errands.hear(trial.belief)
    robot.errands.hear(
        Delivery(
            time=trial.start,
            id="1",
            voice=Voice.ROBOT,
            concern=Concern.REMINDER,
            rule="",
            episode="",
            text="",
            room=trial.belief.room,
            expires=trial.start + LIMIT,
        )
    )
    return _until_seen(robot, trial, lambda now: robot.step(now, lambda _: True))


def by_tour(plan: CarePlan, floor: Floor, trial: Trial, tour: list[Point]) -> float:
    robot, stops = SimulatedRobot(plan.home, floor, trial.person, lambda _: None), cycle(tour)

    def go_on(now: float) -> None:
        if robot.pilot.progress is not Progress.MOVING:
            robot.pilot.go_to(next(stops))

    return _until_seen(robot, trial, go_on)


def shortest_tour(plan: CarePlan, floor: Floor) -> list[Point]:
    assert plan.home.robot
    dock = plan.home.robot.dock[:2]

    def metres(tour: tuple[Point, ...]) -> float:
        ways = (floor.way(*leg) for leg in pairwise([dock, *tour]))
        return sum(math.dist(*leg) for way in ways for leg in pairwise(way))

    return list(min(permutations(floor.places.values()), key=metres))


def _until_seen(robot: SimulatedRobot, trial: Trial, act: Callable[[float], object]) -> float:
    for second in range(int(LIMIT)):
        robot.drive_until(now := trial.start + second)
        if robot.sighting(now):
            return second
        act(now)
    return LIMIT
