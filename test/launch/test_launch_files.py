"""Runs the launch files with the real `ros2 launch`, always on simulated time: nothing is sent."""

import os
import re
import shutil
import signal
from pathlib import Path

import pytest

from assist_nodes.pipeline.routes import NODES
from assist_nodes.resources import CONFIG
from test.support.launching import PATIENCE, eventually, parameters_of, ros2_launch  # noqa: F401

# ruff: noqa: F811

# Not `launch`: without ROS's package, that name finds the project's own folder.
pytest.importorskip("launch_ros", reason="launch_ros comes only with a ROS installation")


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
