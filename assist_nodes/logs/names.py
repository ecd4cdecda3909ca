"""Finds the plan's sensors and rules under the names that a log gives them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from assist_nodes.careplan.model import Sensor


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _loose_key(name: str) -> str:
    """CASAS and Home Assistant cannot hold a space in a name."""
    return re.sub(r"[ _-]+", "_", _key(name))


class Names:
    """Matches whatever the letter case and spacing. Earlier aliases win."""

    def __init__(self, aliases: Iterable[tuple[str, str]]) -> None:
        pairs = list(aliases)[::-1]
        self._exact = {_key(alias): name for alias, name in pairs}
        self._loose = {_loose_key(alias): name for alias, name in pairs}

    def find(self, written: str) -> str:
        """The name as defined, or ""."""
        if len(written) > 500:
            return ""
        return self._exact.get(_key(written)) or self._loose.get(_loose_key(written), "")


def sensor_names(sensors: dict[str, Sensor]) -> Names:
    entities = [(sensor.entity, name) for name, sensor in sensors.items() if sensor.entity]
    guesses = [
        (f"{'sensor' if sensor.type == 'power' else 'binary_sensor'}.{name}", name)
        for name, sensor in sensors.items()
        if not sensor.entity
    ]
    return Names([*((name, name) for name in sensors), *entities, *guesses])
