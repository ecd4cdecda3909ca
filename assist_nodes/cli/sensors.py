"""`assist sensors`: walk round the home and see what each sensor is understood to do."""

import math
import queue
import sys
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from assist_nodes.errors import InputError
from assist_nodes.events.base import Event


def command(
    care: Annotated[Path, typer.Argument(help="The care plan.")],
    seconds: Annotated[
        float | None, typer.Option(min=0, help="Stop after this long. Default: at Ctrl-C.")
    ] = None,
) -> None:
    """Show live what each sensor is understood to do. Nothing is said or sent.

    Exits with 1 if a sensor was not seen to go both ways.
    """
    from assist_nodes.careplan.loader import load_plan
    from assist_nodes.hubs.connect import Hubs, source
    from assist_nodes.hubs.walk import Walk

    plan = load_plan(care)
    home = plan.home
    if not (home.mqtt or home.home_assistant):
        problem = "the home has no `mqtt` or `home_assistant`; `assist discover` drafts them"
        raise InputError(problem, file=care)
    on_ros = [name for name, sensor in home.sensors.items() if source(sensor, home) == "ros"]
    walk = Walk({name: sensor for name, sensor in home.sensors.items() if name not in on_ros})
    events: queue.SimpleQueue[Event] = queue.SimpleQueue()
    hubs = Hubs(home, events.put, lambda text: print(text, file=sys.stderr))
    print("Open and close each door, and set off each sensor. Ctrl-C ends the walk.")
    deadline, untried = time.monotonic() + (math.inf if seconds is None else seconds), None
    hubs.start()
    with suppress(KeyboardInterrupt):
        while time.monotonic() < deadline:
            if untried != (untried := walk.untried()):
                print(f"Still to try: {', '.join(untried) or 'none'}", flush=True)
            with suppress(queue.Empty):
                if line := walk.hear(events.get(timeout=0.1)):
                    print(f"{datetime.now(plan.person.timezone):%H:%M:%S}  {line}", flush=True)
    hubs.stop()
    print()
    verdicts = walk.verdicts() | dict.fromkeys(on_ros, "on a ROS topic, so not tried here")
    for name, verdict in verdicts.items():
        print(f"{name:<{max(map(len, verdicts))}}  {verdict}")
    raise typer.Exit(int(bool(walk.untried())))
