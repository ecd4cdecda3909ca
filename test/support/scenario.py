"""Plays a few lines of events to the care rules, and gives back what they decided."""

from contextlib import closing
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from assist_nodes.careplan.loader import load_plan
from assist_nodes.events.decisions import Decision, Kind
from assist_nodes.events.inputs import Acknowledgement, DoseConfirmation, Level, Reading
from assist_nodes.pipeline.drive import drive
from assist_nodes.pipeline.loop import Loop
from assist_nodes.pipeline.playback import Playback

ZONE = ZoneInfo("Europe/London")
MONDAY = "2027-02-01"
CARE_STAGES = ("sensing", "care", "dialogue")
HOME = """\
person: {name: Dad, timezone: Europe/London, quiet_hours: 22:00-07:00}
contacts:
  ann: {notify: "${ANN_URL}"}
  bob: {notify: "${BOB_URL}"}
  centre: {notify: "${CENTRE_URL}"}
escalation: {call: [ann, bob], next_after: 10 min}
home:
  rooms: [hall, kitchen, bedroom]
  sensors:
    door: {type: contact, room: hall, exit: true}
    back door: {type: contact, room: kitchen, exit: true}
    box: {type: contact, room: kitchen}
    fridge: {type: contact, room: kitchen}
    hob: {type: power, room: kitchen, on_above: 50}
    coat: {type: contact, room: hall}
    hall: {type: motion, room: hall}
    kitchen: {type: motion, room: kitchen}
    bedroom: {type: motion, room: bedroom}
"""
LEVELS = {"on": Level.ACTIVE, "off": Level.INACTIVE, "lost": Level.UNAVAILABLE}


def at(text, day=MONDAY):
    """`08:00`, `08:00:30`, or `08:00+2` for two days later."""
    clock, _, days = text.partition("+")
    moment = datetime.fromisoformat(f"{day}T{clock}") + timedelta(days=int(days or 0))
    return moment.replace(tzinfo=ZONE).timestamp()


def clock(time, day=MONDAY):
    moment = datetime.fromtimestamp(time, ZONE)
    days = (moment.date() - datetime.fromisoformat(day).date()).days
    return f"{moment:%H:%M:%S}".removesuffix(":00") + (f"+{days}" if days else "")


def inputs(log, day=MONDAY):
    """Entries like `08:00 box on`, `08:00 box =on` (a snapshot) or `08:00 @ack pills`."""
    for entry in filter(str.strip, log.replace("\n", ";").split(";")):
        when, *name, value = entry.split()
        time, name = at(when, day), " ".join(name)
        if name.startswith("@"):
            yield {"@ack": Acknowledgement, "@taken": DoseConfirmation}[name](time, value)
        else:
            yield Reading(time, name, LEVELS[value.lstrip("=")], value.startswith("="))


def brief(events, day=MONDAY):
    """Such as `08:30 notify ann; 10:00 missed`."""
    words = {Kind.PROMPT: "prompt", Kind.NOTIFY: "notify {0.to}", Kind.CLEAR: "clear {0.to}"}
    words[Kind.DOSE] = "{0.status}"
    told = [e for e in events if isinstance(e, Decision) and e.kind in words]
    return "; ".join(f"{clock(e.time, day)} {words[e.kind].format(e)}" for e in told)


def make_plan(folder, rules, home=HOME):
    path = folder / "care.yaml"
    path.write_text(home + rules)
    return load_plan(path)


def run(plan, events, start, until, folder=None, stages=CARE_STAGES):
    with closing(Loop(plan, folder, stages=stages)) as loop:
        start = max(start, loop.time)
        return list(drive(loop, Playback(events, start=start), start=start, until=until))


def play(folder, rules, log="", runs="06:00-12:00", *, more=(), home=HOME, day=MONDAY):
    """`runs` are the spans in which the system is up, such as `06:00-08:05, 08:20-12:00`."""
    plan = make_plan(folder, rules, home)
    events = sorted([*inputs(log, day), *more], key=lambda event: event.time)
    spans = [[at(end.strip(), day) for end in span.split("-")] for span in runs.split(",")]
    return [made for span in spans for made in run(plan, events, *span, folder / "state")]


def texts(events, kind):
    return [e.text for e in events if isinstance(e, Decision) and e.kind == kind]
