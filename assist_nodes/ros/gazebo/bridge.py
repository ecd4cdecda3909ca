"""A small stand-by for ros_gz_bridge, for one-way links of the types in `translate`."""

import json
import subprocess
import threading
from functools import partial
from pathlib import Path
from typing import Any

from rclpy.node import Node

from assist_nodes.careplan.tree import read_tree
from assist_nodes.errors import InputError
from assist_nodes.gazebo import install, relay
from assist_nodes.gazebo.world import MODELS
from assist_nodes.ros.gazebo.translate import TO_GAZEBO, TO_ROS
from assist_nodes.ros.robot.actions import interface

_CARRIED = {"GZ_TO_ROS": set(TO_ROS), "ROS_TO_GZ": set(TO_GAZEBO)}


class BridgeNode(Node):  # type: ignore[misc]
    """Takes `config_file`, as ros_gz_bridge does."""

    def __init__(self, **options: Any) -> None:
        super().__init__("gazebo_bridge", **options)
        path = Path(self.declare_parameter("config_file", str(MODELS / "bridge.yaml")).value)
        self._outward: dict[int, tuple[Any, Any]] = {}
        links: list[tuple[str, str, bool]] = []
        for entry in _entries(path):
            types, number = (entry["ros_type_name"], entry["gz_type_name"]), len(links)
            try:
                kind = interface(types[0])
            except InputError:
                self.get_logger().info(f"{types[0]} is not installed, so it is not bridged")
                continue
            names = [entry.get(f"{side}topic_name") for side in ("ros_", "", "gz_")]
            ros_topic, gz_topic = (next(filter(None, each)) for each in (names, names[::-1]))
            links.append((gz_topic, types[1], types in TO_ROS))
            if types in TO_ROS:
                self._outward[number] = TO_ROS[types], self.create_publisher(kind, ros_topic, 10)
            else:
                self.create_subscription(kind, ros_topic, partial(self._send, number, types), 10)
        self.relay = subprocess.Popen(
            [install.python(), "-P", relay.__file__, json.dumps(links)],
            env=install.environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            bufsize=1,
            start_new_session=True,  # it ends with its input, and needs no Ctrl-C
        )
        self._receiver = threading.Thread(target=self._receive, daemon=True)
        self._receiver.start()

    def destroy_node(self) -> None:
        self.relay.kill()
        self._receiver.join()
        super().destroy_node()

    def _send(self, number: int, types: tuple[str, str], message: Any) -> None:
        print(json.dumps([number, TO_GAZEBO[types](message)]), file=self.relay.stdin)

    def _receive(self) -> None:
        for line in self.relay.stdout or ():
            if not line.endswith("\n"):  # the relay has ended
                return
            number, fields = json.loads(line)
            fill, publisher = self._outward[number]
            fill(fields, message := publisher.msg_type())
            publisher.publish(message)


def _entries(path: Path) -> list[dict[str, str]]:
    try:
        root = read_tree(path)
    except OSError as error:
        raise InputError(f"the bridge's file cannot be read: {error.strerror}", file=path) from None
    if not isinstance(root.value, list):
        raise root.error("the bridge's file must be a list of links")
    for item in root.value:
        entry = {key.value: str(value.value) for key, value in item.entries()}
        known = _CARRIED.get(entry.get("direction", ""), set())
        if (entry.get("ros_type_name"), entry.get("gz_type_name")) not in known:
            raise item.error("this link's types and direction need ros_gz_bridge; install it")
        if not any(str(key).endswith("topic_name") for key in entry):
            raise item.error("this link needs a `topic_name`")
    return list(root.plain())
