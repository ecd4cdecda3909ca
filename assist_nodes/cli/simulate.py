"""`assist simulate`: run the assistant in a simulated home, with no ROS."""

from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated, TextIO

import typer

from assist_nodes.errors import InputError
from assist_nodes.events.base import DAY
from assist_nodes.resources import CONFIG

MOST_DAYS = 3660


def command(
    care: Annotated[
        Path, typer.Argument(help="The care plan. Default: the example.", show_default=False)
    ] = CONFIG / "care.yaml",
    days: Annotated[
        float | None,
        typer.Option(help="How long to run, from 06:00: 1, or with --serve a past of 7 days."),
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same days.")] = 0,
    story: Annotated[
        bool, typer.Option("--story", help="A forgotten dose, a stove left on and a night exit.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="One decision a line.")] = False,
    log: Annotated[
        Path | None, typer.Option(help="Write the sensor readings here, as labelled CSV.")
    ] = None,
    serve: Annotated[
        bool, typer.Option("--serve", help="Then keep it running, with the caregiver's page.")
    ] = False,
    speed: Annotated[
        float, typer.Option(help="With --serve: simulated seconds in a real one.", min=0.1)
    ] = 10,
    port: Annotated[
        int, typer.Option(help="With --serve. Default: any that is free.", min=0, max=65535)
    ] = 0,
) -> None:
    """Run the assistant with a simulated resident, sensors and robot. Nothing is sent."""
    from assist_nodes.careplan.loader import load_plan
    from assist_nodes.pipeline.drive import drive
    from assist_nodes.pipeline.loop import Loop
    from assist_nodes.pipeline.timeline import Timeline
    from assist_nodes.simulation.log import LabelledLog
    from assist_nodes.simulation.world import SimulatedHome, default_start

    if days is None:
        days = 7 * (not story) if serve else 1
    if not 0 <= days <= MOST_DAYS or not (days or serve):
        raise InputError(f"--days must be above 0 and at most {MOST_DAYS}, such as --days 7")
    if serve:
        from assist_nodes.cli import serving

        if log or as_json:
            raise InputError("--serve goes with neither --log nor --json")
        serving.serve(care, days=days, seed=seed, story=story, speed=speed, port=port)
        return
    plan = load_plan(care)
    start = default_start(plan)
    until = start + days * DAY
    timeline = Timeline(plan, as_json=as_json)
    home = SimulatedHome(plan, seed=seed, start=start, story=story, narrate=timeline.narrate)
    with ExitStack() as stack:
        if log:
            file = stack.enter_context(_create(log))
            home.record = LabelledLog(file, plan.person.timezone).write
        loop = stack.enter_context(closing(Loop(plan)))
        for event in drive(loop, home, start=start, until=until):
            timeline.show(event)
    timeline.finish(start, until)


def _create(path: Path) -> TextIO:
    """Never over a file, which may be a real home's history."""
    try:
        return path.open("x", encoding="utf-8", newline="")
    except FileExistsError:
        raise InputError(
            "--log would replace this; remove it, or name another", file=path
        ) from None
    except OSError as error:
        raise InputError(f"--log cannot be written: {error.strerror}", file=path) from None
