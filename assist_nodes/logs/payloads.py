"""What one MQTT payload says, be it Zigbee2MQTT's JSON or a plain word or number."""

import json
from collections.abc import Mapping
from typing import Any

from assist_nodes.careplan.model import Sensor
from assist_nodes.events.inputs import Level
from assist_nodes.logs.notes import quoted
from assist_nodes.logs.values import decode, opposite, word_level

LARGEST_PAYLOAD = 16_384
LOW_BATTERY, GOOD_BATTERY = 15, 25  # percent; the gap keeps a wavering cell from flapping

# The fields in which Zigbee2MQTT gives each type's state, best first.
FIELDS = {
    "contact": ("contact",),
    "motion": ("occupancy", "presence", "motion", "vibration"),
    "occupancy": ("occupancy", "presence"),
    "power": ("power",),
    "smoke": ("smoke",),
    "gas": ("gas", "carbon_monoxide"),
    "leak": ("water_leak",),
    "sos": ("sos",),
}


def load(payload: str) -> Any:
    """A JSON object as a dict, and anything else as its text."""
    if len(payload) > LARGEST_PAYLOAD:
        raise ValueError(f"the payload is longer than {LARGEST_PAYLOAD:,} characters")
    if not payload.lstrip().startswith("{"):
        return payload.strip().strip('"')
    try:
        return json.loads(payload)
    except (ValueError, RecursionError):
        raise ValueError(f"the payload {quoted(payload)} is broken JSON") from None


def state(content: Any, sensor: Sensor) -> Level | None:
    """None if the payload does not give the state."""
    if not isinstance(content, dict):
        attribute = sensor.mqtt.startswith("zigbee2mqtt/") and sensor.mqtt.count("/") > 1
        return _field_level(sensor.mqtt.rpartition("/")[2] if attribute else "", content, sensor)
    for field in fields(sensor):
        if (value := _look_up(content, field)) is not None:
            return _field_level(field, value, sensor)
    return None


def fields(sensor: Sensor) -> tuple[str, ...]:
    if getattr(sensor, "field", ""):
        return (sensor.field,)
    # A plug's `state` is its relay, which is on whether or not the stove is.
    return (*FIELDS[sensor.type], *(("value",) if sensor.type == "power" else ("state", "value")))


def pressed(content: Any, sensor: Sensor) -> bool:
    """Whether this is a button's one-off event."""
    if sensor.type != "sos":
        return False
    if isinstance(content, dict):
        field = getattr(sensor, "field", "") or "action"
        content = _look_up(content, field)
    return isinstance(content, str) and is_press(content)


def is_press(action: str) -> bool:
    """Any way of pressing counts, since a person in trouble does not count clicks."""
    word = action.strip().lower()
    return word not in ("", "none") and "release" not in word and word_level(word) is None


def battery_low(content: Mapping[str, Any]) -> bool | None:
    flag, percent = content.get("battery_low"), content.get("battery")
    if flag is True:
        return True
    if isinstance(percent, int | float) and not isinstance(percent, bool):
        return True if percent <= LOW_BATTERY else False if percent >= GOOD_BATTERY else None
    return False if flag is False else None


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
