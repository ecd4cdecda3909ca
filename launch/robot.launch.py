"""The robot node and Nav2, on the robot. Its own drivers must be running already."""

import atexit
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from launch import LaunchContext, LaunchDescription
from launch.actions import (
    DeclareLaunchArgument,
    GroupAction,
    IncludeLaunchDescription,
    OpaqueFunction,
    SetEnvironmentVariable,
)
from launch.conditions import IfCondition
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue
from launch_ros.substitutions import ExecutableInPackage

HERE = Path(__file__).parent

# name: (default, choices, description)
ARGUMENTS = {
    "care_plan": (None, None, "Path of the care plan. The robot needs none of its secrets."),
    "robot": ("turtlebot4", None, "turtlebot4, turtlebot3, or the path of a profile."),
    "navigator": ("nav2", ["nav2", "builtin"], "What localises and drives the robot."),
    "start_nav2": ("true", ["true", "false"], "False if you start Nav2 yourself."),
    "namespace": ("", None, "Namespace of the robot, which the base station must share."),
    "use_sim_time": ("false", None, "Take the time from /clock."),
    "discovery": (
        "LOCALHOST",
        ["LOCALHOST", "SUBNET", "SYSTEM_DEFAULT"],
        "Who can find the nodes. A base station on another machine needs SUBNET.",
    ),
    "speech": ("true", None, "Start the speech node, which takes speech.launch.py's arguments."),
    "rviz": ("false", None, "Show the home in RViz."),
}


def start_nav2(context: LaunchContext) -> list:
    given = context.launch_configurations
    given["care_plan"] = str(Path(given["care_plan"]).expanduser().absolute())
    if given["navigator"] != "nav2" or given["start_nav2"] != "true":
        return []
    folder, namespace = tempfile.mkdtemp(prefix="assist-nav2-"), given["namespace"].strip("/")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    program = ExecutableInPackage("nav2_setup", "elder_assist").perform(context)
    command = [program, given["care_plan"], given["robot"], namespace, folder]
    if (setup := subprocess.run(command, capture_output=True, text=True)).returncode:
        raise RuntimeError(setup.stderr.strip())
    arguments = json.loads(setup.stdout) | {
        "namespace": namespace,
        "use_namespace": str(bool(namespace)).lower(),
        "use_sim_time": given["use_sim_time"],
    }
    # Each in a scope of its own, since TurtleBot 4's two files share argument names.
    return [
        GroupAction([IncludeLaunchDescription(file, launch_arguments=list(arguments.items()))])
        for file in arguments.pop("launch")
    ]


def generate_launch_description() -> LaunchDescription:
    kinds = {"care_plan": str, "robot": str, "navigator": str, "use_sim_time": bool}
    robot = Node(
        package="elder_assist",
        executable="robot_node",
        name="robot",
        namespace=LaunchConfiguration("namespace"),
        parameters=[
            {n: ParameterValue(LaunchConfiguration(n), value_type=k) for n, k in kinds.items()}
        ],
        output="screen",
        respawn=True,
        respawn_delay=5.0,
    )
    return LaunchDescription(
        [
            *(
                DeclareLaunchArgument(name, default_value=default, choices=among, description=text)
                for name, (default, among, text) in ARGUMENTS.items()
            ),
            SetEnvironmentVariable(
                "ROS_AUTOMATIC_DISCOVERY_RANGE", LaunchConfiguration("discovery")
            ),
            OpaqueFunction(function=start_nav2),
            robot,
            *(
                IncludeLaunchDescription(
                    str(HERE / f"{part}.launch.py"),
                    launch_arguments=[("care_plan", LaunchConfiguration("care_plan"))],
                    condition=IfCondition(LaunchConfiguration(part)),
                )
                for part in ("rviz", "speech")
            ),
        ]
    )
