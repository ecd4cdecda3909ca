import pytest

from assist_nodes.events.decisions import Decision
from assist_nodes.events.tasks import Finding

PHONE = {"phone": {"type": "contact", "room": "living room"}}


def test_a_wrong_order_has_its_evidence_and_is_a_decision(pasta_flat):
    home = pasta_flat()
    home.start_on_a_dry_pot()
    assert home.findings() == [("wrong_order", "fill the pot")]
    why = (
        "In pasta, 'turn on the stove' came at 09:00, and no sensor had shown 'fill the pot', "
        "which comes before it."
    )
    assert [(one.kind, one.rule, one.why) for one in home.all(Decision)] == [
        ("finding", "pasta", why)
    ]


def test_the_same_signals_are_no_finding_when_they_could_be_any_meal(flat):
    home = flat(activities=["pasta"])
    home.start_on_a_dry_pot()
    assert home.findings() == []


def test_pasta_that_is_never_rinsed_is_abandoned(pasta_flat):
    home = pasta_flat()
    home.put_pasta_on()
    home.use("pantry", "fridge")
    home.wait(9)
    home.use("cupboard")
    home.off("stove")
    home.wait(60)
    assert ("abandoned", "rinse the pasta") in home.findings()


def test_an_omission_is_found_when_the_task_ends(flat, tmp_path):
    steps = "{boil: {starts: kettle}, get a cup: {using: cupboard}, toast: {starts: toaster}}"
    task = f"{{room: kitchen, per_day: 50, parts: {{p: {{steps: {steps}}}}}}}"
    (tmp_path / "more.yaml").write_text(f"tasks: {{breakfast: {task}}}")
    home = flat(library=tmp_path, more={"toaster": {"type": "power", "room": "kitchen"}})
    home.use("kettle", "toaster")
    home.wait(60)
    assert home.findings() == [("wrong_order", "get a cup"), ("omitted", "get a cup")]


@pytest.mark.parametrize("tap", ["absent", "unavailable", "already running"])
def test_a_step_that_could_go_unseen_is_never_a_slip(pasta_flat, tap):
    home = pasta_flat(without=["tap"] * (tap == "absent"))
    if tap != "absent":
        home.read("tap", "unavailable" if tap == "unavailable" else "active")
    home.start_on_a_dry_pot()
    home.wait(120)
    assert home.progress("pasta")
    assert "fill the pot" not in [subject for _, subject in home.findings()]


def test_a_stall_is_overlong_and_then_abandoned(flat):
    home = flat(activities=["pasta"])
    home.put_pasta_on()
    home.use("pantry", "fridge", "fridge")
    home.wait(25)
    assert home.findings() == []
    home.wait(5)
    assert home.findings() == [("overlong", "take the strainer")]
    home.wait(20)
    assert home.findings()[1:] == [("abandoned", "take the strainer")]


@pytest.mark.parametrize(("calls", "found"), [(2, []), (3, [("repetition", "dial the number")])])
def test_repetition(flat, calls, found):
    home = flat(more=PHONE)
    home.use(*["phone"] * calls)
    home.wait(60)
    assert home.findings() == found


@pytest.mark.parametrize(("minutes", "found"), [(4, []), (600, [("left_on", "fridge")])])
def test_an_open_fridge_is_found_once(flat, minutes, found):
    home = flat()
    home.on("fridge")
    home.wait(minutes)
    home.off("fridge")
    home.wait(10)
    assert home.findings() == found


def test_a_stove_is_left_on_only_with_the_person_elsewhere(flat):
    home = flat()
    home.on("stove")
    home.use("kitchen motion")
    home.wait(45)
    home.use("bedroom motion")
    home.wait(29)
    assert home.findings() == []
    home.wait(2)
    assert [finding.why for finding in home.all(Finding)] == [
        "'stove' has been on since 09:00, with nobody seen in the kitchen since 09:45."
    ]


def test_a_late_off_from_a_power_sensor_is_allowed_for(flat):
    home = flat(more={"tap": {"type": "power", "room": "kitchen", "off_after": "10 min"}})
    home.use("tap", "bedroom motion")
    home.wait(60)
    assert home.findings() == []
