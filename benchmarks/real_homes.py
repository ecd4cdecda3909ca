"""The example plan's alerts over real homes, against their Leave_Home and Enter_Home labels.

ASSIST_HOMES holds CASAS homes as text with six columns. See docs/evidence.md.
"""

import argparse
import os
import sys
from collections import Counter
from datetime import datetime
from pathlib import Path

from assist_nodes.careplan.loader import load_plan
from assist_nodes.careplan.model import CarePlan, ExitAlert, LeftOnAlert
from assist_nodes.careplan.schedule import Calendar
from assist_nodes.events.base import DAY, MINUTE, Event
from assist_nodes.events.decisions import Decision
from assist_nodes.events.home import Presence
from assist_nodes.logs.rows import Row, read_rows
from assist_nodes.pipeline.drive import drive
from assist_nodes.pipeline.loop import Loop
from assist_nodes.pipeline.playback import Playback
from assist_nodes.resources import CONFIG
from assist_nodes.simulation.truth import Span
from benchmarks.caring.casas import absences, describe, gaps, with_entrance
from benchmarks.caring.trial import calls_in, messages_in

LONG_ENOUGH = 5 * MINUTE  # out at night for longer than this, there must be a call
_COLUMNS = ("night out", "night in", "still out", "still in", "log gap")


def replay(example: CarePlan, rows: list[Row], *, entrance: bool) -> list[Event]:
    """The decisions of the alerts alone, and each `Presence`. No stove here has a sensor."""
    home, readings = describe(rows)
    home = with_entrance(home, readings) if entrance else home
    alerts = {name: it for name, it in example.alerts.items() if not isinstance(it, LeftOnAlert)}
    nothing_else = {"medications": {}, "reminders": {}, "activities": {}}
    plan = example.model_copy(update={"home": home, "alerts": alerts, **nothing_else})
    start, loop = rows[0].time, Loop(plan, stages=("sensing", "care"))
    events = drive(loop, Playback(readings, start=start), start=start, until=rows[-1].time)
    return [event for event in events if isinstance(event, Decision | Presence)]


def nights_out(plan: CarePlan, spans: list[Span]) -> list[Span]:
    between = next(it.between for it in plan.alerts.values() if isinstance(it, ExitAlert))
    calendar = Calendar(plan.person.timezone)
    nights = [(span, next(calendar.spans(between, after=span[0]))[0]) for span in spans]
    return [(left, back) for (left, back), dusk in nights if back - max(left, dusk) > LONG_ENOUGH]


def tally(
    plan: CarePlan, rows: list[Row], *, entrance: bool, verbose: bool = False
) -> Counter[str]:
    events, spans, silences = replay(plan, rows, entrance=entrance), absences(rows), gaps(rows)
    messages, presences = messages_in(events), [e for e in events if isinstance(e, Presence)]
    logged = rows[-1].time - rows[0].time - sum(end - start for start, end in silences)
    counts = Counter({"seconds": int(logged)})

    def note(what: str, moment: float) -> None:
        counts[what] += 1
        if verbose:
            print(f"  {datetime.fromtimestamp(moment, plan.person.timezone):%F %T} {what}")

    for call in calls_in(messages):
        kind = "night" if isinstance(plan.alerts[call.rule], ExitAlert) else "still"
        where = "out" if _inside(spans, call.time) else "in"
        note("log gap" if _inside(silences, call.time) else f"{kind} {where}", call.time)
    for left, back in spans:
        if back - left > LONG_ENOUGH:
            counts["absences"] += 1
            so_far = [one.possibly_out for one in presences if one.time <= left + LONG_ENOUGH]
            if not (so_far and so_far[-1]):
                note("unseen", left)
    for left, back in nights_out(plan, spans):
        counts["nights out"] += 1
        if not any(left <= message.time < back for message in messages):
            note("missed", left)
    return counts


def _inside(spans: list[Span], moment: float) -> bool:
    return any(start <= moment < end for start, end in spans)


def _show(name: str, counts: Counter[str]) -> None:
    weeks = counts["seconds"] / (7 * DAY)
    cells = "".join(f"{counts[key] / weeks:7.2f} ({counts[key]:3})" for key in _COLUMNS)
    nights, days = "{missed} of {nights out}", "{unseen} of {absences}"
    losses = f"{nights.format_map(counts):>15}{days.format_map(counts):>17}"
    print(f"{name:7}{weeks:6.1f}{cells}{losses}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--homes", type=Path, default=os.environ.get("ASSIST_HOMES"))
    parser.add_argument("--plan", type=Path, default=CONFIG / "care.yaml")
    parser.add_argument("--verbose", action="store_true", help="List each call and each miss.")
    options = parser.parse_args()
    if not (files := sorted(options.homes.glob("*.txt")) if options.homes else []):
        print("SKIPPED the CASAS homes: not found; set ASSIST_HOMES")
        return 0
    plan = load_plan(options.plan)
    logs = {
        file.stem.partition("-with-")[0]: read_rows(file, plan.person.timezone, lambda note: None)
        for file in files
    }
    print("Calls a week (and in all) of the night and stillness alerts, with the person out or in")
    titles = "".join(f"{key:>13}" for key in _COLUMNS)
    missed = 0
    for entrance, heading in enumerate(("Rooms as logged", "The door in a room of its own")):
        print(f"{heading}\n{'Home':7}{'Weeks':>6}{titles}  nights missed  absences unseen")
        total = Counter[str]()
        for name, rows in logs.items():
            total += (counts := tally(plan, rows, entrance=bool(entrance), verbose=options.verbose))
            _show(name, counts)
        _show("all", total)
        missed += total["missed"] + total["unseen"]
    print(f"Absences missed or unseen: {missed} (target 0){'  MISSED' * bool(missed)}")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
