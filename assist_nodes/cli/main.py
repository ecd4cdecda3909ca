"""Finds the subcommand, and imports only that one so that each starts quickly."""

import os
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import cast

import typer

from assist_nodes.errors import InputError

COMMANDS = (
    "check",
    "replay",
    "plan",
    "simulate",
    "demo",
    "run",
    "discover",
    "sensors",
    "ack",
    "pair",
    "test-call",
    "export",
    "train",
    "recognize",
    "evaluate",
    "solve",
)


def main() -> None:
    # Looking for plugins reads every installed package's metadata, and none is used.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="replace")
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(help="Help a person with memory loss to live at home.")(lambda: None)
    for name in [name for name in COMMANDS if name in sys.argv[1:2]] or COMMANDS:
        module = f"assist_nodes.cli.{name.replace('-', '_')}"
        app.command(name)(import_module(module).command)
    try:
        app(prog_name="assist")
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
