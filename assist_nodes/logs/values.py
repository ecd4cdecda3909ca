"""What a sensor's value means. Logs and live connections all decide it here."""

import re

from assist_nodes.careplan.model import Sensor, SensorType
from assist_nodes.events.inputs import Level
from assist_nodes.logs.notes import quoted

_WORDS = {
    word: level
    for level, words in {
        # In CASAS an item is ABSENT from its shelf while it is in use.
        Level.ACTIVE: "on open opened true 1 1.0 1,0 yes active detected motion occupied wet "
        "alarm absent",
        Level.INACTIVE: "off closed close shut false 0 0.0 0,0 no inactive clear idle still "
        "unoccupied vacant dry normal released present",
        Level.UNAVAILABLE: "unavailable unknown offline",
        Level.AVAILABLE: "available online",
    }.items()
    for word in words.split()
}
_OPPOSITE = {Level.ACTIVE: Level.INACTIVE, Level.INACTIVE: Level.ACTIVE}
_WATTS = re.compile(r"([-+]?[\d.,]+(?:e[-+]?\d\d?)?)(w|watts?|kw)?")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_PEOPLE_SENSORS = (SensorType.MOTION, SensorType.OCCUPANCY)
_PRESS = re.compile(
    r"((single|double|triple|quadruple|long|short|hold|press|pressed|click|emergency|panic|sos)"
    r"[ _-]?){1,3}"
)


def word_level(text: str) -> Level | None:
    """What a word means when nothing is known of its sensor."""
    return _WORDS.get(text.strip().lower())


def is_press(value: object, sensor: Sensor) -> bool:
    """Whether this is an SOS button's one-off event, which no inactive value will follow."""
    return sensor.type is SensorType.SOS and bool(_PRESS.fullmatch(str(value).strip().lower()))


def decode(value: object, sensor: Sensor) -> Level:
    """The level for a word, a boolean or a number. Raises ValueError if it means nothing."""
    text = str(value).strip().lower()
    level = _WORDS.get(text)
    if sensor.type is SensorType.POWER and (level is None or text[0].isdecimal()):
        level = _power_level(text, sensor.on_above)
    elif is_press(text, sensor):
        return Level.ACTIVE
    elif level is None:
        raise ValueError(f"{quoted(value)} is no state of a {sensor.type} sensor; use on or off")
    elif text in ("present", "absent") and sensor.type in _PEOPLE_SENSORS:
        level = _OPPOSITE[level]
    return opposite(level) if sensor.invert else level


def opposite(level: Level) -> Level:
    return _OPPOSITE.get(level, level)


def _power_level(text: str, on_above: float) -> Level:
    found = _WATTS.fullmatch(re.sub(r"[\s']", "", text)) if len(text) < 40 else None
    number, scale = (found[1], 1000 if found[2] == "kw" else 1) if found else ("", 1)
    spellings = [number.replace(".", "").replace(",", ".") if "," in number else number]
    if _THOUSANDS.fullmatch(number):
        plain = number.replace(",", "")
        spellings = [plain] if "." in number or number.count(",") > 1 else [plain, *spellings]
    try:
        active = {float(spelling) * scale > on_above for spelling in spellings}
    except ValueError:
        raise ValueError(f"{quoted(text)} is not a power; write watts, like 1450.5") from None
    if len(active) > 1:
        raise ValueError(f"the comma in {quoted(text)} may mark thousands or decimals")
    return Level.ACTIVE if active.pop() else Level.INACTIVE
