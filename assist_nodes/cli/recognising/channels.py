"""Works out from training logs how each sensor's values are to be read."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache

from assist_nodes.careplan.model import ALARM_TYPES, Sensor, SensorType
from assist_nodes.careplan.names import fold_key
from assist_nodes.events.inputs import Level
from assist_nodes.logs.rows import Row
from assist_nodes.logs.values import decode, opposite, word_level
from assist_nodes.recognition.binding import names_in_logs
from assist_nodes.recognition.changes import Channel

_CALL_WORDS = {"start": Level.ACTIVE, "end": Level.INACTIVE}  # the telephone in CASAS logs
_RUNGS = [10 ** (step / 4) for step in range(-8, 19)]
_LEAST_RUNGS, _MOST_RUNGS = 3, 12  # that a meter's values span; a thermometer's span fewer
_FEWEST_OFFS = 0.05  # for each activation, in a log that records both


@cache
def _meter(on_above: float) -> Sensor:
    return Sensor(type=SensorType.POWER, room="any", on_above=on_above)


def _word(value: str) -> Level | None:
    return word_level(value) or _CALL_WORDS.get(value.strip().lower())


def level_of(value: str, channel: Channel) -> Level | None:
    """None if the value means nothing."""
    level = _word(value)
    if channel.on_above is not None:
        with suppress(ValueError):
            level = decode(value, _meter(channel.on_above))
    return opposite(level) if level and channel.invert else level


def survey(
    rows: Iterable[Row], sensors: Mapping[str, Sensor] | None
) -> tuple[tuple[Channel, ...], tuple[str, ...]]:
    """The channels, and the sensors to ignore. With a plan, only its sensors are channels."""
    spellings: dict[str, Counter[str]] = {}
    for (name, value), count in Counter((row.sensor, row.value) for row in rows).items():
        spellings.setdefault(name, Counter())[value] += count
    found: dict[str, tuple[str, Counter[str]]] = {}
    for name, values in spellings.items():
        found.setdefault(fold_key(name), (name, Counter()))[1].update(values)
    names, channels, ignored = names_in_logs(sensors or {}), [], []
    for key, (name, values) in sorted(found.items()):
        if sensors is None:
            channel = None if name.startswith("@") else _guessed(name, values)
        else:
            channel = _planned(name, values, sensors[names[key]]) if key in names else None
        if channel and any(level_of(value, channel) is Level.ACTIVE for value in values):
            channels.append(channel)
        else:
            ignored.append(name)
    return tuple(channels), tuple(ignored)


def _planned(name: str, values: Counter[str], sensor: Sensor) -> Channel | None:
    if sensor.type in ALARM_TYPES:
        return None
    if sensor.type is SensorType.POWER:
        return Channel(name, True, sensor.on_above, sensor.off_after, sensor.invert)
    for value, _ in values.most_common():
        with suppress(ValueError):
            if (level := decode(value, sensor)) in (Level.ACTIVE, Level.INACTIVE):
                return _switch(name, values, invert=level is not _word(value))
    return None


def _guessed(name: str, values: Counter[str]) -> Channel | None:
    rungs = {value: rung for value in values if (rung := _rung(value)) is not None}
    numbers = sum(values[value] for value in rungs if _word(value) is None)
    if numbers <= sum(n for value, n in values.items() if _word(value) and value not in rungs):
        return _switch(name, values, invert=False)
    lowest, highest = min(rungs.values()), max(rungs.values())
    if highest - lowest < _LEAST_RUNGS:
        return None
    on_above = _RUNGS[(max(lowest, highest - _MOST_RUNGS) + highest - 1) // 2]
    return Channel(name, True, on_above, _meter(on_above).off_after)


def _switch(name: str, values: Counter[str], *, invert: bool) -> Channel:
    levels: Counter[Level | None] = Counter()
    for value, count in values.items():
        levels[level_of(value, Channel(name, invert=invert))] += count
    return Channel(
        name, levels[Level.INACTIVE] < _FEWEST_OFFS * levels[Level.ACTIVE], invert=invert
    )


def _rung(value: str) -> int | None:
    """How many rungs a number is above. Asking `decode` keeps one way of reading numbers."""
    if not any(map(str.isdecimal, value)):
        return None
    try:
        return bisect_left(_RUNGS, True, key=lambda at: decode(value, _meter(at)) != Level.ACTIVE)
    except ValueError:
        return None
