"""Stands where the care stage does: journals decisions, and makes their batches."""

import time

from assist_nodes.events.decisions import Concern, Decision, Kind
from assist_nodes.journal.writer import Checkpoint, Journal
from assist_nodes.pipeline.batch import Batch
from test.support.scenario import make_plan

HOME = """\
person: {name: Dad, timezone: Europe/London}
home:
  rooms: [hall]
  sensors:
    door: {type: contact, room: hall, exit: true}
    pendant: {type: sos}
alerts:
  night: {type: exit, sensor: door, between: 22:00-06:00}
medications:
  pills: {at: 08:00}
"""


def plan_with(folder, more="", **contacts):
    entries = [f"  {name}: {{notify: {urls!r}}}\n" for name, urls in contacts.items()]
    listed = "".join(entries) or "  ann: {notify: '${ANN_URL}'}\n"
    return make_plan(folder, f"contacts:\n{listed}{more}", HOME)


def call(text, to="ann", *, episode="", kind=Kind.NOTIFY, age=0.0, urgent=False, rule="night"):
    named = {"text": text, "to": to, "episode": episode, "kind": kind, "urgent": urgent}
    return Decision(time.time() - age, concern=Concern.ALERT, rule=rule, why="Test.", **named)


class Care:
    def __init__(self, folder):
        self.journal = Journal(folder, "care")
        saved = self.journal.load()
        self.seq = saved.seq if saved else 0

    def decide(self, *events):
        previous, self.seq, now = self.seq, self.seq + 3, time.time()
        self.journal.add(self.seq, previous, now, events)
        self.journal.commit(Checkpoint(self.seq, self.seq, now, {}, ""), durable=False)
        return Batch("care", self.seq, previous, now, events)
