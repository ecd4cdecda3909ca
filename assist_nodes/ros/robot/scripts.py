"""A robot's work is written as generators, so that nothing blocks and all can be cancelled.

A script yields once each control period. It returns what went wrong, or "" if nothing did.
Closing it cancels it, and its `finally` blocks stop whatever it had set going.
"""

from collections.abc import Callable, Generator
from contextlib import closing

Script = Generator[None, None, str]
Clock = Callable[[], float]


def advance(script: Script) -> str | None:
    """One period's work. None means that there is more."""
    try:
        next(script)
    except StopIteration as end:
        return str(end.value)
    return None


def wait(clock: Clock, seconds: float, obstacle: Callable[[], str]) -> Script:
    """Until nothing is in the way, or else for so long."""
    deadline = clock() + seconds
    while (why := obstacle()) and clock() < deadline:
        yield
    return why


def guarded(
    clock: Clock, start: Callable[[], Script], obstacle: Callable[[], str], patience: float
) -> Script:
    """Runs a script only while nothing is in the way, and starts it afresh after each hold."""
    while not (why := (yield from wait(clock, patience, obstacle))):
        with closing(start()) as script:
            while not obstacle():
                if (result := advance(script)) is not None:
                    return result
                yield
        yield
    return why


def limited(clock: Clock, seconds: float, script: Script) -> Script:
    deadline = clock() + seconds
    with closing(script):
        while (result := advance(script)) is None:
            if clock() >= deadline:
                return "it ran out of time"
            yield
    return result


def retried(tries: int, start: Callable[[], Script]) -> Script:
    why = ""
    for _ in range(tries):
        if not (why := (yield from start())):
            break
    return why
