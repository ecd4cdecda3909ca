import re
from pathlib import Path

from assist_nodes.careplan import model
from assist_nodes.careplan.loader import load_plan
from assist_nodes.resources import CONFIG

PAGE = (Path(__file__).parents[2] / "docs/care-plan.md").read_text(encoding="utf-8")


def test_the_example_plan_loads():
    plan = load_plan(CONFIG / "care.yaml")
    assert list(plan.medications) == ["morning pills", "evening pills"]
    assert list(plan.activities) == ["pasta"]
    assert plan.home.map.is_file()


def test_every_example_in_the_reference_loads(load):
    examples = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
    assert len(examples) >= 3
    for text in examples:
        assert load(text).person.name


def test_the_reference_has_every_key():
    parts = [getattr(model, name) for name in model.__all__]
    keys = {key for part in parts for key in getattr(part, "model_fields", ())}
    assert len(keys) > 50
    assert [key for key in sorted(keys) if f"`{key}`" not in PAGE] == []
