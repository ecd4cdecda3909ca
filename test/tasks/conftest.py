"""A flat whose sensors a test trips by hand, with the four stages that follow its tasks."""

from datetime import UTC, datetime
from functools import partial

import pytest

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.inputs import Answer, Level, Reading, Started
from assist_nodes.events.prompts import Hint
from assist_nodes.events.registry import json_form
from assist_nodes.events.tasks import Finding, TaskProgress
from assist_nodes.pipeline.runner import Runner
from assist_nodes.resources import CONFIG

START = datetime(2027, 1, 4, 9, tzinfo=UTC).timestamp()
ROOMS = ["hall", "kitchen", "living room", "bedroom", "bathroom"]
SENSORS = {
    "front door": {"type": "contact", "room": "hall", "exit": True},
    **{
        name: {"type": "contact", "room": "kitchen"}
        for name in ("pantry", "cupboard", "fridge", "pillbox")
    },
    **{
        name: {"type": "power", "room": "kitchen", "off_after": 0}
        for name in ("stove", "kettle", "tap")
    },
    **{f"{room} motion": {"type": "motion", "room": room} for room in ROOMS},
}


class Flat:
    def __init__(self, *, without=(), more=None, library=None, restarting=False, **plan):
        sensors = {name: one for name, one in SENSORS.items() if name not in without}
        home = {"rooms": ROOMS, "sensors": sensors | (more or {}), "library": library}
        person = {"name": "Mum", "timezone": "UTC"}
        self.plan = CarePlan.model_validate({"home": home, "person": person} | plan)
        names = ("sensing", "tracking", "diagnosis", "planning")
        self.runners = {name: Runner(name, lambda: self.plan, None) for name in names}
        self.now, self.made, self._restarting = START, [], restarting
        self.give(Started(self.now))

    def give(self, *events, to="sensing"):
        """Returns what the stages made of them at once."""
        before, reached = len(self.made), False
        for name, runner in self.runners.items():
            reached = reached or name == to
            if reached:
                heard = {id(event) for event in events}
                events = runner.feed(self.now, events).events
                self.made += [event for event in events if id(event) not in heard]
            if self._restarting:
                stage = runner.stage
                runner.stage = type(stage)(
                    self.plan, json_form(stage.state_type).validate_json(self.saved(name))
                )
                runner.next_wake = max(runner.stage.next_wake(), runner.time)
        return self.made[before:]

    def saved(self, name):
        stage = self.runners[name].stage
        return json_form(stage.state_type).dump_json(stage.state)

    def wait(self, minutes):
        self.now += minutes * 60
        return self.give()

    def read(self, sensor, level, seconds=2):
        self.now += seconds
        return self.give(Reading(self.now, sensor, Level(level)))

    def on(self, sensor):
        return self.read(sensor, "active")

    def off(self, sensor):
        return self.read(sensor, "inactive") + self.wait(0.001)

    def use(self, *sensors):
        return [event for sensor in sensors for event in self.on(sensor) + self.off(sensor)]

    def answer(self, reply):
        self.now += 5
        return self.give(Answer(self.now, self.all(Hint)[-1].episode, reply))

    def put_pasta_on(self):
        self.use("pantry", "tap")
        self.on("stove")

    def start_on_a_dry_pot(self):
        self.use("pantry", "pantry", "fridge", "fridge")
        self.on("stove")

    def all(self, kind):
        return [event for event in self.made if isinstance(event, kind)]

    def findings(self):
        return [(finding.kind, finding.subject) for finding in self.all(Finding)]

    def hints(self):
        return [hint.text for hint in self.all(Hint)]

    def progress(self, task):
        return [one for one in self.all(TaskProgress) if one.activity == task]


@pytest.fixture
def flat():
    return Flat


@pytest.fixture
def pasta_flat(tmp_path):
    """For someone who cooks little else, so that a few signals are enough to be sure of pasta."""
    meals = (CONFIG / "activities" / "meals.yaml").read_text()
    (tmp_path / "meals.yaml").write_text(meals.replace("per_day: 0.2", "per_day: 100"))
    return partial(Flat, library=tmp_path, activities=["pasta"])
