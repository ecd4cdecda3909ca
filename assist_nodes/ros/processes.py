"""The nodes as child processes, for the demo, where `ros2 launch` may not be installed."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Mapping
from typing import Any, Self

from assist_nodes.pipeline.routes import NODES


def ros_arguments(namespace: str, parameters: Mapping[str, Any]) -> list[str]:
    """JSON is YAML too, and keeps a text a text."""
    settings = (
        f"{name}:={json.dumps(value, ensure_ascii=False)}" for name, value in parameters.items()
    )
    return ["--ros-args", "-r", f"__ns:=/{namespace}", *(w for s in settings for w in ("-p", s))]


class NodeProcesses:
    """Use it in a `with`: that starts the five nodes, and stops whatever was started."""

    def __init__(
        self,
        namespace: str,
        parameters: Mapping[str, Any],
        *,
        remaps: Mapping[str, Mapping[str, str]] | None = None,
        **popen: Any,
    ) -> None:
        """`remaps` renames topics, for each node by its name."""
        self._remaps = remaps or {}
        self.running: dict[str, subprocess.Popen[bytes]] = {}
        self._namespace, self._parameters, self._popen = namespace, parameters, popen

    def start(self, name: str, **more: Any) -> subprocess.Popen[bytes]:
        entry = f"from assist_nodes.ros.main import {name}; {name}()"
        arguments = ros_arguments(self._namespace, {**self._parameters, **more})
        for old, new in self._remaps.get(name, {}).items():
            arguments += ["-r", f"{old}:={new}"]
        self.running[name] = subprocess.Popen(
            [sys.executable, "-c", entry, *arguments], **self._popen
        )
        return self.running[name]

    def __enter__(self) -> Self:
        for name in NODES:
            self.start(name)
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.running.values():
            process.send_signal(signal.SIGCONT)
            process.terminate()
        for process in self.running.values():
            try:
                process.wait(timeout=10)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


def private_namespace(prefix: str) -> str:
    return f"{prefix}_{os.getpid()}"
