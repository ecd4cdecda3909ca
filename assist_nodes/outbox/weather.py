"""Fetches the weather from an Open-Meteo server, on a thread of its own."""

import logging
import threading
import time
from bisect import bisect_right
from collections.abc import Callable
from zoneinfo import ZoneInfo

from assist_nodes.careplan.dialogue import Weather
from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import MINUTE, NEVER
from assist_nodes.events.talk import Forecast, Outlook

log = logging.getLogger(__name__)

_EVERY = 30 * MINUTE
_TIMEOUT = 10.0
_HOTTEST = 150.0
# The first WMO weather code of each kind of sky.
_SKIES = {
    0: "clear",
    2: "cloudy",
    45: "fog",
    51: "rain",
    56: "ice",
    61: "rain",
    66: "ice",
    71: "snow",
    80: "rain",
    85: "snow",
    95: "storm",
}


class WeatherWatch:
    """A failure is only logged: the person is told that it is not known, and nobody is called."""

    def __init__(self, report: Callable[[Forecast], None]) -> None:
        self._report = report
        self._source: Weather | None = None
        self._due = NEVER

    def poll(self, plan: CarePlan) -> None:
        """It never waits."""
        source, now = plan.dialogue.weather, time.monotonic()
        if source and (source != self._source or now >= self._due):
            self._source, self._due = source, now + _EVERY
            task = source, plan.person.timezone
            threading.Thread(target=self._run, args=task, name="weather", daemon=True).start()

    def _run(self, source: Weather, zone: ZoneInfo) -> None:
        try:
            self._report(fetch(source, zone))
        except (OSError, ValueError, LookupError, TypeError) as error:
            log.warning("the weather cannot be fetched (%s)", type(error).__name__)


def fetch(source: Weather, zone: ZoneInfo) -> Forecast:
    import requests

    query = {
        "latitude": f"{source.latitude:.2f}",  # to a kilometre, and so not the house
        "longitude": f"{source.longitude:.2f}",
        "current": "weather_code,temperature_2m",
        "daily": "weather_code,temperature_2m_max",
        "temperature_unit": source.units,
        "timezone": zone.key,
        "forecast_days": "3",
    }
    answer = requests.get(source.url, query, timeout=_TIMEOUT)
    answer.raise_for_status()
    current, daily = (answer.json()[part] for part in ("current", "daily"))
    days = zip(daily["time"], daily["weather_code"], daily["temperature_2m_max"], strict=True)
    rows = [("", current["weather_code"], current["temperature_2m"]), *days]
    known = (row for row in rows if None not in row and abs(row[2]) < _HOTTEST)
    return Forecast(0.0, tuple(Outlook(str(d), _sky(code), float(t)) for d, code, t in known))


def _sky(code: int) -> str:
    return [*_SKIES.values()][max(bisect_right([*_SKIES], code) - 1, 0)]
