"""Writes the SDF world of a home, from its map and the models in `config/gazebo`."""

import math
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from assist_nodes.gazebo.walls import HEIGHT, as_mesh, boxes
from assist_nodes.resources import CONFIG
from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.grid import Grid

MODELS = CONFIG / "gazebo"
_PITCH = 1.0  # of the camera, in radians down


def write_world(
    folder: Path, grid: Grid, dock: Pose, *, speed: float = 1.0, pictures: Path | None = None
) -> Path:
    """The resident starts under the floor, which is also where they are while out."""
    sdf = ElementTree.parse(MODELS / "world.sdf")
    world, walls = _one(sdf.getroot(), "world"), boxes(grid)
    world.extend(
        _one(ElementTree.parse(MODELS / name).getroot(), "model")
        for name in ("robot.sdf", "resident.sdf")
    )
    models = {model.get("name"): model for model in world.iter("model")}
    _one(world, "physics/real_time_factor").text = str(speed)
    (mesh := folder.absolute() / "walls.obj").write_text(as_mesh(walls))
    _one(models["walls"], ".//uri").text = str(mesh)
    for number, (x0, y0, x1, y1) in enumerate(walls):
        box = SubElement(_one(models["walls"], "link"), "collision", name=f"box{number}")
        _place(box, Pose((x0 + x1) / 2, (y0 + y1) / 2, 0.0), HEIGHT / 2)
        size = SubElement(SubElement(SubElement(box, "geometry"), "box"), "size")
        size.text = f"{x1 - x0:.4f} {y1 - y0:.4f} {HEIGHT}"
    _place(models["walls"], grid.origin)
    _place(models["dock"], dock)
    _place(models["robot"], dock)
    _place(models["resident"], dock, -3.0)
    if pictures:
        _one(models["camera"], ".//path").text = str(pictures.absolute())
        _aim(models["camera"], grid)
    else:
        world.remove(models["camera"])
    sdf.write(path := folder / "world.sdf", encoding="utf-8", xml_declaration=True)
    return path


def _aim(camera: Element, grid: Grid) -> None:
    floor = grid.centres(*np.nonzero(grid.free))
    (x, y), away = (floor.min(axis=0) + floor.max(axis=0)) / 2, 1.45 * np.ptp(floor, axis=0).max()
    eye = Pose(x, y - 0.04 * away - away * math.cos(_PITCH), math.pi / 2)
    _place(camera, eye, away * math.sin(_PITCH), _PITCH)


def _place(thing: Element, pose: Pose, height: float = 0.0, pitch: float = 0.0) -> None:
    SubElement(thing, "pose").text = f"{pose.x:.4f} {pose.y:.4f} {height} 0 {pitch} {pose.heading}"


def _one(parent: Element, path: str) -> Element:
    (element,) = parent.findall(path)
    return element
