"""The generated world, checked without Gazebo."""

from xml.etree import ElementTree

import numpy as np
import pytest
import yaml
from scipy.ndimage import binary_dilation

from assist_nodes.errors import InputError
from assist_nodes.gazebo import install
from assist_nodes.gazebo.walls import as_mesh, boxes
from assist_nodes.gazebo.world import MODELS, write_world
from assist_nodes.resources import CONFIG
from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.grid import FREE, OCCUPIED, UNKNOWN, Grid
from assist_nodes.robot.map_file import read_map

FLAT = read_map(CONFIG / "maps" / "flat.yaml")


def scribble(seed):
    cells = np.random.default_rng(seed).choice([FREE, FREE, OCCUPIED, UNKNOWN], (17, 23))
    return Grid(cells.astype(np.int8), 0.1, Pose(1.0, -2.0, 0.5))


@pytest.mark.parametrize("grid", [FLAT, *map(scribble, range(5))])
def test_boxes_fence_in_the_free_space_and_never_overlap_it_or_each_other(grid):
    free = np.pad(grid.free, 5)
    cover = np.zeros(free.shape, int)
    for box in boxes(grid):
        x0, y0, x1, y1 = (round(edge / grid.resolution) + 5 for edge in box)
        cover[y0:y1, x0:x1] += 1
    assert cover.max() == 1
    assert not cover[free].any()
    assert cover[binary_dilation(free, np.ones((3, 3))) & ~free].all()


def test_each_face_of_the_mesh_is_wound_to_face_its_normal():
    lines = [line.split() for line in as_mesh(boxes(scribble(0))).splitlines()]
    points, normals = (
        np.array([[0, 0, 0], *(line[1:] for line in lines if line[0] == kind)], float)
        for kind in ("v", "vn")
    )
    faces = [[corner.split("//") for corner in line[1:]] for line in lines if line[0] == "f"]
    assert faces
    for face in faces:
        a, b, c, _ = points[[int(point) for point, _ in face]]
        assert np.cross(b - a, c - b) @ normals[int(face[0][1])] > 0


def test_the_world_needs_no_download_and_has_every_bridged_topic(tmp_path):
    (folder := tmp_path / "a <b> & c").mkdir()
    world = ElementTree.parse(write_world(folder, FLAT, Pose(0.5, 5.1, 0.0)))
    assert [uri.text for uri in world.iter("uri")] == [str(folder / "walls.obj")]
    assert not list(world.iter("include"))
    topics = {each.text for each in world.iter() if each.tag.endswith("topic")} | {"/clock"}
    links = yaml.safe_load((MODELS / "bridge.yaml").read_text())
    assert {link["gz_topic_name"] for link in links} == topics


def test_gazebo_stays_on_loopback_and_its_absence_is_explained(monkeypatch, tmp_path):
    monkeypatch.delenv("GZ_IP", raising=False)
    monkeypatch.setenv("ASSIST_GAZEBO", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert install.environment()["GZ_IP"] == "127.0.0.1"
    with pytest.raises(InputError, match="make gazebo"):
        install.program()
