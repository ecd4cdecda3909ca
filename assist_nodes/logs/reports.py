"""What a row or a message says by itself, before its place in time is known."""

from typing import NamedTuple

from assist_nodes.events.inputs import Level

# Kinds of report.
STATE = "state"
HISTORY = "history"  # a state, and a snapshot if it is its sensor's first
MESSAGE = "message"  # from a device over MQTT, which may be a cached repeat
DEVICE = "device"  # an availability topic
BRIDGE = "bridge"  # the availability of the bridge that the device is behind
ACK = "@ack"
TAKEN = "@taken"

PRESS = "press"  # in place of a level: active and at once inactive again
_LEVELS = {level.value: (level,) for level in Level} | {PRESS: (Level.ACTIVE, Level.INACTIVE)}


def levels(level: str, *, snapshot: bool) -> tuple[Level, ...]:
    """The readings that a report's level stands for. A remembered press is long over."""
    return (Level.INACTIVE,) if snapshot and level == PRESS else _LEVELS.get(level, ())


class Report(NamedTuple):
    kind: str
    name: str  # the sensor or the rule, as the plan spells it
    level: str = ""
    retained: bool = False
    battery_low: bool | None = None
    bundled: bool = False  # the payload has other fields, and may have been sent for their sake
    digest: int = 0  # of the payload
