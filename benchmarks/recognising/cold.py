"""The cold start on real homes: minute by minute, through the live stages, with no labels."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from zoneinfo import ZoneInfo

import numpy as np

from assist_nodes.careplan.model import CarePlan, Home, Person, Room, Sensor, SensorType
from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.base import DAY, HOUR, MINUTE, Event
from assist_nodes.events.home import Presence, SensorChange
from assist_nodes.events.inputs import Level, Reading
from assist_nodes.library.loader import load_library
from assist_nodes.library.matching import Fittings, room_kind
from assist_nodes.logs.rows import Row
from assist_nodes.logs.values import word_level
from assist_nodes.recognition.coldstart.minutes import Minutes
from assist_nodes.recognition.coldstart.model import ColdModel, learn_from_library
from assist_nodes.recognition.hmm import HALF_HOURS
from assist_nodes.recognition.labels import UNRECOGNISED, everyday_name
from assist_nodes.recognition.learning.plain import baum_welch
from assist_nodes.recognition.scoring import Score
from assist_nodes.recognition.stage import RecognitionStage, RecognitionState
from assist_nodes.sensing.stage import SensingStage, SensingState
from assist_nodes.stage import Stage
from benchmarks.recognising.data import DataSet

_PULSE = 2.0  # seconds of motion, where a log has lost its OFF rows
_MEALS = (7, 8, 12, 18)


def cold_scores(data: DataSet, *, adapt: bool) -> dict[str, Score]:
    (history,), (rows,) = data.training, data.test
    plan, library = _plan(history), load_library()
    ends = np.arange(rows[0].time // MINUTE + 1, rows[-1].time // MINUTE) * MINUTE

    def sampled(times: Sequence[float], names: Sequence[str]) -> list[str]:
        return [names[place - 1] for place in np.searchsorted(times, ends, "right")]

    def live(model: ColdModel | None) -> list[str]:
        said = _run(RecognitionStage(plan, RecognitionState(), cold=model), _sense(plan, rows))
        told = [(e.time, e.activity) for e in said if isinstance(e, ActivityEstimate)]
        return sampled(*zip((0.0, UNRECOGNISED), *told, strict=True))

    names = {label: everyday_name(label, library) for label in {row.activity for row in rows}}
    mapped = [n if (n := names[row.activity]) in library.everyday else UNRECOGNISED for row in rows]
    truth = sampled([row.time for row in rows], mapped)
    answers = {"room and hour": sampled(*_room_and_hour(plan, rows, ends)), "library": live(None)}
    if adapt:
        answers["Baum-Welch"] = live(_adapted(plan, history))
    return {name: Score(truth, said) for name, said in answers.items()}


def _plan(rows: Sequence[Row]) -> CarePlan:
    """What an installer would know. In these flats the living room's door leads outside."""
    types = {"M": SensorType.MOTION, "D": SensorType.CONTACT}
    sensors = {
        name: Sensor(type=types[name[0]], room=room, exit=name[0] == "D" and room == "LivingRoom")
        for name, room in sorted({(row.sensor, row.room) for row in rows})
        if name[0] in types and len(room) > 2
    }
    home = Home(rooms={sensor.room: Room() for sensor in sensors.values()}, sensors=sensors)
    return CarePlan(home=home, person=Person(name="Resident", timezone=ZoneInfo("UTC")))


def _sense(plan: CarePlan, rows: Sequence[Row]) -> list[Event]:
    readings = [Reading(r.time, r.sensor, level) for r in rows if (level := word_level(r.value))]
    motion = [one for one in readings if one.sensor[0] == "M"]
    if sum(one.level is Level.INACTIVE for one in motion) < len(motion) / 10:
        readings += [replace(one, time=one.time + _PULSE, level=Level.INACTIVE) for one in motion]
    return _run(SensingStage(plan, SensingState()), sorted(readings, key=lambda one: one.time))


def _run(stage: Stage, events: Sequence[Event]) -> list[Event]:
    said: list[Event] = []
    for event in events:
        while (due := stage.next_wake()) < event.time:
            said += stage.wake(due)
        said += stage.handle(event)
    return said


def _room_and_hour(
    plan: CarePlan, rows: Sequence[Row], ends: Sequence[float]
) -> tuple[Sequence[float], list[str]]:
    """By the last room with a sign of life, and "out" whenever sensing says possibly out."""
    library, events = load_library(), _sense(plan, rows)[::-1]
    room, out, answers = "", False, []
    for end in ends:
        while events and events[-1].time <= end:
            match event := events.pop():
                case Presence():
                    out = event.possibly_out
                case SensorChange(life=True):
                    room = room_kind(library, plan.home.sensors[event.sensor].room)
        hour = end % DAY // HOUR
        by_room = {
            "bedroom": "sleeping" if hour >= 21 or hour < 8 else UNRECOGNISED,
            "bathroom": "bathroom use",
            "kitchen": "cooking",
            "living room": "eating" if hour in _MEALS else "relaxing",
        }
        answers.append("out" if out else by_room.get(room, UNRECOGNISED))
    return ends, answers


def _adapted(plan: CarePlan, history: Sequence[Row]) -> ColdModel:
    """Three cautious passes of Baum-Welch over the unlabelled history."""
    fittings = Fittings(load_library(), plan.home)
    model = learn_from_library(fittings, Random(0))
    events = [e for e in _sense(plan, history) if isinstance(e, SensorChange | Presence)]
    first, end = int(events[0].time // MINUTE), int(events[-1].time // MINUTE)
    seen = Minutes(fittings).summarise(events, first, end)
    half_hours = np.arange(first, end) // 30 % HALF_HOURS
    hints = model.hmm.emission[-HALF_HOURS:]
    hmm = baum_welch(
        model.hmm, model.kinds, seen, [len(seen)], hints, half_hours, passes=3, inertia=0.5
    )
    return replace(model, hmm=hmm)
