"""What one MQTT payload says, be it Zigbee2MQTT's JSON or a plain word or number."""

from typing import Any

from pydantic_core import from_json

from assist_nodes.careplan.model import Sensor, SensorType
from assist_nodes.events.inputs import Level
from assist_nodes.logs.notes import quoted
from assist_nodes.logs.values import decode, is_press, opposite, word_level

LARGEST_PAYLOAD = 16_384
LOW_BATTERY, GOOD_BATTERY = 15, 25  # percent; the gap keeps a wavering cell from flapping

# The fields in which Zigbee2MQTT gives each type's state, best first.
FIELDS = {
    SensorType.CONTACT: ("contact",),
    SensorType.MOTION: ("occupancy", "presence", "motion", "vibration"),
    SensorType.OCCUPANCY: ("occupancy", "presence"),
    SensorType.POWER: ("power",),
    SensorType.SMOKE: ("smoke",),
    SensorType.GAS: ("gas", "carbon_monoxide"),
    SensorType.LEAK: ("water_leak",),
    SensorType.SOS: ("sos",),
}


def load(payload: str) -> Any:
    """A JSON object as a dict, and anything else as its text."""
    if len(payload) > LARGEST_PAYLOAD:
        raise ValueError(f"the payload is longer than {LARGEST_PAYLOAD:,} characters")
    if not payload.lstrip().startswith("{"):
        return payload.strip().strip('"')
    try:
        return from_json(payload)
    except ValueError:
        raise ValueError(f"the payload {quoted(payload)} is broken JSON") from None


def state(content: Any, sensor: Sensor) -> Level | None:
    """None if the payload does not give the state."""
    if not isinstance(content, dict):
        attribute = sensor.mqtt.startswith("zigbee2mqtt/") and sensor.mqtt.count("/") > 1
        return _field_level(sensor.mqtt.rpartition("/")[2] if attribute else "", content, sensor)
    for field in fields(sensor):
        if (value := _look_up(content, field)) not in (None, ""):
            return _field_level(field, value, sensor)
    return None


def fields(sensor: Sensor) -> tuple[str, ...]:
    if sensor.field:
        return (sensor.field,)
    # A plug's `state` is its relay, which is on whether or not the stove is.
    plain = ("value",) if sensor.type is SensorType.POWER else ("state", "value")
    return (*FIELDS[sensor.type], *plain)


def pressed(content: Any, sensor: Sensor) -> bool:
    """Any action of an SOS button counts, since a person in trouble does not count clicks."""
    if sensor.type is not SensorType.SOS or not isinstance(content, dict):
        return is_press(content, sensor)
    if sensor.field not in ("", "action"):
        return is_press(_look_up(content, sensor.field), sensor)
    action = content.get("action")
    return isinstance(action, str) and action.lower() not in ("", "none", "release")


def battery_low(percent: object, flag: object = None) -> bool | None:
    """None if there is no news."""
    if flag is True:
        return True
    try:
        charge = float(str(percent))
    except ValueError:
        return False if flag is False else None
    return True if charge <= LOW_BATTERY else False if charge >= GOOD_BATTERY else None


def reachable(content: Any) -> bool:
    """What an availability topic or `bridge/state` says."""
    word = content.get("state") if isinstance(content, dict) else content
    if (level := word_level(str(word))) is None:
        raise ValueError(f"{quoted(word)} is neither online nor offline")
    return level in (Level.AVAILABLE, Level.ACTIVE)


def _look_up(content: Any, field: str) -> Any:
    if field in content:
        return content[field]
    for key in field.split("."):
        content = content.get(key) if isinstance(content, dict) else None
    return content


def _field_level(field: str, value: object, sensor: Sensor) -> Level:
    level = decode(value, sensor)
    touching = field == "contact" and str(value).lower() in ("true", "false", "1", "0")
    return opposite(level) if touching else level  # Zigbee2MQTT's contact is true when closed
