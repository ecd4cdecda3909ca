"""A small home for the tests of logs and hubs, and a way to hear its sensors."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

from assist_nodes.careplan.model import CarePlan, Home
from assist_nodes.events.inputs import BatteryReport, Reading
from assist_nodes.hubs.connect import Hubs
from assist_nodes.logs.inputs import read_inputs
from test.support.servers import wait_for

SENSORS = {
    "front door": {"type": "contact", "exit": True, "entity": "binary_sensor.front_door"},
    "box": {"type": "contact", "entity": "binary_sensor.pills"},
    "stove": {"type": "power", "on_above": 100, "entity": "sensor.stove_power"},
    "hall": {"type": "motion", "entity": "binary_sensor.hall"},
    "pendant": {"type": "sos", "entity": "event.pendant"},
}
SENSORS = {
    name: sensor | {"room": "hall", "mqtt": f"zigbee2mqtt/{name}"}
    for name, sensor in SENSORS.items()
}
PLAN = CarePlan.model_validate(
    {
        "home": {"sensors": SENSORS | {"fridge": {"type": "contact", "room": "kitchen"}}},
        "person": {"name": "Mum", "timezone": "America/New_York"},
        "medications": {"Morning pills": {"at": "08:00", "sensor": "box"}},
        "reminders": {"lunch": {"at": "12:00", "say": "Lunch."}},
    }
)


def said(event):
    """An event in a few words, such as "box active snapshot"."""
    if isinstance(event, Reading):
        return f"{event.sensor} {event.level}{' snapshot' * event.snapshot}"
    if isinstance(event, BatteryReport):
        return f"{event.sensor} battery {'low' if event.low else 'good'}"
    return f"{type(event).__name__} {event.rule}"


def read(folder, text):
    """The events of a log with this text, and the notes on it."""
    path, notes = folder / "log", []
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    events = list(read_inputs(path, PLAN, notes.append))
    return events, [note.removeprefix(str(path)) for note in notes]


class Ear:
    def __init__(self, home):
        self.heard, self.log = [], []
        self.hubs = Hubs(home, lambda event: self.heard.append(said(event)), self.log.append)

    def until(self, *wanted):
        """Wait for all of these, and return and forget everything heard so far."""
        wait_for(
            lambda: set(wanted) <= set(self.heard), lambda: f"{wanted}: {self.heard} {self.log}"
        )
        heard = self.heard[:]
        del self.heard[: len(heard)]
        return heard

    def logged(self, words):
        wait_for(lambda: any(words in line for line in self.log), lambda: f"{words} in {self.log}")


@contextmanager
def hearing(active=None, **home):
    ear = Ear(Home.model_validate({"sensors": SENSORS} | home))
    ear.hubs.start(active)
    try:
        yield ear
    finally:
        ear.hubs.stop()


def about(name, heard):
    return [words.removeprefix(f"{name} ") for words in heard if words.startswith(f"{name} ")]


def plan_file(folder, home):
    path = folder / "care.yaml"
    home = home if isinstance(home, str) else f"home: {json.dumps(home)}"
    path.write_text(f"{home}\nperson: {{name: Mum, timezone: UTC}}\ncontacts: {{ann: {{}}}}\n")
    return path


def assist(*arguments, **variables):
    """Start the command."""
    command = [sys.executable, "-c", "from assist_nodes.cli.main import main; main()"]
    return subprocess.Popen(
        [*command, *map(str, arguments)],
        env=os.environ | variables,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
