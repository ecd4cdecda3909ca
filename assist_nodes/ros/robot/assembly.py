"""Puts a robot's parts together, as its profile says."""

from assist_nodes.careplan.model import Home
from assist_nodes.errors import InputError
from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.grid import Grid
from assist_nodes.robot.pilot import MARGIN, Pilot
from assist_nodes.robot.planner import Planner
from assist_nodes.robot.profiles import Profile
from assist_nodes.ros.base import AssistNode
from assist_nodes.ros.robot.battery import BatteryWatch
from assist_nodes.ros.robot.docks import make_dock
from assist_nodes.ros.robot.drivers import Driver, PilotDriver
from assist_nodes.ros.robot.keep_out import keep_out_mask
from assist_nodes.ros.robot.nav2 import Nav2Driver
from assist_nodes.ros.robot.navigator import RobotNavigator, staging_pose
from assist_nodes.ros.robot.senses import Senses


def assemble(
    node: AssistNode, profile: Profile, home: Home, grid: Grid, dock: Pose, navigator: str
) -> tuple[Senses, RobotNavigator]:
    senses = Senses(node, profile, grid, dock)
    pilot = Pilot(grid, profile.chassis, dock, keep_out=home.keep_out)
    driver: Driver
    if navigator == "nav2":
        mask = keep_out_mask(grid, home.keep_out, profile.radius)
        planner = Planner(grid.without(home.keep_out), profile.radius + MARGIN)
        driver = Nav2Driver(node, senses, planner, mask, dock)
    elif navigator == "builtin":
        driver = PilotDriver(node, profile, senses, pilot)
    else:
        raise InputError(f"the parameter navigator must be nav2 or builtin, not {navigator!r}")
    return senses, RobotNavigator(
        senses,
        BatteryWatch(node, profile.battery),
        driver,
        make_dock(profile.docking, node, senses, dock),
        pilot,
        place=dock,
        staging=staging_pose(grid, dock, profile.radius),
    )
