"""The five nodes as five processes on the real clock, sending to a receiver on loopback."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from diagnostic_msgs.msg import DiagnosticArray

from assist_nodes.careplan.loader import load_plan
from assist_nodes.events.base import HOUR
from assist_nodes.events.decisions import Decision
from assist_nodes.journal.reader import events_of
from assist_nodes.pipeline.routes import NODES
from assist_nodes.ros.processes import NodeProcesses
from test.support.receivers import HttpReceiver
from test.support.ros import new_namespace, probing
from test.support.scenario import run
from test.support.servers import free_port, wait_for

ASSIST = Path(sys.executable).with_name("assist")
SECRET = "s3cret-t0ken"
DOOR = {"type": "contact", "room": "hall", "exit": True}


def clock(moment):
    return f"{datetime.fromtimestamp(moment, UTC):%H:%M}"


def night(call_after="1 s"):
    """An exit alert that is on guard now."""
    between = f"{clock(time.time() - HOUR)}-{clock(time.time() + 6 * HOUR)}"
    return {"type": "exit", "sensor": "door", "between": between, "call_after": call_after}


class LiveHome:
    """`plan` is the care plan as a dict: change it, and `save` it."""

    def __init__(self, folder, receiver, sensors, home, rules):
        folder.mkdir(exist_ok=True)
        self.folder, self.state, self.receiver = folder, folder / "state", receiver
        self.namespace, self.diagnostics, port = new_namespace(), {}, free_port()
        self.plan = {
            "home": {"rooms": ["hall", "kitchen"], "sensors": sensors, **home},
            "person": {"name": "Dad", "timezone": "UTC"},
            "contacts": {name: {"notify": f"${{{name}_URL}}"} for name in ("ann", "bob")},
            "web": {"port": port, "url": f"http://127.0.0.1:{port}"},
            **rules,
        }
        urls = {f"{n}_URL": f"{receiver.url(n)}?:key={SECRET}" for n in self.plan["contacts"]}
        self.environment = os.environ | urls
        self.care = folder / "care.yaml"
        self.save()

    def save(self, text=None):
        draft = self.folder / "draft"
        draft.write_text(text or json.dumps(self.plan, indent=1))
        draft.replace(self.care)

    def watched_for_hours(self):
        """Without a past, a dose whose window is open at the very first start is in doubt."""
        run(load_plan(self.care), [], time.time() - 4 * HOUR, time.time(), self.state)

    def decisions(self, kind=None, rule=None):
        made = events_of(self.state, "care", Decision)
        return [d for d in made if kind in (None, d.kind) and rule in (None, d.rule)]

    def problems(self, node):
        status = self.diagnostics.get(node)
        return {pair.key: pair.value for pair in status.values} if status else {}

    def wait_until_up(self, names=NODES):
        for name in names:
            self.diagnostics.pop(name, None)
        wait_for(lambda: self.diagnostics.keys() >= set(names), self.log, seconds=90)

    def kill(self, names):
        for name in names:
            self.nodes.running[name].kill()
        for name in names:
            self.nodes.running[name].wait()

    def respawn(self, names):
        for name in names:
            self.nodes.start(name)

    def log(self):
        return (self.folder / "log").read_text()

    @contextmanager
    def running(self, *, together=False):
        """`together` is `assist run`, with the nodes in one process."""
        settings = {
            "care_plan": str(self.care),
            "state_dir": str(self.state),
            "wait_for_clock": 0.0,
        }
        with ExitStack() as stack:
            self.probe = stack.enter_context(probing(self.namespace))
            self.probe.node.create_subscription(DiagnosticArray, "/diagnostics", self._hear, 50)
            log = stack.enter_context((self.folder / "log").open("ab"))
            popen = {"env": self.environment, "stdout": log, "stderr": log}
            if together:
                options = ["--state", self.state, "--namespace", self.namespace]
                command = [ASSIST, "run", self.care, *options, "--wait-for-clock", "0"]
                self.process = stack.enter_context(subprocess.Popen(command, **popen))
                stack.callback(self.process.terminate)
            else:
                self.nodes = stack.enter_context(NodeProcesses(self.namespace, settings, **popen))
            self.wait_until_up()
            yield self

    def _hear(self, report):
        for status in report.status:
            namespace, _, name = status.name.rpartition("/")
            if namespace == f"/{self.namespace}":
                self.diagnostics[name] = status


@contextmanager
def live_home(folder, sensors, *, home=None, start=True, **rules):
    with ExitStack() as stack:
        live = LiveHome(folder, stack.enter_context(HttpReceiver()), sensors, home or {}, rules)
        yield stack.enter_context(live.running()) if start else live
