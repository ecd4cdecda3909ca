"""`assist replay`: try a care plan on a recorded log."""

import gc
import sys
from contextlib import closing
from datetime import datetime, tzinfo
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from assist_nodes.cli.options import time_option
from assist_nodes.errors import InputError

note = partial(print, file=sys.stderr)


def command(
    care: Annotated[Path, typer.Argument(help="The care plan.")],
    log: Annotated[Path, typer.Argument(help="Own CSV, Home Assistant, MQTT or CASAS log.")],
    start: Annotated[str, typer.Option("--from", help="Default: the log's first time.")] = "",
    until: Annotated[str, typer.Option(help="Inclusive. Default: the log's last time.")] = "",
    state: Annotated[
        Path | None, typer.Option(help="Keep the journal here, and carry on from it.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One decision a line.")] = False,
    activities: Annotated[
        bool, typer.Option("--activities", help="Show recognised activities in the timeline.")
    ] = False,
) -> None:
    """Run the whole pipeline over a recorded log, with no robot. Nothing is sent."""
    from assist_nodes.careplan.loader import load_plan
    from assist_nodes.journal.folder import Use, claim
    from assist_nodes.logs.inputs import read_inputs
    from assist_nodes.pipeline.drive import drive
    from assist_nodes.pipeline.loop import Loop
    from assist_nodes.pipeline.playback import Playback
    from assist_nodes.pipeline.timeline import Timeline

    plan = load_plan(care)
    plan = plan.model_copy(update={"home": plan.home.model_copy(update={"robot": None})})
    zone = plan.person.timezone
    first, last = time_option("--from", start, zone), time_option("--until", until, zone)
    inputs = read_inputs(log, plan, note)
    first, last = first or inputs.first, last or inputs.last
    if first is None or last is None:
        raise InputError("the log has no readable rows, so give --from and --until", file=log)
    if last < first:
        span = f"start at {_say(first, zone)} and end at {_say(last, zone)}"
        raise InputError(f"the replay would {span}; check --from and --until")
    timeline = Timeline(plan, as_json=as_json, activities=activities)
    with closing(Loop(plan, state and claim(state, Use.REHEARSAL))) as loop:
        if loop.time > first + 1:
            note(f"{state}: the journal reaches {_say(loop.time, zone)}; carrying on from there")
        first = max(first, loop.time)
        gc.freeze()  # the collector need not walk the libraries again and again
        if first <= last:
            for event in drive(loop, Playback(inputs, start=first), start=first, until=last):
                timeline.show(event)
            timeline.finish(first, last)


def _say(moment: float, zone: tzinfo) -> str:
    return f"{datetime.fromtimestamp(moment, zone):%Y-%m-%d %H:%M:%S}"
