"""The speech node, on the robot or wherever the microphone and loudspeaker are."""

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, SetEnvironmentVariable
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

# name: (default, description)
PARAMETERS = {
    "care_plan": (None, "Path of the care plan. The node needs none of its secrets."),
    "voice": ("en-us", "An espeak-ng voice, or the path of a Piper .onnx file."),
    "model": ("", "A PocketSphinx model's folder, for another language."),
    "dictionary": ("", "That model's pronouncing dictionary."),
}


def generate_launch_description() -> LaunchDescription:
    speech = Node(
        package="elder_assist",
        executable="speech_node",
        name="speech",
        namespace=LaunchConfiguration("namespace"),
        parameters=[
            {n: ParameterValue(LaunchConfiguration(n), value_type=str) for n in PARAMETERS}
        ],
        output="screen",
        respawn=True,
        respawn_delay=5.0,
    )
    return LaunchDescription(
        [
            *(
                DeclareLaunchArgument(name, default_value=default, description=text)
                for name, (default, text) in PARAMETERS.items()
            ),
            DeclareLaunchArgument(
                "namespace", default_value="", description="That of the base station."
            ),
            DeclareLaunchArgument(
                "discovery",
                default_value="LOCALHOST",
                choices=["LOCALHOST", "SUBNET", "SYSTEM_DEFAULT"],
                description="Who can find the node. A base station elsewhere needs SUBNET.",
            ),
            SetEnvironmentVariable(
                "ROS_AUTOMATIC_DISCOVERY_RANGE", LaunchConfiguration("discovery")
            ),
            speech,
        ]
    )
