"""The robot on its wheels, in the shipped flat."""

import math
from itertools import pairwise
from random import Random

import numpy as np
import pytest
from scipy.spatial import KDTree

from assist_nodes.events.base import NEVER
from assist_nodes.events.decisions import Concern
from assist_nodes.events.prompts import Delivery, DeliveryReport, Outcome, Voice
from assist_nodes.events.robot import RobotMotion
from assist_nodes.robot.chassis import TURTLEBOT4, Speeds
from assist_nodes.robot.follower import CONTROL_PERIOD
from assist_nodes.robot.geometry import Pose, between
from assist_nodes.robot.navigator import Progress
from assist_nodes.simulation.floor import Floor
from assist_nodes.simulation.robot import SimulatedRobot
from assist_nodes.simulation.wheels import Wheels

ROOMS = ["hall", "kitchen", "living room", "bedroom", "bathroom"]
DOORS = [(4.0, 3.6), (4.7, 4.5), (6.6, 4.5), (5.4, 2.8), (5.5, 6.2)]
BEDROOM = (2.8, 2.0)


def clear_of_doors(points):
    return min(math.dist(point, door) for point in points for door in DOORS) > 0.35


@pytest.fixture(scope="module")
def floor(plan):
    return Floor(plan.home)


def delivery(time, id_, room, **more):
    words = {"id": id_, "rule": "pills", "episode": id_, "text": "Hello.", "room": room, **more}
    return Delivery(time=time, voice=Voice.ROBOT, concern=Concern.MEDICATION, expires=900, **words)


class Walker:
    """Walks in the robot's track, a metre behind it, until `tires`."""

    def __init__(self, start, speed, tires=NEVER):
        self.point, self.track, self.now, self.gaps = start, [], 0.0, []
        self._speed, self._tires = speed, tires

    def __call__(self, now, robot):
        stride, self.now = self._speed * (now - self.now) * (now < self._tires), now
        if self.track or math.dist(robot, self.point) < 1.5:
            self.track.append(robot)
            self.gaps.append(math.dist(robot, self.point))
        while stride > 0 and self.track[1:] and math.dist(self.point, robot) > 1:
            gap = math.dist(self.point, self.track[0])
            self.point = between(self.point, self.track[0], min(stride / gap, 1) if gap else 1)
            self.track, stride = self.track[stride >= gap :], stride - gap
        return self.point


class Errand:
    """One delivery from the dock and back, with every pose on the way.

    `person` is a point, or a function of the time and the robot. `rig` may change the robot first.
    """

    def __init__(self, floor, home, room, person, rig=None, later=(), **more):
        def seen(now):
            point = person(now, robot.wheels.pose.point) if callable(person) else person
            return point and Pose(*point, 0)

        def say(delivery):
            self.said.append((now, delivery.id))
            self.spoke_from.append(robot.wheels.pose.point)

        self.dock, self.spoke_from, self.said = Pose(*home.robot.dock), [], []
        self.events, self.stirs, self.stops, later = [], [], {}, list(later)
        self.robot = robot = SimulatedRobot(
            home, floor, seen, say, stir=lambda *s: self.stirs.append(s)
        )
        self.poses, roll = [self.dock], robot.wheels.roll
        robot.wheels.roll = lambda *step: (roll(*step), self.poses.append(robot.wheels.pose))
        if rig:
            rig(robot)
        robot.errands.hear(delivery(0, "1", room, **more))
        while (now := min([robot.errands.next_step, *(each.time for each in later)])) < 1800:
            if later and later[0].time <= now:
                robot.errands.hear(later.pop(0))
            self.events += robot.step(now, lambda _: True)
            if robot.pilot.progress is Progress.STOPPED:
                self.stops[now] = robot.wheels.pose.point
            self.ended = now
        self.bumps, self.resting = robot.wheels.bumps, now == NEVER
        self.reports = [event for event in self.events if isinstance(event, DeliveryReport)]
        self.outcomes = [each.outcome for each in self.reports if each.outcome != Outcome.ACCEPTED]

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
        errand = Errand(floor, plan.home, likely, person)
        assert errand.outcomes == [Outcome.SPOKEN]
        assert 0.45 < math.dist(errand.spoke_from[0], person) <= 1.5
        assert floor.grid.sees(errand.spoke_from[0], person)
        assert errand.nearest_to(person) > 0.45
        assert clear_of_doors(errand.stops.values())
        errand.check_driving(floor.grid)


def test_it_searches_every_room_of_an_empty_flat(plan, floor):
    errand = Errand(floor, plan.home, "kitchen", None)
    assert errand.outcomes == [Outcome.NOT_FOUND]
    assert {floor.room_at(pose.point) for pose in errand.poses} == set(ROOMS)
    errand.check_driving(floor.grid)


def test_it_cannot_see_through_a_wall(plan, floor):
    behind_the_dock = (0.5, 3.5)
    errand = Errand(floor, plan.home, "kitchen", behind_the_dock)
    rooms = [floor.room_at(pose.point) for pose in errand.poses]
    assert rooms.index("kitchen") < rooms.index("bedroom")


def test_it_follows_a_person_who_walks_away(plan, floor):
    def person(now, robot):
        return between((3.5, 6.2), (8.5, 6.2), min(now / 9, 1))

    errand = Errand(floor, plan.home, "living room", person)
    assert math.dist(errand.spoke_from[0], (8.5, 6.2)) <= 1.5


def test_it_goes_round_a_person_on_its_way_home(plan, floor):
    in_the_way = (2.5, 5.6)
    errand = Errand(
        floor, plan.home, "kitchen", lambda now, _: (8.4, 7) if now < 40 else in_the_way
    )
    going_home = errand.poses[int(errand.said[0][0] / CONTROL_PERIOD) :]
    assert errand.outcomes == [Outcome.SPOKEN]
    assert min(math.dist(pose.point, in_the_way) for pose in going_home) > 0.5
    errand.check_driving(floor.grid)


def test_it_waits_for_a_person_who_stands_on_its_dock(plan, floor):
    on_the_dock = (0.6, 5.2)

    def person(now, robot):
        return on_the_dock if 40 < now < 300 else (8.4, 7)

    errand = Errand(floor, plan.home, "kitchen", person)
    waiting = errand.poses[int(25 / CONTROL_PERIOD) : int(60 / CONTROL_PERIOD)]
    assert 0.45 < min(math.dist(pose.point, on_the_dock) for pose in waiting) < 1
    errand.check_driving(floor.grid)


@pytest.mark.parametrize(
    ("room", "corner"),
    [("bedroom", (0.9, 0.7)), ("living room", (5.2, 8.2)), ("living room", (2.5, 7.45))],
)
def test_it_finds_someone_in_a_corner_hidden_from_the_middle_of_the_room(plan, floor, room, corner):
    assert not floor.grid.sees(floor.places[room], corner)
    assert Errand(floor, plan.home, room, corner).outcomes == [Outcome.SPOKEN]


@pytest.mark.parametrize("person", [(3.0, 3.6), (5.4, 1.8), (6.6, 6.2), (4.7, 3.4), (5.4, 2.8)])
def test_it_does_not_stop_in_a_doorway_to_speak(plan, floor, person):
    errand = Errand(floor, plan.home, floor.room_at(person), person)
    assert errand.outcomes == [Outcome.SPOKEN]
    assert clear_of_doors(errand.stops.values())


def test_it_speaks_from_outside_a_keep_out_zone(plan, floor):
    home = plan.home.model_copy(update={"keep_out": ((7.0, 5.6, 10.0, 8.5),)})
    errand = Errand(floor, home, "kitchen", (8.4, 7.0))
    assert errand.outcomes == [Outcome.SPOKEN]
    assert all(pose.x < 7 - 0.15 or pose.y < 5.6 - 0.15 for pose in errand.poses)


def test_it_drives_round_a_keep_out_zone(plan, floor):
    home = plan.home.model_copy(update={"keep_out": ((5.2, 5.5, 5.8, 7.0),)})
    errand = Errand(floor, home, "kitchen", (8.4, 7.0))
    assert errand.outcomes == [Outcome.SPOKEN]
    assert errand.nearest_to((5.5, 6.2)) > 0.45
    errand.check_driving(floor.grid)


def test_a_shut_door_is_named_and_not_driven_into(plan, floor):
    errand = Errand(floor, plan.home, "bedroom", BEDROOM, lambda r: r.set_door("bedroom", True))
    assert errand.outcomes == [Outcome.FAILED]
    assert "cannot reach 'bedroom'" in errand.reports[-1].why
    assert "bedroom" not in {floor.room_at(pose.point) for pose in errand.poses}
    errand.check_driving(floor.grid)


def test_shut_in_it_waits_away_from_the_door(plan, floor):
    def shut_after_speaking(robot):
        step = robot.step

        def step_and_shut(now, may_say):
            robot.set_door("bedroom", 45 < now < 400)
            return step(now, may_say)

        robot.step = step_and_shut

    errand = Errand(floor, plan.home, "bedroom", (2.9, 0.8), shut_after_speaking)
    assert "from 'bedroom' to its dock" in errand.reports[-1].why
    assert clear_of_doors(errand.stops.values())
    errand.check_driving(floor.grid)


@pytest.mark.parametrize(("by", "outcome"), [(10, Outcome.TOO_SLOW), (120, Outcome.SPOKEN)])
def test_it_knows_whether_it_can_be_there_in_time(plan, floor, by, outcome):
    assert Errand(floor, plan.home, "bedroom", BEDROOM, by=by).outcomes == [outcome]


def test_a_low_battery_keeps_it_on_the_dock_until_it_has_charged(plan, floor):
    def drain(robot):
        robot.battery.charge = 0.12

    errand = Errand(floor, plan.home, "bedroom", BEDROOM, drain, [delivery(700, "2", "bedroom")])
    assert errand.outcomes == [Outcome.TOO_SLOW, Outcome.SPOKEN]
    assert "battery" in errand.reports[0].why


def test_it_turns_home_while_a_failing_battery_still_covers_the_way(plan, floor):
    def worn_out(robot):
        drive, robot.battery.charge = robot.battery.drive, 0.2
        robot.battery.drive = lambda seconds: drive(15 * seconds)

    errand = Errand(floor, plan.home, "bedroom", None, worn_out)
    assert errand.outcomes == [Outcome.FAILED]
    assert "battery" in errand.reports[-1].why
    errand.check_driving(floor.grid)


@pytest.mark.parametrize("speed", [0.12, 0.6])
def test_it_leads_at_the_person_s_pace(plan, floor, speed):
    walker = Walker(BEDROOM, speed)
    errand = Errand(floor, plan.home, "bedroom", walker, lead_to="kitchen table")
    table = plan.home.places["kitchen table"].at
    there = min(t for t, point in errand.stops.items() if math.dist(point, table) < 1.5)
    waits = [t for t in errand.stops if errand.said[0][0] + 2 < t < there]
    assert bool(waits) == (speed < 0.3)
    assert clear_of_doors(errand.stops.values())


def test_it_gives_up_on_someone_who_does_not_follow(plan, floor):
    errand = Errand(floor, plan.home, "bedroom", BEDROOM, lead_to="kitchen")
    assert "kitchen" not in {floor.room_at(pose.point) for pose in errand.poses}
    assert 45 < errand.ended - errand.said[0][0] < 120
    errand.check_driving(floor.grid)


def test_an_urgent_prompt_breaks_into_a_lead_which_then_goes_on(plan, floor):
    later = [delivery(26, "urgent", "hall", urgent=True)]
    errand = Errand(
        floor, plan.home, "bedroom", Walker(BEDROOM, 0.6), later=later, lead_to="kitchen"
    )
    assert [id_ for _, id_ in errand.said] == ["1", "urgent"]
    assert floor.room_at(errand.spoke_from[1]) != "kitchen"
    assert errand.nearest_to(floor.places["kitchen"]) < 1.5


def test_it_announces_every_room_whose_sensor_it_sets_off(plan, floor):
    errand = Errand(floor, plan.home, "bedroom", None)
    motions = [event for event in errand.events if isinstance(event, RobotMotion)]
    assert {room for room, _ in errand.stirs} == set(ROOMS)
    for room, time in errand.stirs:
        assert any(room in each.rooms and time - 2 <= each.time < time for each in motions)
    assert all(not one.rooms or two.time - one.time <= 2 for one, two in pairwise(motions))
    assert (motions[0].time, motions[-1].rooms) == (0, ())


def test_the_wheels_keep_their_limits_and_stop_at_walls_whatever_is_asked(plan, floor):
    wheels, rng = Wheels(floor.grid, TURTLEBOT4, Pose(*plan.home.robot.dock)), Random(0)
    for _ in range(2000):
        before = wheels.pose
        wheels.roll(Speeds(rng.uniform(-1, 5), rng.uniform(-5, 5)), CONTROL_PERIOD)
        assert math.dist(before.point, wheels.pose.point) <= 0.0306 + 1e-9
        assert floor.grid.fits(wheels.pose.point, TURTLEBOT4.radius)
    assert wheels.bumps > 0
