"""RViz on a running assistant. The other launch files include it with `rviz:=true`."""

from pathlib import Path

from ament_index_python import get_packages_with_prefixes
from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, LogInfo, OpaqueFunction
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

VIEW = Path(__file__).parent.parent / "config" / "assist.rviz"


def start(context: LaunchContext) -> list:
    plan = Path(context.launch_configurations["care_plan"]).expanduser().absolute()
    clock = {"use_sim_time": ParameterValue(LaunchConfiguration("use_sim_time"), value_type=bool)}
    common = {
        "namespace": LaunchConfiguration("namespace"),
        "additional_env": {"ROS_AUTOMATIC_DISCOVERY_RANGE": LaunchConfiguration("discovery")},
        "output": "screen",
    }
    parameters = [{**clock, "care_plan": ParameterValue(str(plan), value_type=str)}]
    view = Node(package="elder_assist", executable="view_node", parameters=parameters, **common)
    if "rviz2" not in get_packages_with_prefixes():  # which must not keep the assistant down
        return [view, LogInfo(msg="RViz is not installed: install ros-jazzy-rviz2")]
    window = Node(
        package="rviz2",
        executable="rviz2",
        arguments=["-d", str(VIEW)],
        parameters=[clock],
        **common,
    )
    return [view, window]


def generate_launch_description() -> LaunchDescription:
    return LaunchDescription(
        [
            DeclareLaunchArgument("care_plan", description="Path of the care plan."),
            DeclareLaunchArgument(
                "namespace", default_value="", description="Namespace of the nodes and topics."
            ),
            DeclareLaunchArgument(
                "use_sim_time", default_value="false", description="Take the time from /clock."
            ),
            DeclareLaunchArgument(
                "discovery", default_value="LOCALHOST", description="Who can find the nodes."
            ),
            OpaqueFunction(function=start),
        ]
    )
