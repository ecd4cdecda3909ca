"""Follows the robot by odometry, and corrects the drift with each scan."""

from collections import deque
from itertools import pairwise

from assist_nodes.events.base import MINUTE
from assist_nodes.robot.geometry import Pose, between
from assist_nodes.robot.localisation.frames import Points, apart, compose, inverse
from assist_nodes.robot.localisation.walls import Walls

SEARCHES = 3  # of the whole map, before a lost pose is reported
_FITS = 0.5  # the share of hits that the map must explain while tracking
_FITS_AT_FIRST = 0.65  # ...and to bear out a guess
_DOUBT_FOR = 2.0  # seconds of scans that do not fit, before the pose is lost
_SEARCH_EVERY = 3.0  # seconds; a minute once the searches are used up
_LEAST_HITS = 20
_MOVED, _SAME = 0.005, 0.5  # as `apart` measures them


class Localiser:
    """`odom` is the pose of the odometry's frame on the map, as AMCL would publish it."""

    def __init__(self, walls: Walls, guess: Pose) -> None:
        self.pose = guess
        self.odom = guess
        self.located = False
        self.failed_searches = 0
        self.jumps = 0  # how often the pose has been found anew
        self._walls = walls
        self._track: deque[tuple[float, Pose]] = deque(maxlen=300)
        self._matched_at: Pose | None = None  # the odometry at the last correction
        self._fitted = self._searched = -float("inf")

    @property
    def time(self) -> float:
        """Of the newest odometry."""
        return self._track[-1][0] if self._track else -float("inf")

    def pose_at(self, time: float) -> Pose:
        return compose(self.odom, self._odometry_at(time))

    def move(self, time: float, odometry: Pose) -> None:
        if not self._track or time < self.time:  # the first, or the base has started again
            self._track.clear()
            self.odom = compose(self.pose, inverse(odometry))
        self._track.append((time, odometry))
        self.pose = compose(self.odom, odometry)

    def suggest(self, pose: Pose, time: float) -> None:
        """Take another's word on where the robot was. The next scans put it to the test."""
        if not self._track:
            self.pose = pose
        elif time >= self._track[0][0]:
            self.located &= apart(pose, self.pose_at(time)) < _SAME
            self._place(pose, self._odometry_at(time))
            self._matched_at = None

    def correct(self, time: float, hits: Points) -> Pose | None:
        """The pose from which the scan was taken, if it fits. `hits` are in the robot's frame."""
        odometry = self._odometry_at(time)
        pose = compose(self.odom, odometry)
        if len(hits) >= _LEAST_HITS:
            # A robot that stands still keeps its pose, free of the lidar's noise.
            if moved := not self._matched_at or apart(odometry, self._matched_at) > _MOVED:
                pose = self._walls.refine(pose, hits)
            if self._walls.fit(pose, hits) >= (_FITS if self.located else _FITS_AT_FIRST):
                return self._accept(time, pose, odometry) if moved else self._keep(time, pose)
        self._matched_at = None
        if time - self._fitted > _DOUBT_FOR:
            self.located = False
            return self._search(time, hits, odometry)
        return None

    def _search(self, time: float, hits: Points, odometry: Pose) -> Pose | None:
        if time - self._searched < (_SEARCH_EVERY if self.failed_searches < SEARCHES else MINUTE):
            return None
        self._searched = time
        if len(hits) >= _LEAST_HITS and (pose := self._walls.search(hits)):
            return self._accept(time, pose, odometry)
        self.failed_searches += 1
        return None

    def _accept(self, time: float, pose: Pose, odometry: Pose) -> Pose:
        settled = apart(pose, compose(self.odom, odometry)) < 2 * _MOVED
        self._matched_at = odometry if settled else None
        self._place(pose, odometry)
        return self._keep(time, pose)

    def _keep(self, time: float, pose: Pose) -> Pose:
        self.jumps += not self.located
        self._fitted, self.located, self.failed_searches = time, True, 0
        return pose

    def _place(self, pose: Pose, odometry: Pose) -> None:
        self.odom = compose(pose, inverse(odometry))
        self.pose = compose(self.odom, self._track[-1][1])

    def _odometry_at(self, time: float) -> Pose:
        if time >= self.time:
            return self._track[-1][1]
        for (end, after), (start, before) in pairwise(reversed(self._track)):
            if start <= time:
                share = (time - start) / (end - start)
                heading = before.heading + share * before.turn_to(after.heading)
                return Pose(*between(before.point, after.point, share), heading)
        return self._track[0][1]
