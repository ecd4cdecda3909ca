"""One link of the bare rclpy chain that `pipeline` compares with: it passes a message on."""

import sys

import rclpy
from std_msgs.msg import String

from assist_nodes.ros.topics import EVENTS


def relay() -> None:
    namespace, place = sys.argv[1], int(sys.argv[2])
    rclpy.init(args=[])
    node = rclpy.create_node(f"link{place}", namespace=namespace)
    onward = node.create_publisher(String, f"chain{place + 1}", EVENTS)
    node.create_subscription(String, f"chain{place}", onward.publish, EVENTS)
    rclpy.spin(node)
