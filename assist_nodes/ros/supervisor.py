"""Turns the nodes' diagnostics, and their silence, into faults for the care stage."""

import time
from collections.abc import Callable
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray

from assist_nodes.events.system import Fault
from assist_nodes.pipeline.routes import NODES
from assist_nodes.ros.base import DIAGNOSTICS, AssistNode

_SILENT_AFTER = 15.0


class Supervisor:
    def __init__(
        self, node: AssistNode, known: dict[str, str], report: Callable[[list[Fault]], None]
    ) -> None:
        """`known` are the problems that care remembers from before a restart."""
        self._identity = node.identity
        self._report = report
        self._known = known
        missing = [part.removesuffix(" node") for part in known if part.endswith(" node")]
        self._heard = dict.fromkeys([*NODES, *missing], time.monotonic())
        self._problems: dict[str, dict[str, str]] = {}
        node.create_subscription(DiagnosticArray, DIAGNOSTICS, self._hear, 20)
        node.every(2.0, self._review)

    def _hear(self, report: Any) -> None:
        for status in report.status:
            name = status.name.rpartition("/")[2]
            if status.hardware_id == self._identity and name not in ("simulator", ""):
                self._heard[name] = time.monotonic()
                self._problems[name] = {pair.key: pair.value for pair in status.values}

    def _review(self) -> None:
        now = time.monotonic()
        silent = [name for name, heard in self._heard.items() if now - heard > _SILENT_AFTER]
        found = {part: text for each in self._problems.values() for part, text in each.items()}
        found |= {f"{name} node": f"The {name} node has gone silent." for name in silent}
        if self._heard.keys() - self._problems.keys() - set(silent):
            found = self._known | found  # some node has not had its say yet
        changed = [
            part
            for part in found.keys() | self._known.keys()
            if (part in found) != (part in self._known)
        ]
        self._known = found
        if changed:
            self._report([Fault(0.0, part, found.get(part, "")) for part in sorted(changed)])
