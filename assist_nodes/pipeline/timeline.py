"""Prints decisions: as lines of JSON, or as a timeline that ends with each rule's weekly load."""

import json
from collections import Counter
from datetime import date, datetime

import typer

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import DAY, Event
from assist_nodes.events.decisions import Decision, Kind

_COLOURS = {Kind.PROMPT: "cyan", Kind.NOTIFY: "red", Kind.CLEAR: "green", Kind.DOSE: "yellow"}
_UNPRINTABLE = dict.fromkeys([*range(32), *range(127, 160)], " ")


class Timeline:
    def __init__(self, plan: CarePlan, *, as_json: bool = False, activities: bool = False) -> None:
        self._plan = plan
        self._zone = plan.person.timezone
        self._as_json = as_json
        self._activities = activities
        self._day: date | None = None
        self._counts: Counter[tuple[str, Kind]] = Counter()

    def show(self, event: Event) -> None:
        if not isinstance(event, Decision):
            return
        if self._as_json:
            print(json.dumps(self._fields(event)))
        elif event.kind is not Kind.ACTIVITY or self._activities:
            self._counts[event.rule, event.kind] += 1
            self._line(event.time, event.headline(), _COLOURS.get(event.kind))
            if event.text:
                typer.secho(f"{'':10}why: {event.why}".translate(_UNPRINTABLE), dim=True)

    def narrate(self, time: float, sentence: str) -> None:
        """Tell what really happened, which only a simulation knows."""
        if not self._as_json:
            self._line(time, f"({sentence})", None)

    def finish(self, start: float, until: float) -> None:
        if self._as_json:
            return
        plan, days = self._plan, (until - start) / DAY
        spoke = [rule for rule, kind in self._counts if kind in (Kind.PROMPT, Kind.NOTIFY)]
        rules = list(dict.fromkeys([*plan.medications, *plan.reminders, *plan.alerts, *spoke]))
        width = max(map(len, ["Rule", *rules]))
        rough = ", so the weekly figures are rough" if days < 7 else ""
        typer.secho(f"\nOver {days:.1f} days{rough}:", bold=True)
        print(f"{'Rule':{width}}  Prompts  per week    Calls  per week")
        for rule in rules:
            counts = (self._counts[rule, kind] for kind in (Kind.PROMPT, Kind.NOTIFY))
            cells = [f"{n:9}{7 * n / days:10.1f}" if days else f"{n:9}{'-':>10}" for n in counts]
            print(f"{rule:{width}}{''.join(cells)}".translate(_UNPRINTABLE))

    def _line(self, time: float, text: str, colour: str | None) -> None:
        moment = datetime.fromtimestamp(time, self._zone)
        if moment.date() != self._day:
            self._day = moment.date()
            typer.secho(f"\n{moment:%A} {moment.day} {moment:%B %Y}", bold=True)
        typer.secho(f"{moment:%H:%M:%S}  {text}".translate(_UNPRINTABLE), fg=colour)

    def _fields(self, decision: Decision) -> dict[str, str | None]:
        return {
            "time": decision.stamp(self._zone),
            "kind": decision.kind,
            "rule": decision.rule,
            "to": decision.to or None,
            "status": decision.status or None,
            "text": decision.text,
            "why": decision.why,
        }
