"""A correct example of each key, for error messages."""

from assist_nodes.careplan.faults import Location

# `*` stands for a name that the user chose. The longest matching end of a location wins.
_EXAMPLES = {
    "version": "1",
    "home": "home.yaml",
    "rooms": "[hall, kitchen]",
    "rooms *": "{at: [1.5, 2.0]}",
    "rooms * at": "[1.5, 2.0]",
    "area": "[0, 0, 4, 3]",
    "sensors": "{fridge: {type: contact, room: kitchen}}",
    "sensors *": "{type: contact, room: kitchen}",
    "sensors * type": "contact",
    "room": "kitchen",
    "object": "kettle",
    "exit": "true",
    "on_above": "100",
    "off_after": "5 min",
    "invert": "true",
    "silent_after": "90 min",
    "mqtt": "zigbee2mqtt/front door",
    "field": "contact",
    "entity": "binary_sensor.pillbox",
    "ros": "sensors/pillbox",
    "speakers": "{hall speaker: {room: hall, mqtt: speakers/hall}}",
    "speakers *": "{room: hall, mqtt: speakers/hall}",
    "speakers * entity": "media_player.hall",
    "tts": "tts.piper",
    "pets": "true",
    "home mqtt": "{host: localhost}",
    "host": "localhost",
    "mqtt port": "1883",
    "tls": "true",
    "username": "assist",
    "password": "${MQTT_PASSWORD}",
    "ca_file": "ca.pem",
    "base_topic": "zigbee2mqtt",
    "home_assistant": "{url: http://homeassistant.local:8123, token: ${HA_TOKEN}}",
    "home_assistant url": "http://homeassistant.local:8123",
    "token": "${HA_TOKEN}",
    "map": "maps/flat.yaml",
    "robot": "{dock: [1.0, 0.5, 0]}",
    "dock": "[1.0, 0.5, 0]",
    "model": "home.model",
    "library": "activities",
    "person": "{name: Mum, timezone: America/New_York}",
    "name": "Mum",
    "timezone": "America/New_York",
    "quiet_hours": "21:30-07:00",
    "contacts": "{daughter: {notify: ${DAUGHTER_URL}}}",
    "contacts *": "{phone: +15555550100, notify: ${DAUGHTER_URL}}",
    "phone": "+15555550100",
    "notify": "${DAUGHTER_URL}",
    "escalation": "{call: [daughter, neighbour], next_after: 10 min}",
    "call": "[daughter, neighbour]",
    "next_after": "10 min",
    "medications": "{morning pills: {at: 08:00, sensor: pillbox}}",
    "medications *": "{at: 08:00, sensor: pillbox}",
    "at": "08:00",
    "days": "[mon, wed, fri]",
    "sensor": "pillbox",
    "kept": "kitchen table",
    "if_not_found": "lead",
    "early": "60 min",
    "late": "120 min",
    "remind": "{times: 3, every: 10 min}",
    "times": "3",
    "every": "10 min",
    "reminders": "{lunch: {at: 12:30, say: It is time for lunch.}}",
    "reminders *": "{at: 12:30, say: It is time for lunch.}",
    "say": "It is time for lunch.",
    "unless": "{sensor: fridge, within: 60 min}",
    "unless sensor": "fridge",
    "activity": "eating",
    "within": "60 min",
    "alerts": "{stove left on: {type: left_on, sensor: stove, after: 15 min}}",
    "alerts *": "{type: left_on, sensor: stove, after: 15 min}",
    "alerts * type": "exit",
    "alerts * sensor": "front door",
    "between": "22:00-06:00",
    "after": "15 min",
    "call_after": "5 min",
    "likely_places": "the bus stop",
    "emergency": "{contact: monitoring service, after: 30 min}",
    "contact": "monitoring service",
    "activities": "[pasta]",
    "activities *": "{}",
    "summary": "{at: 20:00, to: daughter}",
    "to": "[daughter]",
    "heartbeat": "{url: ${HEARTBEAT_URL}, every: 5 min}",
    "heartbeat url": "${HEARTBEAT_URL}",
    "history": "{keep: 400 days}",
    "keep": "400 days",
    "web": "{port: 8765}",
    "listen": "127.0.0.1",
    "web port": "8765",
    "web url": "https://assist.example.org",
}
_NAMED = {key.split()[0] for key in _EXAMPLES if key.endswith("*")}


def pattern(where: Location) -> list[str]:
    """The keys that lead to `where`, with `*` in place of each name."""
    steps: list[str] = []
    for step in where:
        if isinstance(step, str):
            steps.append("*" if steps and steps[-1] in _NAMED else step)
    return steps


def example(where: Location) -> str:
    """A correct value for the key at `where`, or "" if there is none."""
    steps = pattern(where)
    ends = (" ".join(steps[start:]) for start in range(len(steps)))
    return next((_EXAMPLES[end] for end in ends if end in _EXAMPLES), "")
