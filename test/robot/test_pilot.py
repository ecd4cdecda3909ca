"""The built-in navigator on wheels with inertia."""

import math
from random import Random

import numpy as np
import pytest

from assist_nodes.robot.chassis import TURTLEBOT4
from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.grid import OCCUPIED, Grid
from assist_nodes.robot.methods import Docking, Methods, Reaching, Routing
from assist_nodes.robot.navigator import Progress
from assist_nodes.robot.pilot import HALT, MEMORY, Pilot
from benchmarks.domains.driving import Walker, alcove, drive, scan

START, GOAL = Pose(1, 0.9, 0), (4, 0.9)
NEAR_DOOR, FAR_DOOR = (2.5, 0.5, 2.55, 1.3), (2.5, 2.7, 2.55, 3.5)


def rooms(*doors):
    """5 m by 4 m, with a wall at x = 2.5."""
    cells = np.zeros((80, 100), np.int8)
    cells[:, 50] = OCCUPIED
    for _, low, _, high in doors:
        cells[round(low * 20) : round(high * 20), 50] = 0
    return Grid(cells, 0.05, Pose(0, 0, 0))


BOTH = rooms(NEAR_DOOR, FAR_DOOR)


def pilot_on(grid=BOTH, keep_out=(), **methods):
    return Pilot(grid, TURTLEBOT4, START, keep_out=keep_out, methods=Methods(**methods))


def took_the_far_door(record):
    assert record.ended_at(GOAL, 0.05)
    assert not record.collided
    return max(pose.y for pose in record.poses) > 2.7


def standing(point):
    walker = Walker([point, point], Random(0))
    walker.step = lambda now, robot: None
    return walker


@pytest.mark.parametrize("routing", Routing)
def test_a_shut_door_is_learned_from_the_lidar(routing):
    assert took_the_far_door(drive(pilot_on(routing=routing), rooms(FAR_DOOR), GOAL, lidar=True))


def test_a_door_seen_open_again_is_used():
    pilot = pilot_on()
    pilot.sense(scan(rooms(FAR_DOOR), START.point))
    assert not pilot.can_reach(GOAL, 16)
    pilot.sense(scan(BOTH, START.point))
    assert pilot.can_reach(GOAL, 16)
    assert not took_the_far_door(drive(pilot, BOTH, GOAL, lidar=True))


@pytest.mark.parametrize(("later", "far"), [(MEMORY / 2, True), (MEMORY + 1, False)])
def test_a_shut_door_is_forgotten_in_time(later, far):
    pilot = pilot_on()
    pilot.sense(scan(rooms(FAR_DOOR), START.point))
    assert took_the_far_door(drive(pilot, BOTH, GOAL, start=later)) is far


def test_it_gives_up_unhurt_when_every_door_is_shut():
    pilot = pilot_on()
    record = drive(pilot, rooms(), GOAL, lidar=True)
    assert pilot.progress is Progress.FAILED
    assert not record.collided
    assert record.seconds < 90


@pytest.mark.parametrize(
    "hits", [[], [(math.nan, 1), (math.inf, 1), (1e9, -1e9)], scan(BOTH, START.point) - 0.05]
)
def test_bad_hits_and_a_slightly_wrong_pose_shut_no_door(hits):
    pilot = pilot_on()
    pilot.sense(hits)
    assert pilot.can_reach(GOAL, 16)


def test_no_part_of_it_enters_a_keep_out_zone():
    low, high = np.array([(1.8, 0.0), (3.2, 1.9)])
    pilot = pilot_on(keep_out=[(*low, *high)])
    record = drive(pilot, BOTH, GOAL)
    assert took_the_far_door(record)
    points = np.array(record.poses)[:, :2]
    assert np.hypot(*(points - points.clip(low, high)).T).min() > TURTLEBOT4.radius
    pilot.go_to((2.5, 0.9))
    assert pilot.progress is Progress.FAILED


@pytest.mark.parametrize("goal", [GOAL, (-3, 1), (1e6, 1), (math.nan, 1)])
def test_a_hopeless_goal_fails_at_once(goal):
    pilot = pilot_on(rooms())
    pilot.go_to(goal)
    assert pilot.progress is Progress.FAILED
    assert not pilot.can_reach(goal, 1000)


def test_a_robot_that_fits_nowhere_fails():
    pilot = pilot_on(keep_out=[(0, 0, 5, 4)])
    pilot.go_to(GOAL)
    assert pilot.progress is Progress.FAILED


@pytest.mark.parametrize("offset", range(6))
def test_a_doorway_of_60_cm_is_passed_wherever_it_lies(offset):
    grid = rooms((2.5, 1 + offset / 20, 2.55, 1.6 + offset / 20))
    record = drive(pilot_on(grid), grid, GOAL)
    assert record.ended_at(GOAL, 0.05)
    assert not record.collided


def test_it_takes_another_door_than_the_one_the_person_stands_in():
    record = drive(pilot_on(), BOTH, GOAL, walker=standing((2.5, 0.9)))
    assert took_the_far_door(record)
    assert record.nearest > HALT - 0.01


def test_it_stops_short_of_a_person_in_the_only_door():
    grid = rooms(NEAR_DOOR)
    pilot = pilot_on(grid)
    assert HALT - 0.01 < drive(pilot, grid, GOAL, walker=standing((2.5, 0.9))).nearest < 0.6
    assert pilot.progress is Progress.FAILED


@pytest.mark.parametrize("reaching", Reaching)
def test_can_reach_agrees_with_the_drive(reaching):
    grid = rooms(FAR_DOOR)
    seconds, pilot = drive(pilot_on(grid), grid, GOAL).seconds, pilot_on(grid, reaching=reaching)
    assert pilot.can_reach(GOAL, 1.3 * seconds)
    assert not pilot.can_reach(GOAL, 0.95 * seconds)


@pytest.mark.parametrize("docking", [Docking.BEAST, Docking.RRT, Docking.STRAIGHT_OR_BEAST])
def test_it_leaves_a_dock_round_a_tight_bend_and_comes_back(docking):
    grid, dock = alcove("bend", 0.5)
    pilot = Pilot(grid, TURTLEBOT4, dock, methods=Methods(docking=docking))
    out, back = drive(pilot, grid, (3, 2)), drive(pilot, grid, None, start=300)
    assert out.ended_at((3, 2), 0.05)
    assert pilot.docked
    assert abs(pilot.pose.turn_to(dock.heading)) < 0.05
    assert not (out.collided or back.collided)


def test_it_lets_out_a_person_whom_it_has_cornered():
    grid = rooms(NEAR_DOOR)
    walker = standing((2.5, 0.9))
    came_near = []

    def leave_once_there_is_room(now, robot):
        apart = math.dist(robot, walker.point)
        if apart < 0.6:
            came_near.append(now)
        elif came_near and apart > 1:
            walker.point = (0.5, 3.5)

    walker.step = leave_once_there_is_room
    record = drive(pilot_on(grid), grid, GOAL, walker=walker)
    assert came_near
    assert record.ended_at(GOAL, 0.05)
    assert not record.collided
