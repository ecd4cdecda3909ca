"""`assist run`: the five nodes in one process, on a real home."""

from pathlib import Path
from typing import Annotated

import typer

from assist_nodes.cli.needs_ros import Namespace, require_ros


def command(
    care: Annotated[Path, typer.Argument(help="The care plan. Edits take effect as it runs.")],
    state: Annotated[
        Path | None, typer.Option(help="The journal's folder. Default: under ~/.local/state.")
    ] = None,
    namespace: Namespace = "",
    wait_for_clock: Annotated[
        float, typer.Option(help="Seconds after boot to wait for the clock to be set.", min=0)
    ] = 600,
) -> None:
    """Run the assistant on a real home. It sends real messages."""
    require_ros(namespace)
    from assist_nodes.ros.main import run_together

    settings = {"care_plan": str(care), "state_dir": str(state or "")}
    run_together(namespace, settings | {"wait_for_clock": wait_for_clock})
