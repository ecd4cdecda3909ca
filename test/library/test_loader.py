import re
from pathlib import Path

import pytest

from assist_nodes.careplan.home import Sensor
from assist_nodes.errors import InputError
from assist_nodes.library.loader import load_library
from assist_nodes.library.matching import room_kind, thing_sensed
from assist_nodes.library.names import guided_activities, recognised_activities

TOAST = """\
tasks:
  toast:
    room: kitchen
    parts:
      make:
        steps:
          take the bread: {using: pantry}
          start the toaster: {starts: toaster, takes: 5 s}
          wait for the toast: {wait: 2 min}
"""


def load(folder, text):
    (folder / "more.yaml").write_bytes(text.encode())
    return load_library(folder / "more.yaml")


def test_the_shipped_names():
    assert set(guided_activities()) == {
        *("pasta", "tea", "coffee", "oatmeal", "soup", "medication", "hand washing"),
        *("washing up", "laundry", "phone call", "watching a film", "going to bed"),
    }
    assert set(recognised_activities()) == {
        *("sleeping", "cooking", "eating", "washing up", "taking medicine", "bathroom use"),
        *("relaxing", "out"),
    }


def test_a_folder_adds_and_replaces(tmp_path):
    (tmp_path / "a.yaml").write_text(TOAST.replace("  toast:", "  tea:"))
    (tmp_path / "b.YML").write_text(TOAST + "everyday: {gardening: {hours: 9am to 5pm}}")
    (tmp_path / "notes.txt").write_text("not: [yaml")
    library = load_library(tmp_path)
    assert library.tasks["tea"].parts == library.tasks["toast"].parts
    assert "pasta" in library.tasks
    assert "gardening" in recognised_activities(tmp_path)
    assert "toast" not in guided_activities()


def test_a_step_follows_the_one_above_unless_it_says_otherwise(tmp_path):
    steps = load(tmp_path, TOAST + "          get a plate: {after: []}").tasks["toast"].steps
    assert [step.after for step in steps.values()] == [
        (),
        ("take the bread",),
        ("start the toaster",),
        (),
    ]


def test_a_file_as_people_save_it_means_the_same(tmp_path):
    typed = "\ufeff" + TOAST.title().replace("2 Min", "120 seconds").replace("\n", "\r\n")
    assert load(tmp_path, typed) == load(tmp_path, TOAST)


@pytest.mark.parametrize(
    ("old", "new", "line", "problem"),
    [
        ("using:", "usng:", 7, "Did you mean 'using'?"),
        ("pantry", "pantri", 7, "Did you mean 'pantry'?"),
        ("kitchen", "kitchn", 3, "Did you mean 'kitchen'?"),
        ("2 min", "2", 9, "no unit"),
        ("takes: 5 s", "fails: 1", 8, "must be from 0 to 0.95"),
        ("takes: 5 s", "times: 1.5", 8, "whole number"),
        ("takes: 5 s", "using: pantry", 8, "both `using` and `starts`"),
        ("{using: pantry}", "{after: wait for the toast}", 7, "cycle"),
        ("{using: pantry}", "[pantry]", 7, "expected names"),
        ("starts: toaster", "starts: stove", 2, "'toast' cannot be finished"),
        ("starts: toaster", "stops: stove", 2, "no step above it starts"),
        ("    room: kitchen\n", "", 4, "needs a room"),
        ("wait for the toast", "Take the bread", 9, "repeated"),
        ("tasks:", "version: 2\ntasks:", 1, "not a version that this release reads"),
        ("steps:\n", "steps:\n" + "".join(f"          s{n}:\n" for n in range(8)), 5, "split it"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, old, new, line, problem):
    with pytest.raises(InputError, match=rf"more.yaml:{line}: .*{re.escape(problem)}"):
        load(tmp_path, TOAST.replace(old, new))


def test_a_missing_file_an_empty_folder_and_a_clash_are_refused(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        load_library(tmp_path / "absent.yaml")
    with pytest.raises(InputError, match=r"no \.yaml file"):
        load_library(tmp_path)
    for name in "ab":
        (tmp_path / f"{name}.yaml").write_text(TOAST)
    with pytest.raises(InputError, match=r"b.yaml:2: 'toast' is defined at .*a.yaml:2"):
        load_library(tmp_path)


def test_the_manuals_example_loads(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "activities.md").read_text()
    example = next(one for one in re.findall(r"```yaml\n(.*?)```", manual, re.S) if "tasks:" in one)
    assert "toast" in load(tmp_path, example).tasks


@pytest.mark.parametrize(
    ("name", "settings", "thing"),
    [
        ("plug 3", {"type": "power", "object": "Hob"}, "stove"),
        ("Oven_door", {"type": "contact"}, "oven"),
        ("medicine cupboard", {"type": "contact"}, "pillbox"),
        ("washing machine door", {"type": "contact"}, "washing machine door"),
        ("tape recorder", {"type": "power"}, ""),
        ("stove motion", {"type": "motion"}, ""),
        ("sink", {"type": "leak"}, ""),
    ],
)
def test_a_sensor_is_matched_by_its_object_or_its_name(name, settings, thing):
    assert thing_sensed(load_library(), name, Sensor(room="kitchen", **settings)) == thing


def test_rooms_are_matched_by_their_words():
    rooms = ["Mum's Bedroom", "lounge", "Garage"]
    kinds = [room_kind(load_library(), room) for room in rooms]
    assert kinds == ["bedroom", "living room", "garage"]
