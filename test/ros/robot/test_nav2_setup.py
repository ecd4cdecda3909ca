from pathlib import Path

import pytest
import yaml

from assist_nodes.errors import InputError
from assist_nodes.resources import CONFIG
from assist_nodes.ros.robot.nav2_setup import prepare

OWN = {
    "amcl": {"ros__parameters": {"max_beams": 60}},
    "local_costmap": {"local_costmap": {"ros__parameters": {"filters": ["speed"], "width": 3}}},
}


@pytest.fixture
def installed(tmp_path, monkeypatch):
    monkeypatch.setenv("AMENT_PREFIX_PATH", f"/nowhere:{tmp_path}")
    share = tmp_path / "share" / "turtlebot4_navigation"
    for name in ("config/nav2.yaml", "launch/localization.launch.py", "launch/nav2.launch.py"):
        (share / name).parent.mkdir(parents=True, exist_ok=True)
        (share / name).write_text(yaml.dump(OWN))


@pytest.mark.parametrize("namespace", ["", "flat/one"])
def test_the_robots_own_parameters_gain_keep_out_and_its_limits(installed, tmp_path, namespace):
    setup = prepare(CONFIG / "care.yaml", "turtlebot4", namespace, tmp_path)
    assert Path(setup["map"]) == CONFIG / "maps" / "flat.yaml"
    assert [Path(file).name for file in setup["launch"]] == [
        "localization.launch.py",
        "nav2.launch.py",
    ]
    text = Path(setup["params_file"]).read_text()
    assert not any(isinstance(token, yaml.AliasToken) for token in yaml.scan(text))  # rcl refuses
    written = yaml.safe_load(text)
    assert written["amcl"] == OWN["amcl"]
    local, whole = (written[n][n]["ros__parameters"] for n in ("local_costmap", "global_costmap"))
    assert (local["filters"], local["width"]) == (["speed", "assist_keep_out"], 3)
    topic = whole["assist_keep_out"]["filter_info_topic"]
    assert topic == str(Path("/", namespace, "costmap_filter_info"))
    smoother = written["velocity_smoother"]["ros__parameters"]
    assert repr(smoother["max_velocity"]) == "[0.26, 0.0, 1.0]"
    assert smoother["enable_stamped_cmd_vel"] is True


def test_a_missing_package_is_named(installed, tmp_path):
    with pytest.raises(InputError, match="ros-jazzy-turtlebot3-navigation2"):
        prepare(CONFIG / "care.yaml", "turtlebot3", "", tmp_path)
