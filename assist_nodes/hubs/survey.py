"""Asks a hub which of its devices the assistant could use."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from assist_nodes.careplan.model import HomeAssistant, Mqtt, SensorType
from assist_nodes.hubs import broker, hass
from assist_nodes.hubs.faults import HubError, explained
from assist_nodes.logs.payloads import FIELDS

_LARGEST_LIST = 16_000_000
_READABLE = 1  # the bit of an expose's `access` that says that it is published
_DEVICE_CLASSES = {
    f"{domain}.{word}": kind
    for kind, (domain, words) in {
        SensorType.CONTACT: ("binary_sensor", "door garage_door opening window"),
        SensorType.MOTION: ("binary_sensor", "motion occupancy vibration"),
        SensorType.POWER: ("sensor", "power"),
        SensorType.SMOKE: ("binary_sensor", "smoke"),
        SensorType.GAS: ("binary_sensor", "gas carbon_monoxide"),
        SensorType.LEAK: ("binary_sensor", "moisture"),
    }.items()
    for word in words.split()
}
_SOS_WORDS = ("sos", "emergency", "panic")


@dataclass(frozen=True, slots=True)
class Found:
    name: str
    type: SensorType
    key: str  # "mqtt" or "entity"
    address: str
    room: str = ""


def zigbee_sensors(settings: Mqtt) -> list[Found]:
    """Raises HubError."""
    topic = f"{settings.base_topic}/bridge/devices"
    with explained(settings.password), broker.connect(settings, _LARGEST_LIST) as connection:
        connection.subscribe([topic])
        if not (message := next(connection.receive(), None)):
            raise HubError(f"nothing is on {topic}; is Zigbee2MQTT running, with that base topic?")
        try:
            devices = json.loads(message.payload)
            return [found for one in devices for found in _device(one, settings.base_topic)]
        except (ValueError, TypeError, KeyError, AttributeError):
            raise HubError(f"{topic} does not hold Zigbee2MQTT's list of devices") from None


def _device(device: dict[str, Any], base_topic: str) -> Iterator[Found]:
    if device.get("disabled") or not device.get("definition"):
        return
    exposes = {
        expose["property"]: expose
        for expose in device["definition"].get("exposes", ())
        if "property" in expose and expose.get("access", _READABLE) & _READABLE
    }
    kinds = {kind for kind, fields in FIELDS.items() if exposes.keys() & fields}
    if SensorType.MOTION in kinds:
        kinds.discard(SensorType.OCCUPANCY)  # only a person can tell that it watches a bed
    name = str(device["friendly_name"])
    if {*name} & {*"+#\0"}:  # no message can have such a topic
        return
    action = exposes.get("action", {})
    if action and ({*action.get("values", ())} & {*_SOS_WORDS} or _is_sos(name)):
        kinds.add(SensorType.SOS)
    for kind in sorted(kinds):
        title = name if len(kinds) == 1 else f"{name} {kind}"
        yield Found(title, kind, "mqtt", f"{base_topic}/{name}")


def hass_sensors(settings: HomeAssistant) -> list[Found]:
    """Raises HubError."""
    with explained(settings.token), hass.connect(settings) as connection:
        rooms, found = _rooms(connection), []
        for state in connection.call("get_states"):
            entity, attributes = state["entity_id"], state["attributes"]
            domain, _, short = entity.partition(".")
            kind = _DEVICE_CLASSES.get(f"{domain}.{attributes.get('device_class')}")
            name = str(attributes.get("friendly_name") or short.replace("_", " "))
            if not kind and domain in ("event", "binary_sensor", "input_button") and _is_sos(name):
                kind = None if attributes.get("device_class") == "battery" else SensorType.SOS
            if kind:
                found.append(Found(name, kind, "entity", entity, rooms.get(entity, "")))
        return found


def _rooms(connection: hass.Hass) -> dict[str, str]:
    """An entity is in its own area, or else in its device's."""
    try:
        areas = {a["area_id"]: a["name"] for a in connection.call("config/area_registry/list")}
        devices = {d["id"]: d["area_id"] for d in connection.call("config/device_registry/list")}
    except hass.RefusedError:
        return {}
    return {
        entry["ei"]: areas.get(entry.get("ai") or devices.get(entry.get("di")), "")
        for entry in connection.registry()
    }


def _is_sos(name: str) -> bool:
    return any(word in _SOS_WORDS for word in name.lower().replace("_", " ").split())
