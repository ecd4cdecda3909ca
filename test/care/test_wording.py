from string import Formatter

import pytest

from assist_nodes.care import protocols
from assist_nodes.care.wording import TEXTS, word
from assist_nodes.resources import CONFIG

MESSAGES = [key for key in TEXTS if "." in key and not key.endswith((".prompt", ".kept", "places"))]


@pytest.mark.parametrize("key", MESSAGES)
def test_a_message_fits_in_one_text_whatever_the_names(key):
    fields = [field for _, field, *_ in Formatter().parse(TEXTS[key]) if field]
    values = {
        f: "28 Sep 08:00" if f in ("at", "now") else "A {very} long name " * 9 for f in fields
    }
    text = TEXTS["emergency"] + word(key, **values)
    assert len(text) <= 160
    assert "28 Sep 08:00" in text
    assert text.endswith(TEXTS[key].rpartition("}")[2])


def test_no_text_calls_it_fall_detection():
    assert not [text for text in TEXTS.values() if "fall" in text.lower() or "fell" in text.lower()]


@pytest.mark.parametrize("name", ["DOSE", "REMINDER", "CALLS"])
def test_the_manual_shows_each_machine_as_it_is(name):
    manual = (CONFIG.parent / "docs" / "rules.md").read_text()
    assert getattr(protocols, name).diagram() in manual
