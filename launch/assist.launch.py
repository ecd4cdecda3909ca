"""The assistant's five nodes, each restarted if it dies."""

from pathlib import Path

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, IncludeLaunchDescription, OpaqueFunction
from launch.conditions import IfCondition
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

NODES = ("sensing", "recognition", "diagnosis", "planning", "dialogue")
PATHS = ("care_plan", "state_dir")


def make_paths_absolute(context: LaunchContext) -> None:
    """Parameters travel as YAML, where rcl takes a bare `1e3` or `y` for a number or a bool."""
    for name in PATHS:
        if path := context.launch_configurations[name]:
            context.launch_configurations[name] = str(Path(path).expanduser().absolute())


def generate_launch_description() -> LaunchDescription:
    parameters = {name: ParameterValue(LaunchConfiguration(name), value_type=str) for name in PATHS}
    for name, kind in (("use_sim_time", bool), ("lockstep", bool), ("wait_for_clock", float)):
        parameters[name] = ParameterValue(LaunchConfiguration(name), value_type=kind)
    nodes = [
        Node(
            package="elder_assist",
            executable=f"{name}_node",
            name=name,
            namespace=LaunchConfiguration("namespace"),
            parameters=[parameters],
            additional_env={"ROS_AUTOMATIC_DISCOVERY_RANGE": LaunchConfiguration("discovery")},
            output="screen",
            respawn=True,
            respawn_delay=1.0,
        )
        for name in NODES
    ]
    return LaunchDescription(
        [
            DeclareLaunchArgument("care_plan", description="Path of the care plan."),
            DeclareLaunchArgument(
                "state_dir",
                default_value="",
                description="Folder of the journal. Empty means the default folder.",
            ),
            DeclareLaunchArgument(
                "namespace", default_value="", description="Namespace of the nodes and topics."
            ),
            DeclareLaunchArgument(
                "use_sim_time",
                default_value="false",
                description="Take the time from /clock. Nothing is then sent to anyone.",
            ),
            DeclareLaunchArgument(
                "lockstep",
                default_value="false",
                description="With use_sim_time: a simulator steps the nodes, and waits for them.",
            ),
            DeclareLaunchArgument(
                "wait_for_clock",
                default_value="600",
                description="Seconds after boot to wait for the host's clock to be set.",
            ),
            DeclareLaunchArgument(
                "discovery",
                default_value="LOCALHOST",
                choices=["LOCALHOST", "SUBNET", "SYSTEM_DEFAULT"],
                description="Who can find the nodes. A robot on another machine needs SUBNET.",
            ),
            DeclareLaunchArgument(
                "rviz", default_value="false", description="Show the home in RViz."
            ),
            OpaqueFunction(function=make_paths_absolute),
            *nodes,
            IncludeLaunchDescription(
                str(Path(__file__).with_name("rviz.launch.py")),
                launch_arguments=[("care_plan", LaunchConfiguration("care_plan"))],
                condition=IfCondition(LaunchConfiguration("rviz")),
            ),
        ]
    )
