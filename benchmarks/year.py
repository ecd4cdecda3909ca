"""A simulated year's journal that ends now, and `assist run` on it."""

import resource
import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import yaml

from assist_nodes.careplan.loader import load_plan
from assist_nodes.events.base import DAY
from assist_nodes.events.inputs import Reading
from assist_nodes.pipeline.drive import drive
from assist_nodes.pipeline.loop import Loop
from assist_nodes.resources import CONFIG
from assist_nodes.simulation.world import SimulatedHome
from test.support.live import LiveHome, live_home
from test.support.mosquitto import Mosquitto

DAYS = 365


def megabytes(process: int | str = "self") -> float:
    pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
    return pages * resource.getpagesize() / 1e6


@contextmanager
def example_home(folder: Path) -> Iterator[LiveHome]:
    """The example plan, with its sensors on a real broker and its contacts on loopback."""
    broker = Mosquitto(folder / "broker")
    broker.start()
    shutil.copytree(CONFIG / "maps", folder / "maps")
    home = yaml.load((CONFIG / "home.yaml").read_text(), yaml.BaseLoader)
    care = yaml.load((CONFIG / "care.yaml").read_text(), yaml.BaseLoader)
    sensors = {n: one | {"mqtt": f"zigbee2mqtt/{n}"} for n, one in home.pop("sensors").items()}
    rules = {
        key: care[key] for key in ("person", "medications", "reminders", "alerts", "activities")
    }
    try:
        with live_home(
            folder, sensors, home=home | {"mqtt": broker.settings}, start=False, **rules
        ) as live:
            yield live
    finally:
        broker.stop()


def live_a_year(live: LiveHome) -> list[tuple[float, float]]:
    """For each month, the CPU seconds for a reading, and the megabytes then held."""
    plan, start = load_plan(live.care), time.time() - DAYS * DAY
    months, readings, began = [], 0, time.process_time()
    world = SimulatedHome(plan, seed=5, start=start)
    with closing(Loop(plan, live.state)) as loop:
        for event in drive(loop, world, start=start, until=start + DAYS * DAY):
            readings += isinstance(event, Reading)
            if event.time > start + (len(months) + 1) * 30 * DAY:
                months.append(((time.process_time() - began) / readings, megabytes()))
                readings, began = 0, time.process_time()
    return months
