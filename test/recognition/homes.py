"""A small home, and days in it that are scripted here, apart from the activity library."""

import csv
import subprocess
import sys
from datetime import datetime
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

from assist_nodes.careplan.model import CarePlan, Home, Person, Room, Sensor
from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.registry import json_form
from assist_nodes.logs.inputs import read_inputs
from assist_nodes.recognition.stage import RecognitionStage, RecognitionState
from assist_nodes.sensing.stage import SensingStage, SensingState

ZONE = ZoneInfo("America/New_York")
MIDNIGHT = datetime(2027, 1, 4, tzinfo=ZONE).timestamp()
ROOMS = ("hall", "kitchen", "dining room", "living room", "bedroom", "bathroom")
SENSORS = {
    **{f"{room} motion": Sensor(type="motion", room=room) for room in ROOMS},
    "front door": Sensor(type="contact", room="hall", exit=True),
    "fridge": Sensor(type="contact", room="kitchen"),
    "pillbox": Sensor(type="contact", room="kitchen"),
    "stove": Sensor(type="power", room="kitchen", on_above=100),
}
# The hour, the minutes, the label and the room.
DAY = (
    (7.0, 8, "Toilet", "bathroom"),
    (8.0, 15, "Cook_Breakfast", "kitchen"),
    (8.3, 20, "Eat_Breakfast", "dining room"),
    (10.0, 5, "", "hall"),
    (14.0, 60, "Watch_TV", "living room"),
    (22.5, 20, "Sleep", "bedroom"),
)


def at(hour, day=0):
    return MIDNIGHT + 86400 * day + 3600 * hour


def plan_of(sensors=SENSORS, reminders=None, **home):
    rooms = {sensor.room: Room() for sensor in sensors.values()}
    plan = CarePlan(
        home=Home(rooms=rooms, sensors=sensors), person=Person(name="Mum", timezone=ZONE)
    )
    home = plan.home.model_copy(update=home)
    return plan.model_copy(update={"home": home, "reminders": reminders or {}})


def scripted_rows(days, seed=0):
    """With what raw logs have: repeated states, a cycling hob's watts and a thermometer."""
    rng, rows = Random(seed), []
    for day in range(days):
        for hour, minutes, label, room in DAY:
            start = round(at(hour, day) + rng.uniform(-60, 60))
            for second in range(start, start + 60 * minutes, 100):
                motion = f"{room} motion"
                rows += [(second, motion, "on", label), (second + 30, motion, "off", label)]
                rows += [(second + 5, motion, "on", label)] * (rng.random() < 0.3)
                rows += [(second + 7, "thermometer", f"{rng.uniform(18, 23):.1f}", label)]
                if room == "kitchen":
                    rows += [(second + 9, "stove", str(rng.randint(1700, 1900)), label)]
                    rows += [(second + 50, "stove", "2.5", label)]
            if room == "kitchen":
                rows += [
                    (start + 2, "fridge", "open", label),
                    (start + 8, "fridge", "closed", label),
                ]
    return sorted(rows, key=lambda row: row[0])


def write_log(path, rows, columns=4, zone=None):
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["time", "sensor", "value", "activity"][:columns])
        for time, *rest in rows:
            clock = datetime.fromtimestamp(time, zone or ZONE).replace(tzinfo=zone)
            writer.writerow([clock.isoformat(), *rest][:columns])
    return path


def assist(*arguments):
    command = [Path(sys.executable).with_name("assist"), *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def run(stage, events, until=0.0, restart=lambda stage: stage):
    said = []
    for event in [*events, None]:
        while (due := stage.next_wake()) < (event.time if event else until):
            said += stage.wake(due)
            stage = restart(stage)
        if event:
            said += stage.handle(event)
            stage = restart(stage)
    return said


def restarted(stage):
    form = json_form(RecognitionState)
    return RecognitionStage(stage.plan, form.validate_json(form.dump_json(stage.state)))


def sensed(log, plan):
    return run(SensingStage(plan, SensingState()), read_inputs(log, plan, lambda note: None))


def estimates(plan, events, until):
    said = run(RecognitionStage(plan, RecognitionState()), events, until)
    return [event for event in said if isinstance(event, ActivityEstimate)]


def activity_at(told, time):
    return next((one.activity for one in reversed(told) if one.time <= time), "other")
