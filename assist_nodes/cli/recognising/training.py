"""From labelled rows to a model."""

from collections.abc import Callable, Sequence
from datetime import UTC
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np

from assist_nodes.careplan.model import CarePlan
from assist_nodes.cli.recognising.channels import survey
from assist_nodes.cli.recognising.listener import Listener, written_zone
from assist_nodes.errors import InputError
from assist_nodes.logs.rows import Row
from assist_nodes.recognition.changes import Change, Recording
from assist_nodes.recognition.hmm import Hmm
from assist_nodes.recognition.labels import Spellings
from assist_nodes.recognition.learning.ensemble import learn_ensemble
from assist_nodes.recognition.learning.plain import learn_plain
from assist_nodes.recognition.model import Ensemble, Model

MOST_SENSORS, MOST_ACTIVITIES = 300, 64
FEWEST_CHANGES, MOST_CHANGES = 10, 200_000
_MOST_CELLS = 10_000_000  # changes times sensors, which training holds in about 600 MB

Log = tuple[Path, Sequence[Row]]


def train(
    logs: Sequence[Log],
    note: Callable[[str], None],
    *,
    plan: CarePlan | None = None,
    plain: bool = False,
    report: Callable[[float], None] = lambda share: None,
) -> Model:
    """The logs were read in the plan's time zone or, with no plan, in UTC."""
    rows = [row for _, some in logs for row in some]
    source = logs[0][0] if len(logs) == 1 else ""
    if rows and not any(row.activity for row in rows):
        raise InputError("no row has an activity; add the column `activity`", file=source)
    channels, ignored = survey(rows, plan.home.sensors if plan else None)
    if len(channels) > MOST_SENSORS:
        problem = f"there are {len(channels)} sensors, and {MOST_SENSORS} is the most; give --plan"
        raise InputError(problem, file=source)
    if unused := [name for name in ignored if not name.startswith("@")]:
        why = "not in the plan, or never active" if plan else "neither switches nor meters"
        note(f"left out as {why}: {', '.join(unused[:10])}{', ...' * (len(unused) > 10)}")
    zone = plan.person.timezone if plan else None
    if not plan and rows and all(written_zone(row) == UTC for row in rows):
        zone = ZoneInfo("UTC")
        note("the times are in UTC; give --plan for hours that follow the home's clock changes")

    spelling, heard = Spellings(), []
    for path, some in logs:
        listener = Listener(channels, ignored, zone, path, note)
        heard.append([(c, spelling(row.activity)) for row in some if (c := listener.hear(row))])
    heard = _latest(heard, min(MOST_CHANGES, _MOST_CELLS // max(len(channels), 1)), note)
    activities = sorted({label for one in heard for _, label in one})
    if (count := sum(map(len, heard))) < FEWEST_CHANGES:
        problem = f"the sensors change {count} times, and learning needs {FEWEST_CHANGES} at least"
        raise InputError(problem, file=source)
    if not 2 <= len(activities) <= MOST_ACTIVITIES:
        problem = f"learning needs 2 to {MOST_ACTIVITIES} activities, not {len(activities)}"
        raise InputError(problem, file=source)

    number = {label: place for place, label in enumerate(activities)}
    recordings = [Recording([c for c, _ in one], [number[a] for _, a in one]) for one in heard]
    sizes = {"channels": len(channels), "activities": len(activities)}
    core: Ensemble | Hmm
    if plain:
        core = learn_plain(recordings, **sizes)
    else:
        core = learn_ensemble(recordings, **sizes, rng=np.random.default_rng(0), report=report)
    return Model(tuple(activities), channels, ignored, zone.key if zone else "", bool(plan), core)


def _latest(
    heard: list[list[tuple[Change, str]]], most: int, note: Callable[[str], None]
) -> list[list[tuple[Change, str]]]:
    """In time order, whatever the order of the files."""
    kept: list[list[tuple[Change, str]]] = []
    if sum(map(len, heard)) > most:
        note(f"learning from the latest {most:,} changes only")
    for one in sorted(filter(None, heard), key=lambda one: one[-1][0].time, reverse=True):
        if most > 0:
            kept.insert(0, one[-most:])
        most -= len(one)
    return kept
