"""The two CSV formats: our own, and Home Assistant's history export."""

import csv
import re

from assist_nodes.logs.record import Format, Record

_SEPARATORS = ",;\t|"
_COLUMNS = {
    "time": ("last_changed", "time", "timestamp", "datetime", "date_time", "date"),
    "date": ("date",),
    "name": ("entity_id", "sensor"),
    "value": ("value", "state"),
    "activity": ("activity", "label"),
    "room": ("room",),
}


def _split(line: str, separator: str) -> list[str]:
    """A row is one line, so that a stray quote cannot swallow the rows after it."""
    if '"' not in line:
        return line.split(separator)
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise ValueError(error) from None


def _titles(cells: list[str]) -> list[str]:
    return [re.sub(r"[\s_-]+", "_", cell.strip("\ufeff# \t\xa0").lower()) for cell in cells]


class Table:
    """Parses the rows under one header."""

    def __init__(self, titles: list[str], separator: str) -> None:
        self._titles, self._separator = titles, separator
        place = {
            column: next((titles.index(name) for name in names if name in titles), -1)
            for column, names in _COLUMNS.items()
        }
        self._time, self._name, self._value = place["time"], place["name"], place["value"]
        self._date = place["date"] if place["date"] != self._time else -1
        self._activity, self._room = place["activity"], place["room"]
        self._width = len(titles)
        needed = {"time": self._time, "sensor": self._name, "value": self._value}
        self._missing = [column for column, index in needed.items() if index < 0]
        self.format = Format.HISTORY if {"entity_id", "last_changed"} <= {*titles} else Format.OWN

    @classmethod
    def under(cls, header: str) -> "Table | None":
        return next((table for table in cls._tried(header) if not table._missing), None)

    @classmethod
    def lacks(cls, header: str) -> str:
        """The one column that keeps this line from being a header, or ""."""
        nearly = (table._missing for table in cls._tried(header) if len(table._missing) == 1)
        return next(nearly, [""])[0]

    @classmethod
    def _tried(cls, header: str) -> "list[Table]":
        return [cls(_titles(_split(header[:10_000], mark)), mark) for mark in _SEPARATORS]

    def parse(self, line: str) -> Record | None:
        cells = _split(line, self._separator)
        if len(cells) != self._width:
            cells = self._fit(cells)
        cells.append("")  # what a column that the header lacks holds
        stamp, name = cells[self._time].strip(), cells[self._name].strip()
        value = cells[self._value].strip()
        if self._date >= 0:
            stamp = f"{cells[self._date].strip()} {stamp}".strip()
        if not (stamp and name and value):
            if not "".join(cells).strip():
                return None
            raise ValueError("a row needs a time, a sensor and a value")
        if not stamp[0].isdecimal() and _titles(cells[:-1]) == self._titles:
            return None  # files were joined
        return Record(stamp, name, value, cells[self._activity].strip(), cells[self._room].strip())

    def _fit(self, cells: list[str]) -> list[str]:
        number = cells[self._value : self._value + 2]
        too_wide = len(cells) > self._width and self._separator == ","
        if too_wide and re.fullmatch(r"\s*-?\d+,\d+(\.\d+)?\s*[kKwW]*\s*", ",".join(number)):
            cells[self._value : self._value + 2] = [",".join(number)]  # an unquoted comma
        return (cells + [""] * self._width)[: self._width]
