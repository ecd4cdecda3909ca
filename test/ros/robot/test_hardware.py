"""The Nav2 and dock clients against scripted action servers, over real DDS."""

import math

import numpy as np
import pytest
from nav_msgs.msg import OccupancyGrid

from assist_nodes.events.prompts import Recall
from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.grid import Grid
from assist_nodes.robot.pilot import HALT
from assist_nodes.ros import topics
from assist_nodes.ros.robot.actions import interface
from assist_nodes.ros.robot.navigator import TRIES
from test.support import lidar
from test.support.robot_bench import DOCK, PERSON

pytestmark = pytest.mark.usefixtures("interfaces")

DRIVE = "navigate_to_pose"


@pytest.fixture
def turtlebot4(bench):
    robot = bench("turtlebot4", "nav2")
    robot.run(1)
    return robot


def phases(robot):
    log = robot.real.log
    return [name for name, last in zip(log, [None, *log], strict=False) if name != last]


def come_home(robot):
    robot.run(30)
    robot.until(lambda: not robot.motions[-1].rooms and robot.body.pose.x < 0.8, step=0.25)


def test_a_turtlebot4_undocks_before_its_lidar_runs_and_docks_again(turtlebot4):
    robot, real = turtlebot4, turtlebot4.real
    assert (robot.problems, real.seeds) == ({}, [])
    assert robot.outcome(robot.deliver()) == "spoken"
    assert math.dist(real.seeds[0].point, (0.9, 5.1)) < 0.05  # where undocking left it
    assert HALT < math.dist(robot.body.pose.point, PERSON) < 1.6
    come_home(robot)
    assert phases(robot) == ["undock", DRIVE, "dock"]
    assert real.docked
    assert (robot.problems, real.navigate.overlaps, robot.body.commands) == ({}, 0, 0)


def test_a_turtlebot4_that_does_not_relay_its_dock_status_works_too(bench):
    robot = bench("turtlebot4", "nav2")
    robot.real.tells_dock_status = False
    assert robot.outcome(robot.deliver()) == "spoken"
    come_home(robot)
    assert phases(robot) == ["undock", DRIVE, "dock"]


def test_a_turtlebot3_parks_and_its_battery_counts_to_a_hundred(bench):
    robot = bench("turtlebot3", "nav2")
    assert robot.outcome(robot.deliver()) == "spoken"
    come_home(robot)
    assert phases(robot) == [DRIVE]
    assert math.dist(robot.body.pose.point, DOCK.point) < 0.01
    robot.body.charge = 0.1  # 10 on the wire
    robot.run(1)
    assert robot.outcome(robot.deliver()) == "too_slow"
    assert "nearly empty" in robot.problems["robot battery"]


def test_nav2s_own_docking_is_judged_by_status_and_then_by_success(bench, tmp_path):
    (profile := tmp_path / "own.yaml").write_text(
        "{radius: .2, speed: .3, turn_speed: 1, docking: nav2}"
    )
    robot = bench(str(profile), "nav2")
    robot.real.undock.script.extend(["abort", "lie"])  # the abort's result says `success`
    assert robot.outcome(robot.deliver()) == "spoken"
    assert len(robot.real.undock.goals) == 3
    come_home(robot)
    assert phases(robot) == ["undock_robot", DRIVE, "dock_robot"]
    (goal,) = robot.real.dock.goals
    assert (goal.use_dock_id, goal.dock_pose.pose.position.y) == (False, DOCK.y)


def test_an_aborted_goal_has_failed_though_its_error_code_is_zero(turtlebot4):
    turtlebot4.real.navigate.script.extend(["abort"] * 200)
    assert turtlebot4.outcome(turtlebot4.deliver(), step=0.5) == "failed"
    assert turtlebot4.speech == []


def test_nav2_is_asked_again_until_it_is_active(turtlebot4):
    turtlebot4.real.navigate.script.extend(["reject"] * 4)
    assert turtlebot4.outcome(turtlebot4.deliver(), step=0.25) == "spoken"


@pytest.mark.parametrize("fault", ["takes no goal", "does not know where"])
def test_a_nav2_that_never_gets_ready_is_reported(turtlebot4, fault):
    turtlebot4.real.navigate.script.extend(["reject"] * 200)
    turtlebot4.real.amcl_works = "goal" in fault
    delivery = turtlebot4.deliver(by=turtlebot4.body.now + 70)
    assert turtlebot4.outcome(delivery, step=0.5) != "spoken"
    assert fault in turtlebot4.problems["robot drive"]


def test_a_goal_that_never_ends_is_cancelled_at_its_time_limit(turtlebot4):
    navigate = turtlebot4.real.navigate
    navigate.script.append("hang")
    turtlebot4.body.discs = []
    turtlebot4.deliver()
    turtlebot4.until(lambda: navigate.busy)
    began = turtlebot4.body.now
    turtlebot4.until(lambda: navigate.cancelled, 310, step=0.8)
    assert turtlebot4.body.now - began > 290


def test_a_recall_cancels_the_goal_before_the_next_is_sent(turtlebot4):
    navigate, delivery = turtlebot4.real.navigate, turtlebot4.deliver()
    turtlebot4.until(lambda: turtlebot4.body.pose.x > 1.5)
    cancelled = navigate.cancelled
    turtlebot4.send(Recall(turtlebot4.body.now, delivery.id))
    turtlebot4.until(lambda: turtlebot4.real.docked)
    assert (navigate.cancelled - cancelled, navigate.overlaps, turtlebot4.speech) == (1, 0, [])


def test_nav2_is_stopped_for_someone_in_the_way_and_then_goes_on(turtlebot4):
    robot = turtlebot4
    assert robot.outcome(robot.deliver()) == "spoken"
    robot.run(28)
    robot.until(lambda: robot.real.navigate.busy and abs(robot.body.pose.heading) > 2.5)
    x, y, heading = robot.body.pose
    person = x + 0.9 * math.cos(heading), y + 0.9 * math.sin(heading)
    robot.body.discs = lidar.legs(person)
    robot.run(5, 0.1)
    assert not robot.real.navigate.busy
    assert math.dist(robot.body.pose.point, person) > HALT
    robot.body.discs = []
    robot.until(lambda: robot.real.docked)


def test_an_undocking_that_hangs_is_cancelled_tried_again_and_reported(turtlebot4):
    undock = turtlebot4.real.undock
    undock.script.extend(["hang", "abort", "lie"] + ["abort"] * 200)
    delivery = turtlebot4.deliver()
    assert "cannot leave" in turtlebot4.until(lambda: turtlebot4.problems, step=0.5)["robot drive"]
    assert (len(undock.goals), undock.cancelled) == (TRIES, 1)
    assert turtlebot4.outcome(delivery, step=0.5) == "failed"


@pytest.mark.parametrize("failures", [TRIES - 1, TRIES])
def test_a_failed_docking_is_tried_again_and_then_reported(turtlebot4, failures):
    robot, dock = turtlebot4, turtlebot4.real.dock
    dock.script.extend(["lie", "abort", "hang"][:failures])
    assert robot.outcome(robot.deliver(), step=0.25) == "spoken"
    robot.until(lambda: robot.problems or robot.real.docked, 240, step=0.5)
    assert len(dock.goals) == TRIES
    assert ("robot dock" in robot.problems) == (failures == TRIES)
    robot.until(lambda: robot.real.docked and not robot.problems, 240, step=0.5)


def test_docked_but_draining_is_seated_again_twice_and_stays_reported(turtlebot4):
    robot = turtlebot4
    for _ in range(12):
        robot.body.charge -= 0.02
        robot.run(12)
    assert (len(robot.real.undock.goals), len(robot.real.dock.goals)) == (2, 2)
    assert any(motion.rooms for motion in robot.motions)
    assert "draining" in robot.problems["robot battery"]
    robot.body.charge += 0.04
    robot.run(1)
    assert robot.problems == {}


def test_docked_but_draining_at_night_is_reported_with_no_driving(bench):
    robot = bench("turtlebot4", "nav2", clock="23:00")
    robot.run(1)
    robot.body.charge -= 0.05
    robot.run(30)
    assert "draining" in robot.problems["robot battery"]
    assert robot.real.log == []


def test_a_silent_battery_is_subscribed_to_again_and_then_reported(turtlebot4):
    turtlebot4.body.charge = None
    turtlebot4.run(150, 5)
    assert turtlebot4.problems == {}
    turtlebot4.run(50, 5)
    assert "no reading" in turtlebot4.problems["robot battery"]
    turtlebot4.body.charge = 0.8
    turtlebot4.until(lambda: not turtlebot4.problems, 10)


def test_a_robot_that_was_carried_off_finds_itself_and_tells_amcl(bench):
    robot = bench("turtlebot3", "nav2", clock="23:00")
    robot.run(3)
    robot.real.amcl_works = False
    robot.body.wheels.pose = kitchen = Pose(7.5, 6.5, 1.0)  # its odometry knows nothing
    robot.until(lambda: math.dist(robot.real.seeds[-1].point, kitchen.point) < 0.05, 10)


def test_a_lost_pose_is_searched_for_and_then_reported_while_prompts_go_elsewhere(bench):
    robot = bench("turtlebot3", "nav2")
    robot.run(3)
    flat, round_room = robot.body.grid, np.hypot(*np.indices((120, 120)) - 60) > 50
    robot.body.grid = Grid(100 * round_room.astype(np.int8), 0.05, Pose(-2.5, 2.1, 0.0))
    robot.run(5)
    assert robot.problems == {}
    assert "where it is" in robot.until(lambda: robot.problems, 10, step=0.5)["robot pose"]
    assert robot.outcome(robot.deliver(), 2) == "too_slow"
    assert robot.real.log == []
    robot.body.grid = flat
    robot.until(lambda: not robot.problems, 5)


def test_keep_out_zones_reach_a_late_nav2_grown_by_the_robots_radius(bench):
    robot, heard = bench("turtlebot4", "nav2", keep_out=[[2, 1, 3, 2]]), []
    kind = interface("nav2_msgs/msg/CostmapFilterInfo")
    robot.node.create_subscription(kind, "costmap_filter_info", heard.append, topics.STATE)
    (info,) = robot.until(lambda: list(heard), 10)
    assert (info.type, info.base, info.multiplier) == (0, 0.0, 1.0)
    assert info.filter_mask_topic.startswith("/")
    robot.node.create_subscription(
        OccupancyGrid, info.filter_mask_topic, heard.append, topics.STATE
    )
    (mask,) = robot.until(lambda: heard[1:], 10)

    def cost(x, y):
        corner, size = mask.info.origin.position, mask.info.resolution
        return mask.data[int((y - corner.y) / size) * mask.info.width + int((x - corner.x) / size)]

    assert mask.header.frame_id == "map"
    assert [cost(x, 1.5) for x in (1.7, 1.86, 2.5, 3.14, 3.3)] == [0, 100, 100, 100, 0]
    assert cost(1.5, 2.5) == 0
