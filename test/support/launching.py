"""The real `ros2 launch`, and a way to ask the nodes that it started."""

import os
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest
import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import parameter_value_to_python
from rclpy.parameter_client import AsyncParameterClient

DOMAIN = 100 - os.getpid() % 20
PATIENCE = 120


@contextmanager
def ros2_launch(folder, *arguments):
    """Gives the process, and the file that takes its output."""
    output, temporary = folder / "output.txt", folder / "tmp"
    temporary.mkdir()
    environment = os.environ | {
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "OFF",  # for `discovery` to override
        "ROS_DOMAIN_ID": str(DOMAIN),
        "ROS_LOG_DIR": str(folder / "log"),
        "TMPDIR": str(temporary),
        "PYTHONUNBUFFERED": "1",
    }
    command = ["ros2", "launch", "--noninteractive", "elder_assist", *arguments]
    with output.open("w") as file:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=file, stderr=file)
    try:
        yield process, output
    finally:
        process.send_signal(signal.SIGINT)
        process.wait(PATIENCE)


@pytest.fixture
def parameters_of(monkeypatch):
    monkeypatch.setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST")
    context = rclpy.Context()
    rclpy.init(args=[], context=context, domain_id=DOMAIN)
    node = rclpy.create_node("launch_test", context=context)
    executor = SingleThreadedExecutor(context=context)
    executor.add_node(node)

    def ask(node_name, *names):
        client = AsyncParameterClient(node, node_name)

        def answer():
            future = client.get_parameters(list(names))
            executor.spin_until_future_complete(future, 1)
            return future.result() and future.result().values

        return [parameter_value_to_python(value) for value in eventually(answer)]

    yield ask
    node.destroy_node()
    context.shutdown()


def eventually(ask):
    deadline = time.monotonic() + PATIENCE
    while not (answer := ask()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return answer
