from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from assist_nodes.careplan.loader import load_plan
from assist_nodes.careplan.wording import Wording, shipped
from assist_nodes.errors import InputError
from assist_nodes.pipeline.live_plan import LivePlan
from assist_nodes.resources import CONFIG

PLAN = "home: {rooms: [hall]}\nperson: {name: Oma, timezone: UTC}\nwording: de.yaml\n"


def plan_with(folder, wording, encoding="utf-8"):
    (folder / "de.yaml").write_text(wording, encoding=encoding, newline="")
    (folder / "care.yaml").write_text(PLAN)
    return folder / "care.yaml"


def test_a_file_changes_its_own_entries_and_no_others(tmp_path):
    file = plan_with(tmp_path, 'Say.Greet: "Grüß dich, {person}."\r\n', "utf-8-sig")
    words = load_plan(file).words
    assert words("say.greet", person="{Oma}") == "Grüß dich, {Oma}."
    assert words("say.thanks") == "You are welcome."


def test_a_whole_copy_of_the_shipped_file_loads(tmp_path):
    file = plan_with(tmp_path, (CONFIG / "wording.yaml").read_text())
    assert load_plan(file).wording == shipped()


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('say.greet: "Hallo {name}"', "unknown placeholder {name}; it may use {person}"),
        ('say.greet: "{person.__class__}"', "unknown placeholder"),
        ('say.greet: "{person:>999999999}"', "unknown placeholder"),
        ('say.greet: "{}"', "unknown placeholder"),
        ('say.greet: "Hallo {person"', "a brace"),
        ("say.greet: {person}", "in quotes"),
        ("say.greet:", "in quotes"),
        ("say.great: Hallo", "Did you mean 'say.greet'"),
        ('hear.call: "ruf {contact} an | ruf an"', "needs {contact}"),
        ("time.weekdays: Montag | Dienstag", "needs 7 items"),
        ("version: 2", "only `version: 1`"),
    ],
)
def test_a_bad_entry_is_refused_at_its_own_line(tmp_path, entry, cause):
    with pytest.raises(InputError) as refusal:
        load_plan(plan_with(tmp_path, f"say.thanks: Bitte.\n{entry}\n"))
    assert "de.yaml:2:" in str(refusal.value)
    assert cause in str(refusal.value)


def test_an_edit_of_the_file_reaches_a_running_home(tmp_path):
    live = LivePlan(plan_with(tmp_path, "say.thanks: Bitte."))
    (tmp_path / "de.yaml").write_text("say.thanks: Gern geschehen.")
    assert live.current().words("say.thanks") == "Gern geschehen."


@pytest.mark.parametrize(
    ("hour", "said"),
    [(0, "12:05 at night"), (5, "5:05 in the morning"), (12, "12:05 in the afternoon")],
)
def test_the_time_is_said_with_the_part_of_the_day(hour, said):
    moment = datetime(2027, 1, 4, hour, 5, tzinfo=ZoneInfo("UTC"))
    assert Wording().clock("time.spoken", moment) == said
