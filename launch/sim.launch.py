"""The assistant in a simulated home. Everything stops when the simulation ends."""

import atexit
import shutil
import tempfile
from pathlib import Path

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, IncludeLaunchDescription, OpaqueFunction, Shutdown
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

HERE = Path(__file__).parent

# name: (type, default, description)
ARGUMENTS = {
    "care_plan": (str, str(HERE.parent / "config" / "care.yaml"), "Path of the care plan."),
    "state_dir": (str, "", "Folder of the journal. Empty means a temporary one, deleted at exit."),
    "seed": (int, "0", "Seed of the resident and the sensors' noise."),
    "days": (float, "1", "Simulated days to run for."),
    "speed": (float, "0", "Simulated seconds per real second. 0 is as fast as the stages go."),
    "story": (bool, "true", "Play the scripted demo day, not a random one."),
}


def provide_state_dir(context: LaunchContext) -> None:
    if not context.launch_configurations["state_dir"]:
        folder = context.launch_configurations["state_dir"] = tempfile.mkdtemp(prefix="assist-sim-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)


def generate_launch_description() -> LaunchDescription:
    declarations = [
        DeclareLaunchArgument(name, default_value=default, description=description)
        for name, (_, default, description) in ARGUMENTS.items()
    ]
    parameters = {
        name: ParameterValue(LaunchConfiguration(name), value_type=kind)
        for name, (kind, _, _) in ARGUMENTS.items()
    }
    # This also declares `namespace` and `discovery`, and makes the paths absolute.
    assistant = IncludeLaunchDescription(
        str(HERE / "assist.launch.py"),
        launch_arguments=[
            ("care_plan", LaunchConfiguration("care_plan")),
            ("use_sim_time", "true"),
            ("lockstep", "true"),
        ],
    )
    simulator = Node(
        package="elder_assist",
        executable="simulator_node",
        name="simulator",
        namespace=LaunchConfiguration("namespace"),
        parameters=[{**parameters, "use_sim_time": True}],
        additional_env={
            "ROS_AUTOMATIC_DISCOVERY_RANGE": LaunchConfiguration("discovery"),
            "PYTHONUNBUFFERED": "1",  # its output is a live timeline
        },
        output="screen",
        output_format="{line}",
        on_exit=Shutdown(reason="the simulation has ended"),
    )
    return LaunchDescription(
        [*declarations, OpaqueFunction(function=provide_state_dir), assistant, simulator]
    )
