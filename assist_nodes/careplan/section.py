"""What every part of a plan has in common."""

from collections.abc import Collection
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from assist_nodes.careplan.faults import EntryError, UnknownKeyError
from assist_nodes.careplan.names import squash


class Section(BaseModel):
    # Building each part's validator on first use, not on import, keeps `assist check` quick.
    model_config = ConfigDict(
        frozen=True, extra="forbid", hide_input_in_errors=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, data: Any) -> Any:
        if data is None:
            return {}
        return standard_keys(data, cls.model_fields) if isinstance(data, dict) else data


def standard_keys(data: dict[str, Any], known: Collection[str]) -> dict[str, Any]:
    """Spells each key as `known` does. A key with no value counts as left out."""
    spelling = {name.replace("_", ""): name for name in known}
    standard: dict[str, Any] = {}
    for key, value in data.items():
        name = key if key in known else spelling.get(squash(key))
        if name is None:
            raise UnknownKeyError(key, known)
        if name in standard:
            raise EntryError(f"the key '{key}' is repeated. Keep one `{name}`.", key)
        standard[name] = value
    return {name: value for name, value in standard.items() if value is not None}
