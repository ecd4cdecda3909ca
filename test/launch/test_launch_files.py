"""Runs the launch files with the real `ros2 launch`, always on simulated time: nothing is sent."""

import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import parameter_value_to_python
from rclpy.parameter_client import AsyncParameterClient

from assist_nodes.pipeline.routes import NODES
from assist_nodes.resources import CONFIG

# Not `launch`: without ROS's package, that name finds the project's own folder.
pytest.importorskip("launch_ros", reason="launch_ros comes only with a ROS installation")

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


def pids(output, name):
    return re.findall(
        rf"\[{name}_node-\d\]: process started with pid \[(\d+)\]", output.read_text()
    )


def test_the_assistant_needs_a_care_plan(tmp_path):
    with ros2_launch(tmp_path, "assist.launch.py") as (process, output):
        assert process.wait(PATIENCE) != 0
    assert "missing required argument 'care_plan'" in output.read_text()


def test_five_nodes_get_their_paths_as_text_and_a_killed_one_returns(tmp_path, parameters_of):
    shutil.copytree(CONFIG, tmp_path, dirs_exist_ok=True)
    plan = (tmp_path / "care.yaml").rename(tmp_path / "Zoë: #1")
    arguments = [
        f"care_plan:={plan.name}",
        "state_dir:=1e3",
        "namespace:=flat",
        "use_sim_time:=true",
    ]
    with ros2_launch(tmp_path, "assist.launch.py", *arguments) as (_, output):
        for name in NODES:
            found = parameters_of(f"/flat/{name}", "care_plan", "state_dir", "use_sim_time")
            assert found == [str(plan), str(tmp_path / "1e3"), True]

        os.kill(int(pids(output, "planning")[0]), signal.SIGKILL)
        eventually(lambda: len(pids(output, "planning")) == 2)
        assert parameters_of("/flat/planning", "care_plan") == [str(plan)]


def test_the_simulator_gets_its_arguments_with_their_types(tmp_path, parameters_of):
    arguments = ["seed:=7", "days:=2", "speed:=1", "story:=false", "namespace:=flat"]
    with ros2_launch(tmp_path, "sim.launch.py", *arguments):
        found = parameters_of("/flat/simulator", "seed", "days", "speed", "story")
        assert repr(found) == repr([7, 2.0, 1.0, False])
        state_dir, simulated = parameters_of("/flat/sensing", "state_dir", "use_sim_time")
        assert simulated
        assert Path(state_dir).parent == tmp_path / "tmp"
    assert not Path(state_dir).exists()


def test_a_simulation_plays_and_then_everything_stops(tmp_path):
    with ros2_launch(tmp_path, "sim.launch.py", "days:=0.1") as (process, output):
        assert process.wait(2 * PATIENCE) == 0
    text = output.read_text()
    assert "morning pills" in text
    assert len(re.findall("process has finished cleanly", text)) == len(NODES) + 1, text
