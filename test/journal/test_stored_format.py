"""A journal of format 1 must open in every release. Never make `format-1.sql` anew."""

import sqlite3
from contextlib import closing
from pathlib import Path

from assist_nodes.journal.reader import batches_after
from assist_nodes.pipeline.routes import ROUTES
from test.support.scenario import at, brief, inputs, make_plan, run

RULES = """
medications: {pills: {at: 21:30, sensor: box}}
reminders: {teeth: {at: 21:00, say: Teeth.}}
alerts: {night: {type: exit, sensor: door, between: 22:00-06:00}}
"""
# It was written from 18:00 to 22:20 by this log.
LOG = "20:00 hob on; 20:01 fridge on; 21:10 box on; 21:11 box off; 22:00 door on; 22:10 @ack night"


def test_it_opens_whole_and_carries_on(tmp_path):
    dumps = Path(__file__).with_name("format-1.sql").read_text().split("-- stage: ")[1:]
    for stage, script in (dump.split("\n", 1) for dump in dumps):
        with closing(sqlite3.connect(tmp_path / f"{stage}.db")) as sql:
            sql.executescript(f"{script} PRAGMA user_version = 1;")
    log = inputs(f"{LOG}; 22:30 box on")
    made = run(make_plan(tmp_path, RULES), log, at("22:20"), at("23:15"), tmp_path, ROUTES)
    assert brief(made) == "22:30 extra; 22:30 prompt; 22:30 notify ann; 23:10 notify ann"
    kept = [
        e for stage in ROUTES for *_, events in batches_after(tmp_path, stage, 0) for e in events
    ]
    assert "21:10 taken; 22:00 prompt; 22:05 notify ann" in brief(kept)
