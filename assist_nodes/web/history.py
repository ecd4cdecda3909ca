"""What happened, and why."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import chain, islice
from operator import attrgetter

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

from assist_nodes.care.wording import local_date
from assist_nodes.events.decisions import Decision, Kind
from assist_nodes.journal.export import csv_lines, decision_rows
from assist_nodes.journal.reader import events_of
from assist_nodes.pipeline.routes import ROUTES
from assist_nodes.web.doses import day_span, doses_between
from assist_nodes.web.visit import Caregiver, Visit
from assist_nodes.web.week import week

router = APIRouter()

_EARLIEST = date(2000, 1, 1)
_EXPORT_DAYS = 31


@router.get("/history")
def history(visit: Caregiver) -> Response:
    desk, day = visit.desk, _day(visit)
    plan, status, zone = desk.plan, desk.status(), desk.plan.person.timezone
    start, end = day_span(day, plan)
    made = chain(*(events_of(desk.folder, stage, Decision, start, end) for stage in ROUTES))
    doses = doses_between(desk.folder, status, *day_span(day - timedelta(6), plan, 7))
    grid: dict[str, dict[date, list[str]]] = {name: {} for name in plan.medications}
    for row in doses:
        grid.setdefault(row.rule, {}).setdefault(local_date(row.at, zone), []).append(row.state)
    return visit.render(
        "history.html",
        day=day,
        today=local_date(status.time, zone),
        one_day=timedelta(1),
        week=week(desk.folder, plan, day, status.time),
        grid=grid,
        doses=[row for row in doses if start <= row.at < end],
        timeline=sorted(
            (one for one in made if one.kind is not Kind.ACTIVITY), key=attrgetter("time")
        ),
    )


@router.get("/history.csv")
def export(visit: Caregiver) -> Response:
    desk, day = visit.desk, _day(visit)
    start, end = day_span(day - timedelta(_EXPORT_DAYS - 1), desk.plan, _EXPORT_DAYS)
    everything = bool(visit.field("all"))
    rows = decision_rows(
        desk.folder, ROUTES, desk.plan.person.timezone, start * (not everything), end
    )
    return StreamingResponse(
        # Excel takes a file for UTF-8 only if it has the byte order mark.
        chain(["\ufeff"], map("".join, _batches(csv_lines(rows)))),
        media_type="text/csv",
        headers={"Content-Disposition": f'attachment; filename="history-{day}.csv"'},
    )


def _batches(lines: Iterator[str]) -> Iterator[list[str]]:
    return iter(lambda: list(islice(lines, 500)), [])


def _day(visit: Visit) -> date:
    today = local_date(visit.desk.time, visit.desk.plan.person.timezone)
    try:
        return max(_EARLIEST, min(today, date.fromisoformat(visit.field("day"))))
    except ValueError:
        return today
