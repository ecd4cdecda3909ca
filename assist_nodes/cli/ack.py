"""`assist ack`: a caregiver's word, given on the assistant's host."""

from typing import Annotated

import typer

from assist_nodes.cli.needs_ros import Namespace, require_ros


def command(
    rule: Annotated[str, typer.Argument(help="The medication, reminder, alert or sensor.")],
    taken: Annotated[bool, typer.Option("--taken", help="Say that the dose was taken.")] = False,
    namespace: Namespace = "",
) -> None:
    """Acknowledge a call of the running assistant, or confirm a dose."""
    require_ros(namespace)
    from assist_nodes.ros.client import call

    service = ("ConfirmDose", "confirm_dose") if taken else ("Acknowledge", "acknowledge")
    answer = call(namespace, *service, rule=rule)
    print(answer.message)
    raise typer.Exit(0 if answer.accepted else 1)
