import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from assist_nodes.web.setup.splice import put

TEXT = """\
# top
contacts:
  ann: {phone: +15555550100, notify: ${ANN}}  # hers
Medications:
  Pills:
    at: 08:00   # early
    days:
      - mon
      - tue
    # about kept
    kept: |
      shelf
  # the other
  drops: {at: 9:00, sensor: box}
alerts:
"""


@pytest.mark.parametrize(
    ("path", "value", "old", "new"),
    [
        ("medications/pills/at", "09:30", "08:00   #", "09:30   #"),
        ("medications/pills/days", ["sun"], "days:\n      - mon\n      - tue", "days: [sun]"),
        ("medications/pills/kept", "a: b", "kept: |\n      shelf", 'kept: "a: b"'),
        ("medications/pills/remind/times", "2", "shelf\n", "shelf\n    remind:\n      times: 2\n"),
        ("medications/pills/days", None, "    days:\n      - mon\n      - tue\n", ""),
        ("medications/drops/at", None, "at: 9:00, ", ""),
        ("medications/drops/late", "1 h", "box}", "box, late: 1 h}"),
        ("medications/drops/nothing", None, "", ""),
        ("alerts/hob/type", "left_on", "alerts:\n", "alerts:\n  hob:\n    type: left_on\n"),
        ("contacts/ann/notify", "${B}", "${ANN}}", '"${B}"}'),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_that_entry_changes(path, value, old, new, newline):
    edited = put(TEXT.replace("\n", newline), path.split("/"), value)
    assert edited == TEXT.replace(old, new).replace("\n", newline)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    words=st.text(
        st.characters(exclude_categories=["Cs", "Cc", "Cn", "Zl", "Zp"]), min_size=1, max_size=30
    )
)
@pytest.mark.parametrize("text", ["a: {b: c}\n", "a:\n  b: c\n"])
def test_whatever_is_typed_stays_text(text, words):
    edited = put(put(text, ["a", "b"], words), [f"x{words}", "d"], [words])
    assert yaml.load(edited, yaml.BaseLoader) == {"a": {"b": words}, f"x{words}": {"d": [words]}}
