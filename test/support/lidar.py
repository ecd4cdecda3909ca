"""A lidar for tests: rays marched over a map, with round things standing on it."""

import math

import numpy as np

from assist_nodes.robot.localisation.frames import inverse, placed

ANGLES = np.linspace(-math.pi, math.pi, 360, endpoint=False)
_ALONG = np.arange(0.01, 10, 0.02)


def legs(point):
    """Discs as x, y and radius."""
    x, y = point
    return [(x - 0.06, y - 0.06, 0.06), (x + 0.06, y + 0.06, 0.06)]


def ranges(grid, pose, discs=(), rng=None):
    rays = np.column_stack((np.cos(ANGLES + pose.heading), np.sin(ANGLES + pose.heading)))
    eye = placed(inverse(grid.origin), np.array([pose.point]))[0]
    turned = ANGLES + pose.heading - grid.origin.heading
    rows, columns = (
        ((start + np.outer(wave(turned), _ALONG)) / grid.resolution).astype(int).clip(0, size - 1)
        for start, wave, size in zip(eye[::-1], (np.sin, np.cos), grid.free.shape, strict=True)
    )
    solid = ~grid.free[rows, columns]
    found = np.where(solid.any(axis=1), _ALONG[solid.argmax(axis=1)] - 0.01, np.inf)
    for x, y, radius in discs:
        offset = np.subtract((x, y), pose.point)
        along = rays @ offset
        inside = radius**2 - (offset @ offset - along**2)
        hit = (inside > 0) & (along > 0)
        found[hit] = np.minimum(found[hit], along[hit] - np.sqrt(inside[hit]))
    return found + (rng.normal(0, 0.01, len(found)) if rng else 0)


def hits(grid, pose, discs=(), rng=None):
    """In the lidar's frame."""
    found = ranges(grid, pose, discs, rng)
    seen = np.isfinite(found)
    return np.column_stack((np.cos(ANGLES), np.sin(ANGLES)))[seen] * found[seen, None]
