"""`assist export`: the journal as CSV."""

import os
import sqlite3
import sys
from pathlib import Path
from typing import Annotated

import typer

from assist_nodes.errors import InputError


def command(
    care: Annotated[Path, typer.Argument(help="The care plan.")],
    state: Annotated[
        Path | None, typer.Option(help="The journal's folder. Default: the running home's.")
    ] = None,
    start: Annotated[str, typer.Option("--from", help="Default: the journal's start.")] = "",
    until: Annotated[str, typer.Option(help="Inclusive. Default: the journal's end.")] = "",
    output: Annotated[Path | None, typer.Option(help="Default: standard output.")] = None,
    sensors: Annotated[
        bool, typer.Option("--sensors", help="The sensors' history, as a log to replay.")
    ] = False,
) -> None:
    """Write what the assistant decided, and why, as CSV for a spreadsheet."""
    from assist_nodes.careplan.loader import load_plan
    from assist_nodes.cli.options import time_option
    from assist_nodes.events.base import NEVER
    from assist_nodes.journal.export import csv_lines, decision_rows
    from assist_nodes.journal.folder import default_folder
    from assist_nodes.journal.sensor_log import sensor_rows
    from assist_nodes.journal.writer import journal_file
    from assist_nodes.pipeline.routes import ROUTES

    plan, folder = load_plan(care), state or default_folder()
    zone = plan.person.timezone
    first, last = (
        time_option("--from", start, zone) or 0.0,
        time_option("--until", until, zone) or NEVER,
    )
    if last < first:
        raise InputError("--until is before --from")
    if not os.access(journal_file(folder, "care"), os.R_OK):
        raise InputError("no journal can be read here; name its folder with --state", file=folder)
    if output and output.suffix.lower() in (".db", ".key", ".yaml", ".yml"):
        raise InputError("that is no name for a CSV file; end it in .csv", file=output)
    if sensors:
        lines = csv_lines(sensor_rows(folder, plan, first, last))
    else:
        lines = csv_lines(decision_rows(folder, ROUTES, zone, first, last))
    try:
        if output is None:
            sys.stdout.writelines(lines)
            return
        private = os.open(output, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        # Excel takes a file for UTF-8 only if it has the byte order mark.
        with os.fdopen(private, "w", encoding="utf-8-sig", newline="") as file:
            file.writelines(lines)
    except sqlite3.Error as error:
        raise InputError(f"the journal cannot be read: {error}", file=folder) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"it cannot be written: {error.strerror}", file=output or "") from None
