"""YAML's syntax errors in a caregiver's words. No line is quoted, since it may hold a secret."""

import re
from pathlib import Path

import yaml

from assist_nodes.careplan.names import tidy
from assist_nodes.careplan.secrets import HIDDEN
from assist_nodes.errors import InputError

_LONGEST_QUOTED = 80
_IN_QUOTES = 'put it in quotes, as in `say: "Lunch: it is ready."`'


def quote(text: str) -> str:
    """A user's text for a message: short, on one line, and never a URL, wherever it was put."""
    if re.search(r"(?i):/|\S@\S|(?:password|token) ?[:=]", text):
        return HIDDEN
    text = "".join(letter for letter in tidy(text)[: _LONGEST_QUOTED + 1] if letter.isprintable())
    return f"'{text[:_LONGEST_QUOTED]}...'" if len(text) > _LONGEST_QUOTED else f"'{text}'"


def explain_syntax(error: yaml.MarkedYAMLError, text: str, path: Path) -> InputError:
    lines = text.rstrip("\n").split("\n")
    noticed = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    began = min(error.context_mark.line, noticed) if error.context_mark else noticed
    context, problem = error.context or "", error.problem or ""
    if re.match(r" *\t", lines[noticed]):
        line, advice = noticed, "this line is indented with a tab. Indent with spaces."
    elif lines[noticed].startswith("```"):
        line, advice = noticed, "delete this line of backticks, which came with the pasted text."
    elif "nesting" in problem:
        line, advice = noticed, "it is nested far too deep. Flatten it."
    elif "flow" in context:
        line = began
        advice = (
            "a `{` or `[` here is not closed, or a comma is missing inside it. "
            f"If text holds a colon or a bracket, {_IN_QUOTES}."
        )
    elif "quoted" in context and "escape" not in problem and "hex" not in problem:
        line, advice = began, "a quotation mark here is not closed. Close it."
    elif "quoted" in context:
        line, advice = noticed, "a backslash in double quotes is not understood. Use single quotes."
    elif "simple key" in context:
        line, advice = began, "a colon and a space must follow the key, as in `at: 08:00`."
    elif (
        "mapping values" in problem
        and noticed
        and re.fullmatch(r"[\w ]+(:\S+)?", lines[noticed - 1])
    ):
        line, advice = noticed - 1, "a colon and a space must follow the key, as in `at: 08:00`."
    else:
        line = noticed
        advice = (
            "check that this line is indented like its neighbours. "
            f"If text holds a colon or starts with a symbol, {_IN_QUOTES}."
        )
    return InputError(f"this is not valid YAML: {advice}", file=path, line=line + 1)
