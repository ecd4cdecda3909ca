"""The robot node with the built-in navigator: what it says, and whom it keeps clear of."""

import json
import math

import pytest

from assist_nodes.errors import InputError
from assist_nodes.events.decisions import Concern
from assist_nodes.events.prompts import Recall
from assist_nodes.events.tasks import Whereabouts
from assist_nodes.robot.chassis import STILL
from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.pilot import HALT
from assist_nodes.ros.robot import voice
from test.support import lidar
from test.support.robot_bench import DOCK, PERSON


@pytest.fixture
def beside(bench):
    """The person stands by the dock, so that there is no drive."""
    robot = bench("gazebo", "builtin")
    robot.body.discs = lidar.legs((1.5, 5.3))
    robot.run(3)
    return robot


def test_it_announces_its_motion_drives_over_asks_speaks_and_goes_home(bench):
    robot = bench("gazebo", "builtin")
    delivery = robot.deliver()
    robot.until(lambda: robot.motions and robot.motions[-1].rooms)
    assert "living room" in robot.motions[-1].rooms
    assert robot.body.commands == 0
    assert robot.outcome(delivery) == "spoken"
    assert robot.asked == [delivery.id]
    assert robot.speech == [delivery]
    assert HALT < math.dist(robot.body.pose.point, PERSON) < 1.6
    robot.run(25)
    robot.until(lambda: math.dist(robot.body.pose.point, DOCK.point) < 0.1)
    robot.until(lambda: not robot.motions[-1].rooms)
    assert robot.body.command == STILL
    assert robot.body.wheels.bumps == 0
    assert robot.problems == {}


def test_a_prompt_that_is_no_longer_wanted_is_dropped(beside):
    beside.answer = False
    assert beside.outcome(beside.deliver(Concern.REMINDER)) == "dropped"
    assert beside.asked
    assert beside.speech == []


@pytest.mark.parametrize(
    ("concern", "age", "outcome"),
    [
        (Concern.MEDICATION, 0, "dropped"),
        (Concern.REMINDER, 0, "spoken"),
        (Concern.REMINDER, 130, "dropped"),
    ],
)
def test_with_no_answer_only_a_fresh_prompt_that_is_no_dose_is_said(
    beside, monkeypatch, concern, age, outcome
):
    monkeypatch.setattr(voice, "ANSWER_WITHIN", 0.5)
    beside.node.destroy_service(beside.service)
    delivery = beside.deliver(concern, time=beside.body.now - age)
    beside.run(2)
    beside.wait(0.6)
    assert beside.outcome(delivery) == outcome
    assert len(beside.speech) == (outcome == "spoken")


def test_an_expired_prompt_and_one_whose_recall_came_first_are_not_said(beside):
    assert beside.outcome(beside.deliver(expires=beside.body.now - 1)) == "dropped"
    late = beside.prompt()
    beside.send(Recall(late.time, late.id))
    beside.send(late)
    beside.run(5)
    assert beside.speech == []


def test_a_repeated_delivery_gets_the_same_report_and_is_not_said_twice(beside):
    delivery = beside.deliver()
    assert beside.outcome(delivery) == "spoken"
    beside.reports.clear()
    beside.send(delivery)
    beside.run(5)
    assert [report.outcome for report in beside.reports] == ["spoken"]
    assert beside.speech == [delivery]


def test_with_no_speech_node_nothing_counts_as_said_and_diagnostics_tell_why(beside):
    beside.node.destroy_subscription(beside.speech_node)
    beside.wait(1.2)
    assert "speech node" in beside.diagnosed["robot voice"]
    assert beside.outcome(beside.deliver()) == "failed"


def test_a_bag_in_another_room_is_not_taken_for_the_person(beside):
    beside.send(Whereabouts(beside.body.now, "kitchen", 1.0))
    beside.body.discs += lidar.legs((7.6, 6.3))
    assert beside.outcome(beside.deliver(room="kitchen")) == "spoken"
    assert math.dist(beside.body.pose.point, (7.6, 6.3)) < 1.6


def test_it_stops_short_of_someone_who_steps_in_front_of_it(bench):
    robot = bench("gazebo", "builtin")
    robot.body.discs = []
    robot.deliver(room="kitchen")
    robot.until(lambda: robot.body.pose.x > 1.5 and robot.body.command.forward > 0.2)
    x, y, heading = robot.body.pose
    person = x + 0.7 * math.cos(heading), y + 0.7 * math.sin(heading)
    robot.body.discs = lidar.legs(person)
    for _ in range(60):
        robot.run(0.05, 0.1)
        assert math.dist(robot.body.pose.point, person) > HALT - 0.08


def test_it_does_not_touch_something_that_is_too_wide_for_a_person(bench):
    robot = bench("gazebo", "builtin")
    robot.deliver()
    robot.until(lambda: robot.body.command.forward > 0.2)
    x = robot.body.pose.x + 0.3
    robot.body.discs = [(x, 4.6 + step / 20, 0.03) for step in range(30)]
    for _ in range(30):
        robot.run(0.05, 0.1)
        assert robot.body.pose.x < x - 0.03 - robot.body.profile.radius


def test_it_stops_when_its_lidar_does_and_reports_that(bench):
    robot = bench("gazebo", "builtin")
    robot.deliver()
    robot.until(lambda: robot.body.command.forward)
    robot.body.lidar_on = False
    robot.run(1.3, 0.1)
    assert robot.body.command == STILL
    assert "lidar is silent" in robot.until(lambda: robot.problems, step=0.5)["robot drive"]


def test_it_keeps_out_of_a_keep_out_zone(bench):
    robot, (x0, y0, x1, y1) = (
        bench("gazebo", "builtin", keep_out=[zone := [1.2, 4.6, 1.6, 5.6]]),
        zone,
    )
    delivery = robot.deliver()
    while not robot.speech:
        robot.run(0.05, 0.1)
        x, y, _ = robot.body.pose
        assert math.hypot(max(x0 - x, 0, x - x1), max(y0 - y, 0, y - y1)) > 0.15
        assert robot.body.now < delivery.time + 90


@pytest.mark.parametrize(("clock", "goes"), [("10:00", True), ("23:00", False)])
def test_after_a_restart_off_its_dock_it_finds_itself_and_goes_home_by_day(bench, clock, goes):
    robot = bench("gazebo", "builtin", pose=Pose(1.8, 5.6, 2.0), clock=clock)
    robot.run(30, 0.1)
    assert (math.dist(robot.body.pose.point, DOCK.point) < 0.1) == goes
    assert bool(robot.body.commands) == goes == any(motion.rooms for motion in robot.motions)


def test_a_node_that_ends_stops_the_wheels(bench):
    robot = bench("gazebo", "builtin")
    robot.deliver()
    robot.until(lambda: robot.body.command.forward)
    robot.robot.destroy_node()
    robot.wait(0.2)
    assert robot.body.command == STILL


def test_an_edited_home_has_the_node_made_again(beside):
    beside.wait(2.1)
    assert not beside.robot.outdated
    beside.plan["home"]["keep_out"] = [[1, 1, 2, 2]]
    beside.care.write_text(json.dumps(beside.plan))
    beside.wait(4.2)
    assert beside.robot.outdated


def test_an_unknown_navigator_is_refused(bench):
    with pytest.raises(InputError, match="nav2 or builtin"):
        bench("gazebo", "nav1")
