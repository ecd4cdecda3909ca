"""How much charge an errand must leave."""

from assist_nodes.events.base import HOUR

RUNS_FOR = 2 * HOUR  # of driving on a full charge: a low guess, for an old battery
RESERVE = 0.12  # left on reaching the dock
TO_SET_OUT = 0.05  # more, so that an errand is not taken on only to be broken off
_DETOURS = 2.0


def covers(battery: float | None, seconds: float, *, spare: float = 0.0) -> bool:
    """Whether the charge lasts for such a drive. A navigator that cannot tell is trusted."""
    return battery is None or battery >= RESERVE + spare + _DETOURS * seconds / RUNS_FOR
