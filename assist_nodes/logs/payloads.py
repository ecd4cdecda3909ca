"""What one MQTT payload says, be it Zigbee2MQTT's JSON or a plain word or number."""

from functools import lru_cache
from typing import Any

from pydantic_core import from_json

from assist_nodes.careplan.model import Sensor, SensorType
from assist_nodes.events.inputs import Level
from assist_nodes.logs.notes import quoted
from assist_nodes.logs.reports import PRESS
from assist_nodes.logs.values import decode, is_press, opposite, word_level

LARGEST_PAYLOAD = 16_384
LOW_BATTERY, GOOD_BATTERY = 15, 25  # percent; the gap keeps a wavering cell from flapping
_BOOLEANS = ("true", "false", "1", "0")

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
    if payload.lstrip()[:1] != "{":
        return payload.strip().strip('"')
    try:
        return from_json(payload)
    except ValueError:
        raise ValueError(f"the payload {quoted(payload)} is broken JSON") from None


def fields(sensor: Sensor) -> tuple[str, ...]:
    if sensor.field:
        return (sensor.field,)
    # A plug's `state` is its relay, which is on whether or not the stove is.
    plain = ("value",) if sensor.type is SensorType.POWER else ("state", "value")
    return (*FIELDS[sensor.type], *plain)


class StateReader:
    """Finds one sensor's state in its payloads."""

    def __init__(self, sensor: Sensor) -> None:
        self._sensor, self._fields = sensor, fields(sensor)
        self._has_action = sensor.type is SensorType.SOS and sensor.field in ("", "action")
        # Zigbee2MQTT can give each field a topic of its own.
        attribute = sensor.mqtt.startswith("zigbee2mqtt/") and sensor.mqtt.count("/") > 1
        self._plain_field = sensor.mqtt.rpartition("/")[2] if attribute else ""
        self._decode = lru_cache(maxsize=16)(self._field_level)

    def level(self, content: Any) -> str:
        """A level, PRESS, or "" if the payload does not give the state."""
        if not isinstance(content, dict):
            return self._decode(self._plain_field, content)
        for field in ("action", *self._fields) if self._has_action else self._fields:
            value = content[field] if field in content else _nested(content, field)
            if value is not None and (level := self._decode(field, str(value))):
                return level
        return ""

    def _field_level(self, field: str, text: str) -> str:
        word = text.lower()
        if field == "action" and self._has_action:
            # Any action counts, since a person in trouble does not count clicks.
            return PRESS if word[:1].isalnum() and word not in ("none", "release", "false") else ""
        if not word or is_press(word, self._sensor):
            return word and PRESS
        level = decode(text, self._sensor)
        # Zigbee2MQTT's `contact` is true when the door is closed.
        return opposite(level) if field == "contact" and word in _BOOLEANS else level


def battery_low(percent: Any, flag: object = None) -> bool | None:
    """None if there is no news."""
    if flag is True:
        return True
    try:
        charge = float(percent)
    except (TypeError, ValueError, OverflowError):
        return False if flag is False else None
    return True if charge <= LOW_BATTERY else False if charge >= GOOD_BATTERY else None


def reachable(content: Any) -> bool:
    """What an availability topic or `bridge/state` says."""
    word = content.get("state") if isinstance(content, dict) else content
    if (level := word_level(str(word))) is None:
        raise ValueError(f"{quoted(word)} is neither online nor offline")
    return level in (Level.AVAILABLE, Level.ACTIVE)


def _nested(content: Any, field: str) -> Any:
    for key in field.split("."):
        content = content.get(key) if isinstance(content, dict) else None
    return content
