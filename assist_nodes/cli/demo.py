"""`assist demo`: a scripted day, played to the five nodes as five processes."""

import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from assist_nodes.cli.needs_ros import require_ros
from assist_nodes.resources import CONFIG


def command() -> None:
    """Play a day over ROS: a forgotten dose, a stove left on and a night exit. Nothing is sent."""
    require_ros()
    from assist_nodes.ros.processes import NodeProcesses, private_namespace
    from assist_nodes.web.devices import invitations
    from assist_nodes.web.server import rehearsal_web

    web = rehearsal_web()
    print(
        "Starting five nodes and a simulated home. What really happens is in brackets.", flush=True
    )
    with TemporaryDirectory(prefix="elder_assist_") as folder:
        settings = {"care_plan": str(CONFIG / "care.yaml"), "state_dir": folder}
        parameters = settings | {"use_sim_time": True, "lockstep": True, "page_port": web.port}
        print(invitations(Path(folder), web))
        print(
            "They last as long as the day; `assist simulate --serve` keeps one running.", flush=True
        )
        with NodeProcesses(private_namespace("demo"), parameters) as nodes:
            simulator = nodes.start("simulator", story=True)
            while all(process.poll() is None for process in nodes.running.values()):
                with suppress(subprocess.TimeoutExpired):
                    simulator.wait(timeout=0.5)
            raise typer.Exit(0 if simulator.poll() == 0 else 1)
