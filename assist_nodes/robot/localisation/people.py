"""Finds the person among the lidar hits that the map does not explain."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from assist_nodes.robot.geometry import Point, between
from assist_nodes.robot.localisation.frames import Points

SIGHT = 3.5  # metres; further off, a leg may fall between two beams
_STRIDE = 0.35  # hits so near each other are one thing, which joins two legs
_WIDTHS = (0.06, 0.7)  # from one ankle to a long step. A shut door is wider, a chair's leg thinner
_DEPTH = 0.05  # from the surface that the lidar sees to the middle
_SAME = 0.5  # metres between two scans
_CONFIRMED = 3  # scans
_WALKED = 0.5  # metres from where it was first seen
_FORGOTTEN = 1.0  # seconds


@dataclass(frozen=True, slots=True)
class _Track:
    point: Point
    first: Point
    seen: float
    scans: int = 1
    walked: bool = False


class People:
    """A lidar cannot tell still legs from a bag, so the home's sensors have a say."""

    def __init__(self) -> None:
        self._tracks: list[_Track] = []

    def see(self, time: float, eye: Point, strangers: Points) -> None:
        """`strangers` are one scan's unexplained hits, on the map."""
        old = [track for track in self._tracks if time - track.seen <= _FORGOTTEN]
        new = []
        for point in _bodies(eye, strangers):
            last = min(old, key=lambda track: math.dist(track.point, point), default=None)
            if last and math.dist(last.point, point) < _SAME:
                old.remove(last)
                walked = last.walked or math.dist(last.first, point) > _WALKED
                new.append(_Track(point, last.first, time, last.scans + 1, walked))
            else:
                new.append(_Track(point, point, time))
        self._tracks = new + old

    def nearest(self, now: float, eye: Point) -> Point | None:
        """Anything that could be a person: what the robot keeps its distance from."""
        points = (track.point for track in self._recent(now))
        return min(points, key=lambda point: math.dist(eye, point), default=None)

    def person(self, now: float, eye: Point, expected: Callable[[Point], bool]) -> Point | None:
        """Whom to speak to: one who was seen to walk, or else stands where they are expected."""
        tracks = [
            track
            for track in self._recent(now)
            if track.scans >= _CONFIRMED and (track.walked or expected(track.point))
        ]
        best = min(tracks, key=lambda t: (not t.walked, math.dist(eye, t.point)), default=None)
        return best.point if best else None

    def _recent(self, now: float) -> list[_Track]:
        return [track for track in self._tracks if now - track.seen <= _FORGOTTEN]


def _bodies(eye: Point, hits: Points) -> list[Point]:
    hits = hits[np.linalg.norm(hits - eye, axis=1) <= SIGHT]
    if not len(hits):
        return []
    gaps = cdist(hits, hits)
    count, labels = connected_components(gaps < _STRIDE, directed=False)
    bodies = []
    for label in range(count):
        members = labels == label
        if _WIDTHS[0] <= gaps[np.ix_(members, members)].max() <= _WIDTHS[1]:
            x, y = hits[members].mean(axis=0).tolist()
            bodies.append(between(eye, (x, y), 1 + _DEPTH / max(math.dist(eye, (x, y)), _DEPTH)))
    return bodies
