"""`assist check`: validate a care plan and say it back."""

import os
import shutil
import sys
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from assist_nodes.errors import InputError


def command(
    care: Annotated[Path, typer.Argument(help="The care plan, such as care.yaml.")],
) -> None:
    """Check a care plan, and say it back in plain words."""
    from assist_nodes.careplan.cautions import plan_warnings
    from assist_nodes.careplan.describe import describe
    from assist_nodes.careplan.environment import check_dialled, environment_warnings
    from assist_nodes.careplan.loader import plan_from_tree, read_plan_tree
    from assist_nodes.careplan.words import say_count

    root = read_plan_tree(care)
    plan = plan_from_tree(root)
    check_dialled(plan, root, os.environ)
    sections = describe(plan)
    warnings = [*plan_warnings(plan), *environment_warnings(plan, os.environ)]
    if plan.home.model and plan.home.model.exists():
        from assist_nodes.recognition.binding import plans_model

        try:
            plans_model(plan)
        except InputError as error:
            warnings.append(f"The `model` will be passed over. {error}")
    if warnings:
        sections["Warnings"] = warnings
    for heading, paragraphs in sections.items():
        print(heading, *map(_indented, paragraphs), "", sep="\n")
    print(f"The plan is valid, with {say_count(len(warnings), 'warning')}.")


def _indented(paragraph: str) -> str:
    """Wrapped for a terminal, and otherwise on one line so that it can be searched."""
    if not sys.stdout.isatty():
        return f"  {paragraph}"
    width = max(40, min(100, shutil.get_terminal_size().columns))
    return textwrap.fill(
        paragraph, width, initial_indent="  ", subsequent_indent="    ", break_long_words=False
    )
