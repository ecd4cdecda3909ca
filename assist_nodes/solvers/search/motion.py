"""Kinodynamic planning: what it asks of a vehicle, and RRT as the baseline."""

from collections.abc import Sequence
from random import Random
from typing import Generic, Protocol, TypeVar

import numpy as np
from scipy.spatial import KDTree

from assist_nodes.solvers.search.problem import Search

Place = tuple[float, float]
Moment = TypeVar("Moment")  # a vehicle's whole state, speeds included

_GOAL_BIAS = 0.05
_UNINDEXED = 500  # the most places that are searched one by one


class Vehicle(Protocol[Moment]):
    @property
    def goal(self) -> Place: ...

    def is_goal(self, moment: Moment) -> bool: ...

    def place(self, moment: Moment) -> Place: ...

    def sample(self, rng: Random) -> Place:
        """A free place. Any may be drawn."""

    def is_free(self, start: Place, end: Place) -> bool:
        """Whether the straight line is free, whatever the dynamics."""

    def steer(self, moment: Moment, target: Place, rng: Random) -> Sequence[Moment]:
        """A short motion towards the target that hits nothing, as the moments to keep of it."""


class Motions(Generic[Moment]):
    """A tree of moments, each known by its number."""

    def __init__(self, vehicle: Vehicle[Moment], start: Moment) -> None:
        self.moments = [start]
        self.solution = [start] if vehicle.is_goal(start) else None
        self._vehicle = vehicle
        self._parents = [0]

    def grow(self, parent: int, target: Place, rng: Random) -> list[Place]:
        """Steer from a moment, and return the places of those that this adds."""
        motion = self._vehicle.steer(self.moments[parent], target, rng)
        for moment in motion:
            self._parents.append(parent)
            parent = len(self.moments)
            self.moments.append(moment)
            if self.solution is None and self._vehicle.is_goal(moment):
                self.solution = self._leading_to(parent)
        return [self._vehicle.place(moment) for moment in motion]

    def _leading_to(self, last: int) -> list[Moment]:
        numbers = [last]
        while numbers[-1]:
            numbers.append(self._parents[numbers[-1]])
        return [self.moments[number] for number in reversed(numbers)]


def rrt(vehicle: Vehicle[Moment], start: Moment, rng: Random) -> Search[list[Moment]]:
    """LaValle and Kuffner (2001), with a bias to the goal. It never gives up by itself."""
    motions, places = Motions(vehicle, start), np.array([vehicle.place(start)])
    index = KDTree(places)
    while motions.solution is None:
        yield
        target = vehicle.goal if rng.random() < _GOAL_BIAS else vehicle.sample(rng)
        candidates = np.r_[index.query(target)[1], index.n : len(places)]
        nearest = candidates[np.hypot(*(places[candidates] - target).T).argmin()]
        if added := motions.grow(int(nearest), target, rng):
            places = np.vstack((places, added))
        if len(places) - index.n > _UNINDEXED:
            index = KDTree(places)
    return motions.solution
