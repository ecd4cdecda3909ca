import pytest

from assist_nodes.careplan.loader import load_plan
from benchmarks.slips import DATA, HERE, TARGETED, Burner, diagnose, errors_found, read_people


@pytest.mark.skipif(not (DATA / "adlerror").is_dir(), reason="the WSU data is not in ASSIST_DATA")
def test_a_development_recording_with_errors_and_one_without():
    plan = load_plan(HERE / "adl" / "care.yaml")
    people = {person.name: person for person in read_people()}
    assert errors_found(diagnose(plan, people["p18"], Burner(2.94, 1))) == set(TARGETED)
    assert diagnose(plan, people["p01"], Burner(2.94, 1)) == []
