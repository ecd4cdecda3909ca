"""Finds the plan's sensors and rules under the names that a log gives them."""

from collections.abc import Iterable
from functools import lru_cache

from assist_nodes.careplan.model import Sensor, SensorType
from assist_nodes.careplan.names import fold, fold_key

_LONGEST_NAME = 500


@lru_cache(maxsize=1024)
def _keys(name: str) -> tuple[str, str]:
    """The looser one takes _ for a space, which CASAS and Home Assistant cannot hold."""
    return fold(name), fold_key(name)


class Names:
    """Matches whatever the letter case and spacing. Earlier aliases win."""

    def __init__(self, aliases: Iterable[tuple[str, str]]) -> None:
        pairs = list(aliases)[::-1]
        self._exact = {fold(alias): name for alias, name in pairs}
        self._loose = {fold_key(alias): name for alias, name in pairs}

    def find(self, written: str) -> str:
        """The name as defined, or ""."""
        exact, loose = _keys(written[:_LONGEST_NAME])
        return self._exact.get(exact) or self._loose.get(loose, "")


def sensor_names(sensors: dict[str, Sensor]) -> Names:
    entities = [(sensor.entity, name) for name, sensor in sensors.items() if sensor.entity]
    guesses = [
        (f"{'sensor' if sensor.type is SensorType.POWER else 'binary_sensor'}.{name}", name)
        for name, sensor in sensors.items()
        if not sensor.entity
    ]
    return Names([*((name, name) for name in sensors), *entities, *guesses])
