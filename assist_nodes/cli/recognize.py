"""`assist recognize`: the activity at each row of a log."""

import csv
import sys
from datetime import UTC
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

note = partial(print, file=sys.stderr)

ModelFile = Annotated[Path, typer.Argument(help="A model from `assist train`.")]
Timezone = Annotated[str, typer.Option(help="The home's, for a log whose times are in UTC.")]


def command(
    model: ModelFile,
    log: Annotated[Path, typer.Argument(help="Own CSV, Home Assistant, MQTT or CASAS log.")],
    probability: Annotated[
        bool, typer.Option("--probability", help="Add each answer's probability.")
    ] = False,
    timezone: Timezone = "",
) -> None:
    """Print the activity at each row of a log as CSV, decided from that row and earlier ones."""
    from rich.console import Console
    from rich.progress import track

    from assist_nodes.cli.recognising.answers import answers, zone_for
    from assist_nodes.logs.rows import read_rows
    from assist_nodes.recognition.store import load_model

    recogniser = load_model(model)
    zone = zone_for(recogniser, timezone)
    rows = read_rows(log, zone or UTC, note)
    guesses = answers(recogniser, log, rows, zone, note)
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["time", "activity", *["probability"] * probability])
    hidden = sys.stdout.isatty() or not sys.stderr.isatty()
    shown = track(rows, "Recognising", console=Console(stderr=True), transient=True, disable=hidden)
    for row, (activity, chance) in zip(shown, guesses, strict=True):
        text = "'" * activity.startswith(tuple("=+-@")) + activity  # never a spreadsheet's formula
        writer.writerow([row.stamp, text, *[f"{chance:.3f}"] * probability])
