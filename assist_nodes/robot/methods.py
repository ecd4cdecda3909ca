"""The searches that the built-in navigator can use. docs/navigation.md compares them."""

from dataclasses import dataclass
from enum import StrEnum


class Routing(StrEnum):
    A_STAR = "a-star"
    DXES = "dxes"
    LSS_LRTA = "lss-lrta"
    NANCY = "nancy"
    DATA_DRIVEN_NANCY = "data-driven-nancy"


class Reaching(StrEnum):
    XES = "xes"
    A_STAR = "a-star"


class Docking(StrEnum):
    STRAIGHT = "straight"  # drive at the dock and turn on the spot
    BEAST = "beast"
    RRT = "rrt"
    STRAIGHT_OR_BEAST = "straight-or-beast"  # BEAST where no straight line is clear


@dataclass(frozen=True, slots=True)
class Methods:
    """The defaults are the winners of `make bench B=navigation`."""

    routing: Routing = Routing.A_STAR
    reaching: Reaching = Reaching.XES
    docking: Docking = Docking.STRAIGHT_OR_BEAST
    factor: float = 1.05  # by which a route from DXES may exceed the best
    # The hard limits on one decision:
    expansions: int = 500  # for A* and DXES, which go on at the next decision
    lookahead: int = 200  # expansions, for the real-time searches
    attempts: int = 30  # motions, for BEAST and RRT, which go on at the next decision

    def __post_init__(self) -> None:
        if min(self.factor, self.expansions, self.lookahead, self.attempts) < 1:
            raise ValueError("the factor and each limit must be at least 1")
