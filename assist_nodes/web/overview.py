"""Is all well? It says so only when nothing is wrong, and nothing is unknown."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from assist_nodes.care.wording import local_date
from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.base import DAY, HOUR
from assist_nodes.events.decisions import Concern, Decision, Kind
from assist_nodes.events.tasks import Whereabouts
from assist_nodes.journal.reader import events_of, last_of
from assist_nodes.web.doses import DoseRow, day_span, doses_between
from assist_nodes.web.status import Status

_STILL_NEWS = 16 * HOUR


@dataclass(frozen=True, slots=True)
class Overview:
    level: str  # "alert", "check" or "well"
    worries: list[str]
    doses: list[DoseRow]
    whereabouts: Whereabouts | None
    activity: str
    sensor_trouble: dict[str, str]
    robot: str


def overview(status: Status, plan: CarePlan, folder: Path, *, robot_heard: bool) -> Overview:
    midnight, end = day_span(local_date(status.time, plan.person.timezone), plan)
    # Last night's dose stays while it is open, and for a while if it went wrong.
    doses = [
        row
        for row in doses_between(folder, status, midnight - DAY, end)
        if row.at >= midnight
        or row.state in ("due", "in_doubt")
        or (row.is_trouble and status.time - row.recorded < _STILL_NEWS)
    ]
    trouble = _sensor_trouble(status, plan, folder)
    worries = list(_worries(status, plan, doses, trouble))
    alert = any(matter.concern is Concern.ALERT for matter in status.matters)
    estimate = last_of(folder, "recognition", ActivityEstimate)
    # What a silent node last said is no news.
    current = not any(part.endswith(" node") for part in status.faults)
    robot_fault = any(part.startswith("robot") for part in status.faults)
    return Overview(
        level="alert" if alert else "check" if worries or status.matters else "well",
        worries=worries,
        doses=doses,
        whereabouts=last_of(folder, "diagnosis", Whereabouts) if current else None,
        activity=estimate.activity if current and estimate and estimate.activity != "other" else "",
        sensor_trouble=trouble,
        robot="has a problem"
        if robot_fault
        else "is working"
        if robot_heard
        else "is not connected",
    )


def _sensor_trouble(status: Status, plan: CarePlan, folder: Path) -> dict[str, str]:
    judged = events_of(folder, "diagnosis", Decision)
    verdicts = {made.rule: made.status for made in judged if made.kind is Kind.SENSOR}
    trouble = {name: "may be stuck" for name, verdict in verdicts.items() if verdict == "stuck"}
    trouble |= dict.fromkeys(status.low_batteries, "has a low battery")
    facts = status.situation.sensors.items()
    trouble |= {name: "is offline" for name, one in facts if one.unavailable_since}
    return {name: words for name, words in trouble.items() if name in plan.home.sensors}


def _worries(
    status: Status, plan: CarePlan, doses: list[DoseRow], trouble: dict[str, str]
) -> Iterator[str]:
    situation, name = status.situation, plan.person.name
    if situation.down_since or situation.first_start is None:
        yield "The sensors are not being watched just now."
    if situation.out_since and status.time >= situation.in_company_until:
        since = plan.words.time(situation.out_since, plan.person.timezone, now=status.time)
        yield f"{name} may be out since {since}."
    yield from (f"{row.rule}: {row.words.lower()}." for row in doses if row.is_trouble)
    yield from (f"The {sensor} sensor {words}." for sensor, words in trouble.items())
    yield from (f"{part}: {problem}" for part, problem in status.faults.items())
