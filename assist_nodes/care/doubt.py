"""Whether a dose may have been taken unseen. A dose in doubt is never prompted."""

from assist_nodes.care.situation import LONG_GAP, SensorFacts
from assist_nodes.events.base import HOUR, MINUTE, NEVER

LEAD = 2 * HOUR  # so long before its window, a dose may already have been taken


def gap_becomes_long(box: SensorFacts, window_start: float) -> float:
    """When the gap in watching that is now open will put the dose in doubt."""
    if box.unwatched_since is None:
        return NEVER
    return max(box.unwatched_since, window_start - LEAD) + MINUTE


def went_unwatched(box: SensorFacts, window_start: float, now: float) -> bool:
    ended = box.long_gap_ended
    earlier = ended is not None and ended - (window_start - LEAD) >= LONG_GAP
    return earlier or gap_becomes_long(box, window_start) <= now
