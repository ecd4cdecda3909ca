from string import Formatter

import pytest

from assist_nodes.care import protocols
from assist_nodes.care.wording import word
from assist_nodes.careplan.wording import Wording, shipped
from assist_nodes.resources import CONFIG

TEXTS = {key: text for key, text in shipped().items() if not key.startswith("hear.")}
MESSAGES = [key for key, text in TEXTS.items() if "{person}" in text and "{at}" in text]
MESSAGES += [key for key, text in TEXTS.items() if "{now}" in text and ".prompt" not in key]


@pytest.mark.parametrize("key", MESSAGES)
def test_a_message_fits_in_one_text_whatever_the_names(key):
    fields = [field for _, field, *_ in Formatter().parse(TEXTS[key]) if field]
    values = {
        f: "28 Sep 08:00" if f in ("at", "now") else "A {very} long name " * 9 for f in fields
    }
    text = f"{TEXTS['emergency']} {word(Wording(), key, **values)}"
    assert len(text) <= 160
    assert "28 Sep 08:00" in text
    assert text.endswith(TEXTS[key].rpartition("}")[2])


def test_a_translation_too_long_for_one_text_keeps_its_names_and_times():
    words = Wording({"dose.notify": "{person} {rule} {at} " + "lang " * 40})
    text = word(words, "dose.notify", person="Mum", rule="pills", at="28 September 08:00")
    assert text.startswith("Mum pills 28 September 08:00 lang")


def test_no_text_calls_it_fall_detection():
    assert not [text for text in TEXTS.values() if "fall" in text.lower() or "fell" in text.lower()]


@pytest.mark.parametrize("name", ["DOSE", "REMINDER", "CALLS"])
def test_the_manual_shows_each_machine_as_it_is(name):
    manual = (CONFIG.parent / "docs" / "rules.md").read_text()
    assert getattr(protocols, name).diagram() in manual
