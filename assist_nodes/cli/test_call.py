"""`assist test-call`: find out now whether each contact can be reached."""

from pathlib import Path
from typing import Annotated

import typer

from assist_nodes.errors import InputError


def command(
    care: Annotated[Path, typer.Argument(help="The care plan.")],
    contacts: Annotated[list[str] | None, typer.Argument(help="Default: every contact.")] = None,
) -> None:
    """Send a test message through every URL of every contact, and say which worked."""
    from assist_nodes.careplan.loader import load_plan
    from assist_nodes.careplan.names import fold
    from assist_nodes.outbox.letter import Letter
    from assist_nodes.outbox.sender import send

    plan = load_plan(care)
    known = {fold(name): name for name in plan.contacts}
    if not known:
        raise InputError("the care plan has no contacts to call", file=care)
    for name in contacts or ():
        if fold(name) not in known:
            problem = f"{name!r} is not a contact; the plan has {', '.join(plan.contacts)}"
            raise InputError(problem, file=care)
    text = f"TEST ONLY, nothing to do. Messages about {plan.person.name} will reach you this way."
    failed = False
    for name in dict.fromkeys(known[fold(name)] for name in contacts or plan.contacts):
        for outcome in send(plan.contacts[name].notify, Letter("Care test", text)):
            print(f"{'FAILED' if outcome.problem else 'ok':6} {name}, {outcome}", flush=True)
            failed = failed or bool(outcome.problem)
    print("Sent means that the service took it. Ask each contact whether it arrived.")
    if failed:
        raise typer.Exit(1)
