"""gz-transport as lines of JSON, run by Gazebo's own Python. It imports nothing of this package.

Its argument lists each link as a topic, a type and whether it leads out of Gazebo. A line, in
either direction, is a link's number and a message in protobuf's JSON form.
"""

import importlib
import json
import os
import pkgutil
import re
import sys
from functools import partial
from typing import Any

_CLOCKS_A_SECOND = 50  # Gazebo sends one each step


def _library(name: str) -> Any:
    """Such as `gz.msgs11`: each release of Gazebo has its own number."""
    try:
        modules = pkgutil.iter_modules(importlib.import_module("gz").__path__)
        found = max(each.name for each in modules if re.fullmatch(rf"{name}\d*", each.name))
    except (ImportError, ValueError):
        sys.exit(f"{sys.executable} lacks gz.{name}: install ros_gz_bridge, or run `make gazebo`")
    return importlib.import_module(f"gz.{found}")


def main(links: list[tuple[str, str, bool]]) -> None:
    transport, messages = _library("transport"), _library("msgs").__name__
    formats = importlib.import_module("google.protobuf.json_format")
    node, inward = transport.Node(), {}

    def pass_on(number: int, message: Any) -> None:
        fields = formats.MessageToDict(message, preserving_proto_field_name=True)
        sys.stdout.write(json.dumps([number, fields]) + "\n")
        sys.stdout.flush()

    for number, (topic, name, outward) in enumerate(links):
        name = name.rpartition(".")[2]
        module = importlib.import_module(f"{messages}.{name.lower()}_pb2")
        kind = getattr(module, name)
        if outward:
            options = transport.SubscribeOptions()
            if name == "Clock":
                options.msgs_per_sec = _CLOCKS_A_SECOND
            node.subscribe(kind, topic, partial(pass_on, number), options)
        else:
            inward[number] = kind, node.advertise(topic, kind)
    for line in sys.stdin:
        number, fields = json.loads(line)
        kind, publisher = inward[number]
        publisher.publish(formats.ParseDict(fields, kind()))
    os._exit(0)  # gz-transport's threads would wait for the interpreter's lock for ever


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
