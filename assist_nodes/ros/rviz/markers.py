"""The board as markers, in one namespace for each thing that RViz can show or hide."""

import textwrap
from collections.abc import Iterator
from typing import Any

from geometry_msgs.msg import Point as Corner
from geometry_msgs.msg import Vector3
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker, MarkerArray

from assist_nodes.careplan.model import Home
from assist_nodes.robot.geometry import Point, Pose
from assist_nodes.ros.robot.messages import MAP, header, to_pose
from assist_nodes.ros.rviz.board import Board

ROBOT_FRAME = "assist_robot"  # its own, so that it never contests a real robot's base_link
Colour = tuple[float, float, float]
INK, GREY, BLUE = (0.1, 0.1, 0.15), (0.6, 0.6, 0.6), (0.1, 0.4, 0.85)
GREEN, AMBER, RED = (0.1, 0.65, 0.25), (0.85, 0.5, 0.0), (0.85, 0.1, 0.1)
_LINE = 0.22  # metres from one line of text to the next
_WIDTH = 44  # characters


def draw(home: Home, board: Board, now: float) -> Any:
    spots = _spots(home)
    markers = [
        *_rooms(home, spots, board),
        *_sensors(home, spots, board),
        *_robot(home),
        *_panel(spots, home, board, now),
    ]
    for number, marker in enumerate(markers, 1):
        marker.id = number
    return MarkerArray(markers=[Marker(header=header(0.0), action=Marker.DELETEALL), *markers])


def _spots(home: Home) -> dict[str, Point]:
    """Rooms with no place on the map stand in a row below it."""
    spots = {}
    for number, (name, room) in enumerate(home.rooms.items()):
        x0, y0, x1, y1 = room.area or (3.0 * number, -2.0) * 2
        spots[name] = room.at or ((x0 + x1) / 2, (y0 + y1) / 2)
    return spots


def _rooms(home: Home, spots: dict[str, Point], board: Board) -> Iterator[Any]:
    for name, (x, y) in spots.items():
        if area := home.rooms[name].area:
            yield _outline("rooms", area, GREY)
        yield _text("rooms", (x, y + 2 * _LINE), name, INK)
        if (belief := board.belief.get(name, 0.0)) >= 0.01:
            size = 1.6 * belief**0.5  # so that the disc's area is the belief
            yield _shape("whereabouts", Marker.CYLINDER, (x, y), (size, size, 0.02), AMBER, 0.35)
            yield _text("whereabouts", (x, y + _LINE), f"{belief:.0%}", AMBER)
    yield from (_outline("keep out", area, RED) for area in home.keep_out)


def _sensors(home: Home, spots: dict[str, Point], board: Board) -> Iterator[Any]:
    """Listed under their room's name, since a plan does not say where each hangs."""
    listed = dict.fromkeys([*spots, ""], 0)
    for name, sensor in home.sensors.items():
        x, y = spots.get(sensor.room, (-3.0, -2.0))
        y, listed[sensor.room] = y - _LINE * listed[sensor.room], listed[sensor.room] + 1
        active, fault = board.active.get(name), board.health.get(name)
        state = {True: "on", False: "off", None: "?"}[active]
        colour = RED if fault else GREEN if active else GREY
        yield _text("sensors", (x, y), f"{name}: {fault or state}", colour)


def _robot(home: Home) -> Iterator[Any]:
    if home.robot:
        yield _shape("robot", Marker.CYLINDER, home.robot.dock[:2], (0.5, 0.5, 0.01), GREEN, 0.4)
        body = _shape("robot", Marker.CYLINDER, (0.0, 0.0), (0.34, 0.34, 0.2), BLUE)
        nose = _shape("robot", Marker.SPHERE, (0.13, 0.0), (0.1, 0.1, 0.3), INK)
        for part in (body, nose):
            part.header.frame_id, part.frame_locked = ROBOT_FRAME, True
            yield part


def _panel(spots: dict[str, Point], home: Home, board: Board, now: float) -> Iterator[Any]:
    corners = [*spots.values(), *(room.area[2:] for room in home.rooms.values() if room.area)]
    x, y = (max((corner[axis] for corner in corners), default=0.0) for axis in (0, 1))
    for group, texts, colour in (
        ("alerts", board.warnings(), RED),
        ("prompt", board.saying(now), BLUE),
        ("activities", board.doing(), INK),
        ("next steps", board.next_steps(), INK),
    ):
        for line in (line for text in texts for line in textwrap.wrap(text, _WIDTH)):
            y -= _LINE
            yield _text(group, (x + 3.0, y), line, colour)
        y -= _LINE


def _outline(group: str, area: tuple[float, float, float, float], colour: Colour) -> Any:
    x0, y0, x1, y1 = area
    marker = _shape(group, Marker.LINE_STRIP, (0.0, 0.0), (0.03, 0.0, 0.0), colour)
    corners = (x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)
    marker.points = [Corner(x=float(x), y=float(y)) for x, y in corners]
    return marker


def _text(group: str, at: Point, text: str, colour: Colour) -> Any:
    """RViz takes the scale's x for the width of a space."""
    marker = _shape(group, Marker.TEXT_VIEW_FACING, at, (0.07, 0.0, 0.18), colour)
    marker.text, marker.pose.position.z = text, 0.5
    return marker


def _shape(
    group: str,
    kind: int,
    at: Point,
    size: tuple[float, float, float],
    colour: Colour,
    opacity: float = 1.0,
) -> Any:
    (x, y, z), (red, green, blue) = size, colour
    return Marker(
        header=header(0.0, MAP),  # time 0 is "the newest transform"
        ns=group,
        type=kind,
        pose=to_pose(Pose(*at, 0.0), 0.02 + z / 2),
        scale=Vector3(x=x, y=y, z=z),
        color=ColorRGBA(r=red, g=green, b=blue, a=opacity),
    )
