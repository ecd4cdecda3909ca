"""How fast each log format is read, and whether memory stays flat at ten times the rows."""

import json
import random
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime, timedelta
from multiprocessing import get_context
from pathlib import Path
from zoneinfo import ZoneInfo

from assist_nodes.careplan.model import CarePlan, Home, Person, Sensor, SensorType
from assist_nodes.logs.inputs import read_inputs

ROWS = 1_000_000
LEAST_RATE = 50_000  # rows a second
MOST_GROWTH = 1.1
SENSORS = [f"m{number}" for number in range(20)]


def _message(at: str, sensor: str, on: bool) -> str:
    payload = json.dumps({"battery": 90, "last_seen": at, "linkquality": 80, "occupancy": on})
    topic = f"zigbee2mqtt/{sensor}"
    return json.dumps({"tst": f"{at}.000000+0000", "topic": topic, "retain": 0, "payload": payload})


FORMATS: dict[str, tuple[str, Callable[[str, str, bool], str]]] = {
    "own CSV": ("time,sensor,value", lambda at, name, on: f"{at},{name},{on}"),
    "Home Assistant": (
        "entity_id,state,last_changed",
        lambda at, name, on: f"binary_sensor.{name},{on},{at}.000Z",
    ),
    "MQTT capture": ("", _message),
    "CASAS": ("", lambda at, name, on: f"{at.replace('T', ' ')} Hall {name} {on} Relax"),
}


def _write(path: Path, kind: str, rows: int) -> None:
    header, row = FORMATS[kind]
    rng, start = random.Random(0), datetime.fromisoformat("2027-01-01")
    with path.open("w") as file:
        print(header, file=file)
        for _ in range(rows):
            at = start + timedelta(seconds=rng.randrange(10 * rows))
            print(row(at.isoformat(), rng.choice(SENSORS), rng.random() < 0.5), file=file)


def _read(path: Path, rows: int) -> tuple[float, float]:
    sensors = {name: Sensor(type=SensorType.MOTION, room="hall") for name in SENSORS}
    person = Person(name="Mum", timezone=ZoneInfo("America/New_York"))
    plan = CarePlan(home=Home(sensors=sensors), person=person)
    began = time.process_time()
    events = sum(1 for _ in read_inputs(path, plan, print))
    seconds = time.process_time() - began
    if events < rows:
        raise RuntimeError(f"{events} events from {rows} rows")
    return rows / seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def _measure(kind: str, rows: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "log")
        _write(path, kind, rows)
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            return fresh.submit(_read, path, rows).result()


def main() -> int:
    met = True
    for kind in FORMATS:
        (_, small), (rate, large) = _measure(kind, ROWS // 10), _measure(kind, ROWS)
        print(
            f"{kind}: {rate:,.0f} rows a second (target {LEAST_RATE:,}); {small:.0f} MB at "
            f"{ROWS // 10:,} rows and {large:.0f} MB at {ROWS:,} (target {MOST_GROWTH} times)"
        )
        met &= rate >= LEAST_RATE and large <= MOST_GROWTH * small
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
