"""Homes other than the example."""

import shutil

import numpy as np
import pytest
from PIL import Image

from assist_nodes.careplan.loader import load_plan
from assist_nodes.errors import InputError
from assist_nodes.events.base import HOUR
from assist_nodes.events.inputs import Level, Reading
from assist_nodes.resources import CONFIG

MAP = f"map: '{CONFIG / 'maps' / 'flat.yaml'}'"


@pytest.fixture
def plan_with(tmp_path):
    def plan_with(home, rules=""):
        person = "person: {name: Dad, timezone: Europe/Oslo}\ncontacts: {son: {notify: '${SON}'}}"
        (tmp_path / "care.yaml").write_text(f"home: {{{home}}}\n{person}\n{rules}")
        return load_plan(tmp_path / "care.yaml")

    return plan_with


@pytest.mark.parametrize(
    ("home", "message"),
    [
        ("rooms: [hall]", "needs a map"),
        (MAP, "needs a room"),
        (f"{MAP}, rooms: [hall]", "'hall' has none"),
        (f"{MAP}, rooms: {{hall: {{at: [90, 4]}}}}", "'hall'.* is off the map"),
        (f"{MAP}, rooms: {{bed: {{at: [1, 2]}}}}", "'bed'.* free space"),
        (f"{MAP}, rooms: {{a: {{at: [9, 4]}}}}, robot: {{dock: [0.1, 5, 0]}}", "`dock`.* free"),
    ],
)
def test_a_home_that_cannot_be_simulated_is_explained(simulate, plan_with, home, message):
    with pytest.raises(InputError, match=message):
        simulate(plan=plan_with(home))


@pytest.mark.parametrize(("door", "who"), [(0.2, "a person from 'a'"), (0.45, "the robot .*")])
def test_a_door_that_is_too_narrow_is_explained(simulate, plan_with, tmp_path, door, who):
    pixels = np.full((60, 120), 254, np.uint8)
    pixels[round(door / 0.05) :, 60] = 0
    Image.fromarray(pixels).save(tmp_path / "flat.png")
    shutil.copy(CONFIG / "maps" / "flat.yaml", tmp_path)
    home = "map: flat.yaml, rooms: {a: {at: [1, 1]}, b: {at: [4, 1]}}, robot: {dock: [0, 0, 0]}"
    with pytest.raises(InputError, match=f"no way wide enough for {who} to 'b'"):
        simulate(plan=plan_with(home))


def test_one_room_with_no_sensors_and_a_dose_on_the_person_s_word(simulate, steady, plan_with):
    plan = plan_with(
        f"{MAP}, rooms: {{studio: {{at: [3, 6]}}}}", "medications: {drops: {at: '09:00'}}"
    )
    run = simulate(plan=plan, traits=steady(forgets_dose=1))
    assert len(run.when("takes the drops")) == 1
    assert run.decided("drops")[-1].status == "taken"


def test_sensors_are_found_by_object_and_others_stay_at_rest(simulate, steady, plan_with):
    sensors = """
        komfyr: {type: power, room: kjokken, object: stove, on_above: 2500},
        fridge: {type: contact, room: kjokken, invert: true},
        pir: {type: motion, room: stue},
        window: {type: contact, room: stue},
        smoke: {type: smoke, room: stue},
        pendant: {type: sos}"""
    rooms = "stue: {at: [3, 6]}, kjokken: {at: [8, 7]}"
    plan = plan_with(f"{MAP}, rooms: {{{rooms}}}, sensors: {{{sensors}}}")
    run = simulate(15 * HOUR, plan=plan, helped=False, story=True)
    readings = [e for e in run.events if isinstance(e, Reading)]
    assert {e.sensor for e in readings if e.level is Level.ACTIVE} == {"komfyr", "fridge", "pir"}
    assert {e.level for e in readings if e.snapshot} == {Level.INACTIVE}
