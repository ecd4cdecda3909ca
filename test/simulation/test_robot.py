"""The robot on its wheels, in the shipped flat."""

import math
from itertools import pairwise
from random import Random

import numpy as np
import pytest
from scipy.spatial import KDTree

from assist_nodes.events.base import NEVER
from assist_nodes.events.decisions import Concern
from assist_nodes.events.prompts import Delivery, Outcome, Voice
from assist_nodes.robot.chassis import TURTLEBOT4, Speeds
from assist_nodes.robot.follower import CONTROL_PERIOD
from assist_nodes.robot.geometry import Pose, between
from assist_nodes.simulation.floor import Floor
from assist_nodes.simulation.robot import SimulatedRobot
from assist_nodes.simulation.wheels import Wheels

ROOMS = ["hall", "kitchen", "living room", "bedroom", "bathroom"]


@pytest.fixture(scope="module")
def floor(plan):
    return Floor(plan.home)


class Errand:
    """One delivery from the dock and back, with every pose on the way."""

    def __init__(self, floor, dock, room, person):
        def seen(now):
            point = person(now) if callable(person) else person
            return point and Pose(*point, 0)

        self.dock, self.spoke_from, self.outcomes = Pose(*dock), [], []
        robot = SimulatedRobot(
            floor, self.dock, seen, lambda _: self.spoke_from.append(robot.wheels.pose.point)
        )
        self.poses, roll = [self.dock], robot.wheels.roll
        robot.wheels.roll = lambda *step: (roll(*step), self.poses.append(robot.wheels.pose))
        words = {"id": "1", "rule": "pills", "episode": "", "text": "Hello.", "room": room}
        robot.errands.add(
            Delivery(time=0, voice=Voice.ROBOT, concern=Concern.MEDICATION, expires=900, **words)
        )
        while (now := robot.errands.next_step) < 1800:
            robot.drive_until(now)
            self.outcomes += [report.outcome for report in robot.step(now, lambda _: True)]
        self.bumps, self.resting = robot.wheels.bumps, now == NEVER

    def check_driving(self, grid):
        """Measured from the poses and the image, apart from the simulator's own collision check."""
        points = np.array([pose.point for pose in self.poses])
        walls = grid.centres(*np.nonzero(~grid.free))
        nearest = walls[KDTree(walls).query(points, k=4)[1]]
        gaps = (np.abs(nearest - points[:, None]) - grid.resolution / 2).clip(min=0)
        assert np.linalg.norm(gaps, axis=2).min() > 0.171
        assert self.bumps == 0
        for before, after in pairwise(self.poses):
            step = math.dist(before.point, after.point)
            assert step <= 0.306 * CONTROL_PERIOD + 1e-9
            assert abs(before.turn_to(after.heading)) <= 1.9 * CONTROL_PERIOD + 1e-9
            assert step < 1e-6 or abs(before.bearing(after.point)) < 0.1  # never sideways
        assert self.resting
        assert math.dist(self.poses[-1].point, self.dock.point) < 0.05
        assert abs(self.poses[-1].turn_to(self.dock.heading)) < 0.05

    def nearest_to(self, point):
        return min(math.dist(pose.point, point) for pose in self.poses)


@pytest.mark.parametrize("room", ROOMS)
@pytest.mark.parametrize("told", ["right", "wrong"])
def test_it_reaches_the_person_in_every_room(plan, floor, room, told):
    for thing in range(3):
        person = floor.spot(room, f"{told} {thing}")
        likely = room if told == "right" else ROOMS[ROOMS.index(room) - 1 - thing]
        errand = Errand(floor, plan.home.robot.dock, likely, person)
        assert errand.outcomes == [Outcome.SPOKEN]
        assert 0.45 < math.dist(errand.spoke_from[0], person) <= 1.5
        assert floor.grid.sees(errand.spoke_from[0], person)
        assert errand.nearest_to(person) > 0.45
        errand.check_driving(floor.grid)


def test_it_searches_every_room_of_an_empty_flat(plan, floor):
    errand = Errand(floor, plan.home.robot.dock, "kitchen", None)
    assert errand.outcomes == [Outcome.NOT_FOUND]
    assert all(errand.nearest_to(place) < 0.1 for place in floor.places.values())
    errand.check_driving(floor.grid)


def test_it_cannot_see_through_a_wall(plan, floor):
    behind_the_dock = (0.5, 3.5)
    errand = Errand(floor, plan.home.robot.dock, "kitchen", behind_the_dock)
    rooms = [floor.room_at(pose.point) for pose in errand.poses]
    assert rooms.index("kitchen") < rooms.index("bedroom")


def test_it_follows_a_person_who_walks_away(plan, floor):
    def person(now):
        return between((3.5, 6.2), (8.5, 6.2), min(now / 9, 1))

    errand = Errand(floor, plan.home.robot.dock, "living room", person)
    assert math.dist(errand.spoke_from[0], (8.5, 6.2)) <= 1.5


def test_it_goes_round_a_person_on_its_way_home(plan, floor):
    in_the_way = (2.5, 5.6)
    errand = Errand(
        floor, plan.home.robot.dock, "kitchen", lambda now: (8.4, 7) if now < 28 else in_the_way
    )
    going_home = errand.poses[int(28 / CONTROL_PERIOD) :]
    assert errand.outcomes == [Outcome.SPOKEN]
    assert min(math.dist(pose.point, in_the_way) for pose in going_home) > 0.5
    errand.check_driving(floor.grid)


def test_it_waits_for_a_person_who_stands_on_its_dock(plan, floor):
    on_the_dock = (0.6, 5.2)

    def person(now):
        return on_the_dock if 28 < now < 300 else (8.4, 7)

    errand = Errand(floor, plan.home.robot.dock, "kitchen", person)
    waiting = errand.poses[int(28 / CONTROL_PERIOD) : int(70 / CONTROL_PERIOD)]
    assert 0.45 < min(math.dist(pose.point, on_the_dock) for pose in waiting) < 0.6
    errand.check_driving(floor.grid)


def test_the_wheels_keep_their_limits_and_stop_at_walls_whatever_is_asked(plan, floor):
    wheels, rng = Wheels(floor.grid, TURTLEBOT4, Pose(*plan.home.robot.dock)), Random(0)
    for _ in range(2000):
        before = wheels.pose
        wheels.roll(Speeds(rng.uniform(-1, 5), rng.uniform(-5, 5)), CONTROL_PERIOD)
        assert math.dist(before.point, wheels.pose.point) <= 0.0306 + 1e-9
        assert floor.grid.fits(wheels.pose.point, TURTLEBOT4.radius)
    assert wheels.bumps > 0
