"""What goes wrong with a hub, in words that give no secret away."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from assist_nodes.careplan.secrets import HIDDEN, expand
from assist_nodes.errors import InputError


class HubError(Exception):
    """The hub cannot be used just now. The text is safe to show."""


@contextmanager
def explained(secret: str) -> Iterator[None]:
    """Turn whatever a library or a strange server raises into a HubError without `secret`."""
    try:
        yield
    except Exception as error:
        text = str(error) or type(error).__name__
        with suppress(InputError):
            if plain := expand(secret).strip():
                text = text.replace(plain, HIDDEN).replace(repr(plain)[1:-1], HIDDEN)
        failure = HubError("".join(filter(str.isprintable, text[:300])))
        try:
            raise failure from None
        finally:
            failure.__context__ = None  # it holds the text as it was
