"""Shares the work between the two bounds."""

from assist_nodes.solvers.pomdp.arrays import Floats
from assist_nodes.solvers.pomdp.budget import Deadline
from assist_nodes.solvers.pomdp.explorer import Explorer
from assist_nodes.solvers.pomdp.first_bounds import informed_values
from assist_nodes.solvers.pomdp.operators import Operators
from assist_nodes.solvers.pomdp.upper import UpperBound

# Seconds for the upper bound after each second for the lower, which gives the policy.
_WHILE_RISING, _ONCE_STALLED = 0.2, 2.0
_STEPS_A_ROUND = 3  # with no clock to go by


class Tightener:
    def __init__(self, operators: Operators, explorer: Explorer, deadline: Deadline) -> None:
        self._operators, self._explorer, self._deadline = operators, explorer, deadline
        self.upper = float((explorer.mdp @ operators.dynamics.start).max())
        self._bound: UpperBound | None = None
        self._lowers: list[float] = []
        self._credit = 0.0

    def follow(self, lower: float, seconds: float, enough: float) -> Floats | None:
        """Take a turn after a round that took `seconds`, until the bound is down to `enough`.
        Returns beliefs for the next round to back up."""
        deadline = self._deadline
        if deadline.left < seconds / 2:  # setting up and stepping cannot stop just anywhere
            return None
        if self._bound is None:
            informed = informed_values(self._operators, self._explorer.mdp, deadline.share(0.1))
            self._bound = UpperBound(self._operators, informed, self._explorer.lower)
        self._lowers = [*self._lowers[-3:], lower]
        stalled = len(self._lowers) > 3 and lower - self._lowers[0] < (self.upper - lower) / 500
        self._credit += seconds * (_ONCE_STALLED if stalled else _WHILE_RISING)
        hints, steps, timed = None, 0, deadline.end < float("inf")
        while self._credit > 0 if timed else steps < _STEPS_A_ROUND:
            if deadline.passed or self._bound.value <= enough:
                break
            began = deadline.clock()
            hints, steps = self._bound.step(deadline), steps + 1
            self._credit -= deadline.clock() - began
        self.upper = self._bound.value
        return hints
