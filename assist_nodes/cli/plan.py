"""`assist plan`: show the plan for some activities."""

from pathlib import Path
from typing import Annotated

import typer

from assist_nodes.errors import InputError


def command(
    activities: Annotated[
        list[str], typer.Argument(help='In the order in which to begin them: pasta "washing up".')
    ],
    care: Annotated[
        Path | None, typer.Option(help="A care plan, to use its home's library.")
    ] = None,
    library: Annotated[
        Path | None, typer.Option(help="A file or folder of activities, beside the shipped ones.")
    ] = None,
    picture: Annotated[Path | None, typer.Option(help="Draw a Gantt chart in this PNG.")] = None,
) -> None:
    """Show how some activities can be done together, step by step."""
    from assist_nodes.careplan.loader import load_plan
    from assist_nodes.library.loader import load_library
    from assist_nodes.planning.named import as_text, goals_named
    from assist_nodes.planning.planner import Planner

    if care and library:
        raise InputError("give --care or --library, and not both.")
    if picture and picture.suffix.lower() != ".png":
        raise InputError("the picture is a PNG. For example, `--picture plan.png`.", file=picture)
    known = load_library(load_plan(care).home.library if care else library)
    plan = Planner(known).plan(goals_named(activities, known))
    if picture:
        from assist_nodes.planning.gantt import draw

        try:
            picture.write_bytes(draw(plan))
        except OSError as error:
            problem = f"the picture cannot be written: {str(error.strerror).lower()}."
            raise InputError(problem, file=picture) from None
    print(as_text(plan))
