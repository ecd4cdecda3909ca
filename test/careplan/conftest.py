from textwrap import dedent

import pytest

from assist_nodes.careplan.loader import load_plan
from assist_nodes.errors import InputError

SECTIONS = {
    "home": """\
home:
  rooms: [hall, kitchen, Living Room]
  sensors:
    Front Door: {type: contact, room: hall, exit: true}
    pillbox: {type: contact, room: kitchen}
    fridge: {type: contact, room: kitchen}
    stove: {type: power, room: kitchen, on_above: 100}
    hall motion: {type: motion, room: hall}
""",
    "person": "person: {name: Mum, timezone: America/New_York, quiet_hours: 21:30-07:00}\n",
    "contacts": """\
contacts:
  Daughter: {phone: +15555550100, notify: ${DAUGHTER_URL}}
  neighbour: {notify: ${NEIGHBOUR_URL}}
""",
}


@pytest.fixture
def write(tmp_path):
    """Writes a plan that starts with the text, and adds the usual sections that it lacks."""

    def write(text):
        text = dedent(text).strip("\n") + "\n"
        usual = [part for key, part in SECTIONS.items() if f"\n{key}:" not in f"\n{text}".lower()]
        path = tmp_path / "care.yaml"
        path.write_text(text + "".join(usual), encoding="utf-8")
        return path

    return write


@pytest.fixture
def load(write):
    return lambda text: load_plan(write(text))


@pytest.fixture
def refusal(load, tmp_path):
    def refusal(text):
        with pytest.raises(InputError) as caught:
            load(text)
        return str(caught.value).replace(f"{tmp_path}/", "")

    return refusal
