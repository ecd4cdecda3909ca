"""Turns the messages of Home Assistant's `subscribe_entities` into readings."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from assist_nodes.careplan.model import Sensor, SensorType
from assist_nodes.events.base import MINUTE, Event
from assist_nodes.events.inputs import BatteryReport, Level, Reading
from assist_nodes.hubs.cache_guard import Origin
from assist_nodes.logs.entities import entity_level, keeps_last_press
from assist_nodes.logs.payloads import battery_low
from assist_nodes.logs.reports import PRESS, levels

_STARTING_UP = MINUTE  # Zigbee2MQTT sends its cache 30 s after Home Assistant has started
_ATTRIBUTES = ("unit_of_measurement", "device_class", "battery_level", "battery", "battery_low")

Delivery = tuple[list[Event], Origin]


@dataclass(slots=True)
class _Entity:
    state: str = "unavailable"
    changed: float = 0.0
    attributes: dict[str, Any] = field(default_factory=dict)


class States:
    def __init__(self, sensors: Mapping[str, Sensor], complain: Callable[[str, str], None]) -> None:
        self._sensors, self._complain = sensors, complain
        self._last_press: dict[str, str] = {}
        self.begin([], 0.0)

    def begin(self, registry: list[dict[str, Any]], now: float) -> list[str]:
        """Start on a new connection, and return the entities to follow."""
        self._entities: dict[str, _Entity] = {}
        self._reachable: set[str] = set()
        self._stated: set[str] = set()
        self._began, self._first = now, True
        devices = {entry["ei"]: entry["di"] for entry in registry if "di" in entry}
        self._listeners: dict[str, list[str]] = {}
        for name, sensor in self._sensors.items():
            # A device's battery is an entity of its own.
            siblings = {
                entity
                for entity, device in devices.items()
                if device == devices.get(sensor.entity)
                and entity.startswith(("sensor.", "binary_sensor."))
            }
            for entity in siblings | {sensor.entity}:
                self._listeners.setdefault(entity, []).append(name)
        return list(self._listeners)

    def update(self, event: Mapping[str, Any], now: float) -> Iterator[Delivery]:
        added, changed = event.get("a", {}), event.get("c", {})
        news = {**added, **{entity: diff.get("+", {}) for entity, diff in changed.items()}}
        gone = list(event.get("r", ()))
        if self._first:
            self._first = False
            gone += {sensor.entity for sensor in self._sensors.values()} - {*added}
        for entity in gone:
            news[entity] = {"s": "unavailable"}
        for entity, fields in news.items():
            for name in self._listeners.get(entity, ()):
                known = self._remember(entity, fields)
                if entity == self._sensors[name].entity:
                    if entity in gone:
                        self._complain(name, f"there is no entity {entity}")
                    yield self._own(name, known, "s" in fields, entity in added, now)
                yield self._battery(name, entity, known, entity in added), Origin.DIRECT

    def _remember(self, entity: str, fields: Mapping[str, Any]) -> _Entity:
        known = self._entities.setdefault(entity, _Entity())
        known.state, known.changed = fields.get("s", known.state), fields.get("lc", known.changed)
        given = fields.get("a", {})
        known.attributes |= {key: given[key] for key in _ATTRIBUTES if key in given}
        return known

    def _own(self, name: str, known: _Entity, stated: bool, snapshot: bool, now: float) -> Delivery:
        if not stated:
            alive = name in self._reachable
            return [Reading(0.0, name, Level.AVAILABLE)] if alive else [], Origin.DIRECT
        level, origin = self._level(name, known), Origin.DIRECT
        if keeps_last_press(self._sensors[name]) and level != Level.UNAVAILABLE:
            before = self._last_press.get(name)
            if known.state != "unknown" or before is None:
                self._last_press[name] = known.state
            if before is not None:  # this also finds a press from while the link was down
                level = Level.INACTIVE if known.state in (before, "unknown") else PRESS
                snapshot &= level != PRESS
        if level == Level.UNAVAILABLE:
            self._reachable.discard(name)
        else:
            if name not in self._stated:
                starting = now - self._began < _STARTING_UP
                origin = Origin.REPUBLISHED if starting else Origin.BUNDLED
            self._reachable.add(name)
            self._stated.add(name)
        readings = levels(level, snapshot=snapshot)
        return [Reading(0.0, name, each, snapshot) for each in readings], origin

    def _level(self, name: str, known: _Entity) -> str:
        sensor, state = self._sensors[name], known.state
        if sensor.type is SensorType.POWER and state[-1:].isdecimal():
            state += known.attributes.get("unit_of_measurement") or ""
        try:
            return entity_level(state, known.changed, sensor)
        except ValueError as error:
            self._complain(name, str(error))
            return Level.UNAVAILABLE

    def _battery(self, name: str, entity: str, known: _Entity, snapshot: bool) -> list[Event]:
        attributes, events = known.attributes, list[Event]()
        if entity == self._sensors[name].entity:
            percent = attributes.get("battery_level", attributes.get("battery"))
            low = battery_low(percent, attributes.get("battery_low"))
        elif attributes.get("device_class") == "battery" and known.state != "unavailable":
            low = self._device_battery_low(name)
            if not snapshot and name in self._reachable:
                events.append(Reading(0.0, name, Level.AVAILABLE))
        else:
            return []
        return events if low is None else [*events, BatteryReport(0.0, name, low)]

    def _device_battery_low(self, name: str) -> bool | None:
        """A device may have both a percentage and a flag."""
        states = {
            entity.partition(".")[0]: known.state
            for entity, known in self._entities.items()
            if known.attributes.get("device_class") == "battery" and name in self._listeners[entity]
        }
        flag = {"on": True, "off": False}.get(states.get("binary_sensor", ""))
        return battery_low(states.get("sensor"), flag)
