"""`assist simulate --serve`: the simulated home, kept running behind the pages."""

import shutil
import signal
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from assist_nodes.careplan.loader import load_plan, read_plan_tree
from assist_nodes.errors import InputError
from assist_nodes.events.base import DAY
from assist_nodes.pipeline.drive import drive
from assist_nodes.pipeline.paced import Paced
from assist_nodes.pipeline.timeline import Timeline
from assist_nodes.simulation.world import SimulatedHome, default_start
from assist_nodes.web.devices import invitations
from assist_nodes.web.served_loop import ServedLoop
from assist_nodes.web.server import WebServer, rehearsal_web

_FOR_EVER = 3650 * DAY


def serve(care: Path, *, days: float, seed: int, story: bool, speed: float, port: int) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    plan = load_plan(care)
    start, timeline, web = default_start(plan), Timeline(plan), rehearsal_web(port)
    live_from = start + days * DAY

    def narrate(time: float, sentence: str) -> None:
        if time >= live_from:
            timeline.narrate(time, sentence)

    home = SimulatedHome(plan, seed=seed, start=start, story=story, narrate=narrate)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="elder_assist_")))
        copy = _working_copy(care, folder / "plan")
        loop = stack.enter_context(closing(ServedLoop(copy, folder / "state")))
        server = WebServer(loop.desk, web)
        stack.callback(server.stop)

        def wait(seconds: float) -> None:
            if not server.started:
                server.start()
                print(f"The pages edit a copy of the plan, {copy}. Ctrl-C stops it.")
                print(invitations(loop.desk.folder, web), flush=True)
            loop.desk.robot_at = home.robot_pose and home.robot_pose.point
            loop.wait(seconds)

        paced = Paced(loop, wait, speed, since=live_from)
        for event in drive(paced, home, start=start, until=start + _FOR_EVER):
            if event.time >= live_from:
                timeline.show(event)


def _working_copy(care: Path, folder: Path) -> Path:
    """A trial must not change a real plan. Links to its neighbours keep its relative paths true."""
    source = care.resolve()
    home = read_plan_tree(care).find(("home",))[1].file.resolve()
    root = next(parent for parent in source.parents if home.is_relative_to(parent))
    try:
        for parent in [p for p in reversed(source.parents) if p.is_relative_to(root)]:
            (mirror := folder / parent.relative_to(root)).mkdir()
            for neighbour in parent.iterdir():
                if not source.is_relative_to(neighbour) and not neighbour.name.startswith("."):
                    (mirror / neighbour.name).symlink_to(neighbour)
        return Path(shutil.copyfile(source, folder / source.relative_to(root)))
    except OSError as error:
        raise InputError(f"the plan cannot be copied: {error.strerror}", file=care) from None
