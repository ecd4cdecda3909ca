"""Scripted errors found, and false findings, in the WSU `adlerror` and `adlnormal` recordings.

The data is by Cook and Schmitter-Edgecombe (Methods of Information in Medicine, 2009). It is looked
for under $ASSIST_DATA, or else ../shared/data. docs/activities.md gives the method.
"""

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from assist_nodes.careplan.loader import load_plan
from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import HOUR, Event
from assist_nodes.events.inputs import Level, Reading, Started
from assist_nodes.events.tasks import Finding, FindingKind
from assist_nodes.pipeline.runner import Runner

HERE = Path(__file__).resolve().parent
DATA = Path(os.environ.get("ASSIST_DATA", HERE.parent.parent / "shared" / "data")) / "activities"

# The testbed's library was written with these people's recordings in view.
DEVELOPMENT = {f"p{n:02}" for n in (1, 2, 3, 4, 5, 17, 18, 20, 21, 22, 40, 41, 42, 52, 53, 54)}
TASKS = 5
FOLDS = 5
BURNER, TAPS = "AD1-A", ("AD1-B", "AD1-C")
BURNER_LEVELS = (2.88, 2.90, 2.92, 2.94, 2.96, 2.98, 3.00, 3.02)  # each fold chooses one
LEAST_FOUND, MOST_FALSE = 0.9, 0.1

# What a finding must be about to count as finding each error.
ERRORS = {
    "burner left on": {"turn off the stove", BURNER},
    "medicine omitted": {"fetch the medicine"},
    "cleaning without water": {"wash the dishes"},
    "water left on": set(TAPS),
    "wrong number redialled": {"dial the number"},
}
TARGETED = list(ERRORS)[:3]


@dataclass(frozen=True, eq=False)
class Person:
    name: str
    erring: bool
    rows: tuple[tuple[float, str, str], ...]


class Burner(NamedTuple):
    """It is off once this many readings in a row have been at or below the level."""

    level: float
    low_readings: int


def read_people() -> list[Person]:
    """Each person's five files, joined."""
    people = []
    for folder in ("adlnormal", "adlerror"):
        for first in sorted((DATA / folder).glob("p*.t1")):
            files = [first.with_suffix(f".t{task + 1}") for task in range(TASKS)]
            lines = [line.split() for file in files for line in file.read_text().splitlines()]
            rows = [(_moment(*line[:2]), line[2], line[3]) for line in lines if len(line) >= 4]
            rows.sort(key=lambda row: row[0])
            people.append(Person(first.stem, folder == "adlerror", tuple(rows)))
    return people


def _moment(day: str, clock: str) -> float:
    return datetime.fromisoformat(f"{day} {clock}").replace(tzinfo=UTC).timestamp()


def readings(person: Person, burner: Burner) -> Iterator[Reading]:
    low = burner.low_readings
    for time, sensor, value in person.rows:
        if sensor in TAPS:  # they log changes of flow, and never its end
            yield Reading(time, sensor, Level.ACTIVE)
            active = False
        elif sensor == BURNER:
            low = 0 if float(value) > burner.level else low + 1
            active = low < burner.low_readings
        else:
            active = value in ("ON", "OPEN", "ABSENT", "START")
        yield Reading(time, sensor, Level.ACTIVE if active else Level.INACTIVE)


def diagnose(plan: CarePlan, person: Person, burner: Burner) -> list[Finding]:
    """The clock runs on for an hour after the last row, as it would in a home."""
    events: Sequence[Event] = [Started(person.rows[0][0]), *readings(person, burner)]
    for stage in ("sensing", "tracking", "diagnosis"):
        events = Runner(stage, lambda: plan, None).feed(person.rows[-1][0] + HOUR, events).events
    return [event for event in events if isinstance(event, Finding)]


def errors_found(findings: list[Finding]) -> set[str]:
    subjects = {
        one.subject
        for one in findings
        if one.subject != "dial the number" or one.kind is FindingKind.REPETITION
    }
    return {error for error, signs in ERRORS.items() if signs & subjects}


def cross_validate(people: list[Person]) -> dict[Person, list[Finding]]:
    """Each person's findings, under the burner's settings that are best for the other folds."""
    plan = load_plan(HERE / "adl" / "care.yaml")
    trials = [
        {person: diagnose(plan, person, Burner(level, low_readings)) for person in people}
        for level in BURNER_LEVELS
        for low_readings in (1, 2)
    ]
    results = {}
    for fold in range(FOLDS):
        tested = people[fold::FOLDS]
        training = [person for person in people if person not in tested]
        best = max(trials, key=partial(_merit, training))
        results |= {person: best[person] for person in tested}
    return results


def _merit(people: list[Person], trial: dict[Person, list[Finding]]) -> tuple[bool, float]:
    """Within the allowance of false findings, a missed error counts as two of them."""
    found = sum(len(errors_found(trial[one])) for one in people if one.erring)
    false = [len(trial[one]) for one in people if not one.erring]
    return sum(false) <= MOST_FALSE * TASKS * len(false), found - sum(false) / 2


def _show(title: str, results: dict[Person, list[Finding]]) -> bool:
    erring = [findings for person, findings in results.items() if person.erring]
    normal = [findings for person, findings in results.items() if not person.erring]
    print(f"{title}: {len(erring)} people with errors, {len(normal)} without")
    met = True
    for error in ERRORS:
        hits, target = sum(error in errors_found(findings) for findings in erring), ""
        if error in TARGETED:
            reached = hits >= LEAST_FOUND * len(erring)
            target, met = f"target {LEAST_FOUND:.0%}: {_verdict(reached)}", met and reached
        print(f"  {error:<24} {hits:>3} of {len(erring):<10} {target}".rstrip())
    false, tasks = sum(map(len, normal)), TASKS * len(normal)
    reached = false <= MOST_FALSE * tasks
    print(
        f"  {'false findings':<24} {false:>3} in {tasks} tasks  target 1 in 10: {_verdict(reached)}"
    )
    other = sum(not errors_found([one]) for findings in erring for one in findings)
    print(f"  {'unscripted findings':<24} {other:>3} in {TASKS * len(erring)} tasks with an error")
    return met and reached


def _verdict(reached: bool) -> str:
    return "met" if reached else "MISSED"


def run() -> bool:
    """Print the counts, and tell whether the held-out people meet the targets."""
    people = read_people()
    if len({person.erring for person in people}) < 2:
        print(f"slips: not run, since {DATA} lacks adlnormal or adlerror. Set ASSIST_DATA.")
        return False
    results = cross_validate(people)
    unseen = {one: findings for one, findings in results.items() if one.name not in DEVELOPMENT}
    met = _show("Slips, held out", unseen)
    _show("Slips, with the development people too", results)
    return met


if __name__ == "__main__":
    sys.exit(0 if run() else 1)
