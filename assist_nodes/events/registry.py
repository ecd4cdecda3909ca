"""Every event type by name, and its JSON form in the journal."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from pydantic import TypeAdapter

import assist_nodes.events
from assist_nodes.events.base import Event


@cache
def event_types() -> dict[str, type[Event]]:
    package = assist_nodes.events
    modules = [
        import_module(f"{package.__name__}.{m.name}") for m in iter_modules(package.__path__)
    ]
    return {
        name: member
        for module in modules
        for name, member in vars(module).items()
        if isinstance(member, type) and issubclass(member, Event) and member is not Event
    }


json_form: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)
