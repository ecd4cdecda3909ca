"""A round robot with a differential drive."""

from dataclasses import dataclass
from typing import NamedTuple


class Speeds(NamedTuple):
    forward: float = 0.0  # m/s
    turn: float = 0.0  # rad/s, to the left


STILL = Speeds()


@dataclass(frozen=True, slots=True)
class Chassis:
    radius: float  # metres
    limits: Speeds

    def limit(self, speeds: Speeds) -> Speeds:
        return Speeds(
            *(min(max(speed, -most), most) for speed, most in zip(speeds, self.limits, strict=True))
        )


TURTLEBOT4 = Chassis(radius=0.171, limits=Speeds(forward=0.306, turn=1.9))
