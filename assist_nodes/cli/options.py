"""Options that several commands take."""

from datetime import tzinfo

from assist_nodes.errors import InputError


def time_option(option: str, text: str, zone: tzinfo) -> float | None:
    from assist_nodes.logs.times import parse_time

    try:
        return parse_time(text, zone) if text else None
    except ValueError as error:
        raise InputError(f"{option}: {error}") from None
