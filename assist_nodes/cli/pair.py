"""`assist pair`: let a phone or the person's screen in."""

import os
from pathlib import Path
from typing import Annotated

import typer

from assist_nodes.errors import InputError


def command(
    care: Annotated[Path, typer.Argument(help="The care plan.")],
    name: Annotated[str, typer.Argument(help="Whose device it is.")] = "",
    screen: Annotated[bool, typer.Option("--screen", help="For the person's screen.")] = False,
    state: Annotated[Path | None, typer.Option(help="The running assistant's folder.")] = None,
) -> None:
    """Print a link that signs one device in to the pages. It works once, within an hour."""
    from assist_nodes.careplan.loader import load_plan
    from assist_nodes.journal.folder import default_folder
    from assist_nodes.journal.writer import journal_file
    from assist_nodes.web.devices import Devices, Role, pairing_link

    plan, folder = load_plan(care), state or default_folder()
    role = Role.SCREEN if screen else Role.CAREGIVER
    try:
        if journal_file(folder, "care").stat().st_uid != os.geteuid():
            raise InputError("run this as the user that the assistant runs as", file=folder)
        print(pairing_link(plan.web, Devices(folder).invite(role, name or role)))
    except OSError as error:
        problem = f"{error.strerror}; start the assistant, and name its folder with --state"
        raise InputError(problem, file=folder) from None
