"""`assist train`: learn a recogniser from labelled logs."""

import sys
from datetime import UTC
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from assist_nodes.errors import InputError


class Method(StrEnum):
    ENSEMBLE = "ensemble"
    HMM = "hmm"


def command(
    logs: Annotated[list[Path], typer.Argument(help="Logs with an activity for each row.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model to write.")],
    care: Annotated[
        Path | None,
        typer.Option("--plan", help="Read the sensors as this care plan does. Best for live use."),
    ] = None,
    method: Annotated[
        Method, typer.Option(help="hmm is a plain HMM, learnt by pomegranate.")
    ] = Method.ENSEMBLE,
) -> None:
    """Learn what the person's activities look like, from labelled logs."""
    from rich.console import Console
    from rich.progress import Progress
    from threadpoolctl import threadpool_limits

    from assist_nodes.careplan.loader import load_plan
    from assist_nodes.cli.recognising.training import train
    from assist_nodes.logs.rows import read_rows
    from assist_nodes.recognition.store import check_place, save_model

    check_place(output)
    plan = load_plan(care) if care else None
    if len({path.resolve() for path in logs}) < len(logs):
        raise InputError("a log is named twice; name each once")
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Learning", total=1)
        zone = plan.person.timezone if plan else UTC
        read = [(path, read_rows(path, zone, _note)) for path in logs]
        # The matrices are small, so more threads only get in each other's way.
        with threadpool_limits(1):
            model = train(
                read,
                _note,
                plan=plan,
                plain=method is Method.HMM,
                report=lambda share: bar.update(task, completed=share),
            )
    save_model(model, output)
    _note(f"{output}: {len(model.activities)} activities, from {len(model.channels)} sensors")


def _note(text: str) -> None:
    print(text, file=sys.stderr)  # looked up each time, since the progress bar replaces it
