import pytest

from assist_nodes.errors import InputError
from assist_nodes.pipeline.live_plan import LivePlan

PLAN = "home: home.yaml\nperson: {name: Dad, timezone: UTC}\n"


@pytest.fixture
def care(tmp_path):
    (tmp_path / "home.yaml").write_text("rooms: [hall]")
    (tmp_path / "care.yaml").write_text(PLAN)
    return tmp_path / "care.yaml"


def test_an_edit_of_either_file_counts_once_it_has_settled(care):
    live = LivePlan(care)
    assert not live.poll()
    care.write_text(PLAN.replace("Dad", "Father"))
    assert [live.poll(), live.poll(), live.poll()] == [False, True, False]
    care.with_name("home.yaml").write_text("rooms: [hall, attic]")
    assert [live.poll(), live.poll()] == [False, True]
    assert (live.plan.person.name, list(live.plan.home.rooms)) == ("Father", ["hall", "attic"])


def test_an_edit_that_a_stage_picked_up_first_is_still_announced(care):
    live = LivePlan(care)
    care.write_text(PLAN.replace("Dad", "Father"))
    assert live.current().person.name == "Father"
    assert any([live.poll(), live.poll()])


@pytest.mark.parametrize("spoil", [lambda p: p.write_text("persn: {}"), lambda p: p.unlink()])
def test_a_bad_edit_keeps_the_last_good_plan_even_over_a_restart(care, spoil):
    live = LivePlan(care)
    live.keep_copy()
    good = live.plan
    spoil(care)
    assert [live.poll(), live.poll()] == [False, False]
    for one in (live, LivePlan(care)):
        assert one.current() == good and "care.yaml" in one.problem
    care.write_text(PLAN)
    assert live.current() == good and not live.problem
    assert care.with_name(".care.yaml.last-good").stat().st_mode & 0o077 == 0


def test_a_plan_that_was_never_good_is_refused(care):
    care.write_text("persn: {}")
    with pytest.raises(InputError, match=r"care\.yaml:1"):
        LivePlan(care)
