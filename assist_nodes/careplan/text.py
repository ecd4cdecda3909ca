"""From a file to text that is ready for the YAML parser."""

import re
from pathlib import Path

from yaml.reader import Reader

from assist_nodes.errors import InputError

MOST_BYTES = 1_000_000


def read_text(path: Path) -> str:
    """Raises OSError if the file cannot be opened, and InputError if it is not a plan's text."""
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise InputError("the file is over 1 MB, too large for a care plan.", file=path, line=1)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        problem = "this is not UTF-8 text. Save the file as plain text, in the UTF-8 encoding."
        raise InputError(problem, file=path, line=line) from None
    # Text pasted from a web page has no-break spaces, and editors leave tabs on empty lines.
    text = re.sub(r"\r\n?", "\n", text).replace("\xa0", " ")
    text = re.sub(r"(?m)^ *\t[ \t]*(?=#|$)", "", text)
    if found := Reader.NON_PRINTABLE.search(text):
        problem = f"there is a control character (U+{ord(found[0]):04X}) here. Delete it."
        raise InputError(problem, file=path, line=text.count("\n", 0, found.start()) + 1)
    return text
