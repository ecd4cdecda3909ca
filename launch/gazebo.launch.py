"""The assistant, a robot and a simulated resident in Gazebo. Nothing is sent to anyone."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from ament_index_python import get_packages_with_prefixes
from launch import LaunchContext, LaunchDescription
from launch.actions import (
    DeclareLaunchArgument,
    GroupAction,
    IncludeLaunchDescription,
    OpaqueFunction,
    SetEnvironmentVariable,
    Shutdown,
)
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

HERE = Path(__file__).parent
CONFIG = HERE.parent / "config"

# name: (type, default, description)
ARGUMENTS = {
    "care_plan": (str, str(CONFIG / "care.yaml"), "Path of the care plan."),
    "start": (str, "12:29", "The time of day at first."),
    "seed": (int, "0", "Seed of the resident and the sensors' noise."),
    "story": (bool, "true", "Play the scripted demo day, not a random one."),
    "speed": (float, "1", "The most simulated seconds in a real one."),
    "gui": (bool, "false", "Open Gazebo's window."),
    "pictures": (str, "", "A folder for a picture from above every 5 s. Empty means none."),
}


def start(context: LaunchContext) -> list:
    given, installed = context.launch_configurations, get_packages_with_prefixes()
    given["state_dir"] = tempfile.mkdtemp(prefix="assist-sim-")
    atexit.register(shutil.rmtree, given["state_dir"], ignore_errors=True)
    given["use_sim_time"] = "true"
    # ros_gz_bridge is built for the system's Gazebo, and cannot talk to another release.
    official = "ros_gz_bridge" in installed and not os.environ.get("ASSIST_GAZEBO")
    if given["navigator"] == "auto":
        given["navigator"] = "nav2" if "nav2_bringup" in installed else "builtin"

    def node(package: str, executable: str, parameters: dict) -> Node:
        return Node(
            package=package,
            executable=executable,
            namespace=LaunchConfiguration("namespace"),
            parameters=[parameters],
            output="screen",
            on_exit=Shutdown(reason=f"{executable} has ended"),
        )

    scene = {"use_sim_time": True} | {
        name: ParameterValue(LaunchConfiguration(name), value_type=kind)
        for name, (kind, _, _) in ARGUMENTS.items()
    }
    bridge = (
        ("ros_gz_bridge", "parameter_bridge") if official else ("elder_assist", "gazebo_bridge")
    )
    robot = [
        ("care_plan", LaunchConfiguration("care_plan")),
        ("robot", "gazebo"),
        ("rviz", "false"),
        ("speech", "false"),
    ]
    return [
        # This also declares `discovery`, starts RViz, and makes the paths absolute.
        IncludeLaunchDescription(str(HERE / "assist.launch.py"), launch_arguments=robot[:1]),
        SetEnvironmentVariable("ROS_AUTOMATIC_DISCOVERY_RANGE", LaunchConfiguration("discovery")),
        SetEnvironmentVariable("GZ_IP", os.environ.get("GZ_IP", "127.0.0.1")),
        SetEnvironmentVariable("GZ_PARTITION", os.environ.get("GZ_PARTITION", str(os.getpid()))),
        SetEnvironmentVariable("PYTHONUNBUFFERED", "1"),  # the home's output is a live timeline
        node("elder_assist", "gazebo_server", scene),
        node("elder_assist", "gazebo_home", scene),
        node(*bridge, {"config_file": str(CONFIG / "gazebo" / "bridge.yaml")}),
        GroupAction(
            [IncludeLaunchDescription(str(HERE / "robot.launch.py"), launch_arguments=robot)]
        ),
    ]


def generate_launch_description() -> LaunchDescription:
    return LaunchDescription(
        [
            *(
                DeclareLaunchArgument(name, default_value=default, description=description)
                for name, (_, default, description) in ARGUMENTS.items()
            ),
            DeclareLaunchArgument(
                "navigator",
                default_value="auto",
                choices=["auto", "nav2", "builtin"],
                description="What drives the robot. Auto is Nav2 where it is installed.",
            ),
            DeclareLaunchArgument(
                "namespace", default_value="", description="Namespace of the nodes and topics."
            ),
            DeclareLaunchArgument(
                "rviz", default_value="false", description="Show the home in RViz."
            ),
            OpaqueFunction(function=start),
        ]
    )
