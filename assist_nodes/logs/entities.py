"""What the state of a Home Assistant entity means, in an export or live."""

from datetime import UTC

from assist_nodes.careplan.model import Sensor, SensorType
from assist_nodes.events.inputs import Level
from assist_nodes.logs.reports import PRESS
from assist_nodes.logs.times import parse_time
from assist_nodes.logs.values import decode, is_press

_AT_ONCE = 5.0


def keeps_last_press(sensor: Sensor) -> bool:
    """The state of these entities is the time of their last press."""
    domain = sensor.entity.partition(".")[0]
    return sensor.type is SensorType.SOS and domain in ("event", "button", "input_button")


def entity_level(state: str, changed: float, sensor: Sensor) -> str:
    """A level or PRESS for a state that began at `changed`. Raises ValueError for nonsense."""
    if keeps_last_press(sensor) and state != "unavailable":
        # An old time comes back after every restart, and is no press.
        fresh = state != "unknown" and abs(parse_time(state, UTC) - changed) < _AT_ONCE
        return PRESS if fresh else Level.INACTIVE.value
    if sensor.type is SensorType.SOS and state in ("", "None"):
        return Level.INACTIVE.value
    return PRESS if is_press(state, sensor) else decode(state, sensor).value
