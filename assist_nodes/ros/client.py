"""One call to a running assistant, from a command."""

from typing import Any

import elder_assist.srv
import rclpy

from assist_nodes.errors import InputError
from assist_nodes.ros.main import ros

_WAIT = 10.0


def call(namespace: str, kind: str, name: str, **request: str) -> Any:
    with ros([]):
        node, service = (
            rclpy.create_node("assist", namespace=namespace),
            getattr(elder_assist.srv, kind),
        )
        client = node.create_client(service, name)
        if client.wait_for_service(_WAIT):
            answer = client.call_async(service.Request(**request))
            rclpy.spin_until_future_complete(node, answer, timeout_sec=_WAIT)
            if answer.done():
                return answer.result()
    raise InputError("no running assistant answered; check --namespace and ROS_DOMAIN_ID")
