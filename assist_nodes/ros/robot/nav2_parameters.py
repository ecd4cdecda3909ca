"""A robot's own Nav2 parameters, with what the assistant needs laid over them."""

from copy import deepcopy
from typing import Any

from assist_nodes.events.base import DAY
from assist_nodes.robot.profiles import Profile

FILTER_INFO = "costmap_filter_info"
_VELOCITY_NODES = (
    "controller_server",
    "behavior_server",
    "velocity_smoother",
    "collision_monitor",
    "docking_server",
)


def adapt(parameters: dict[str, Any], profile: Profile, namespace: str) -> dict[str, Any]:
    adapted = deepcopy(parameters)

    def of(*names: str) -> dict[str, Any]:
        section = adapted
        for name in (*names, "ros__parameters"):
            section = section.setdefault(name, {})
        return section

    for node in _VELOCITY_NODES:
        of(node)["enable_stamped_cmd_vel"] = profile.stamped_velocity
    limits = [profile.speed, 0.0, profile.turn_speed]
    of("velocity_smoother").update(max_velocity=limits, min_velocity=[-each for each in limits])
    # A costmap lives in a namespace of its own, so a relative name would miss.
    topic = "/".join(["", *filter(None, namespace.split("/")), FILTER_INFO])
    for name in ("global_costmap", "local_costmap"):
        costmap = of(name, name)
        costmap["filters"] = [*costmap.get("filters", []), "assist_keep_out"]
        costmap["assist_keep_out"] = {
            "plugin": "nav2_costmap_2d::KeepoutFilter",
            "filter_info_topic": topic,
        }
        # A docked robot's lidar is off, and Nav2 would give up starting after a minute.
        costmap["initial_transform_timeout"] = 365 * DAY
    if frame := profile.nav2.base_frame:
        for node in ("amcl", "collision_monitor"):
            of(node)["base_frame_id"] = frame
    return adapted
