"""The public data sets, each split into a training part and a later test part."""

from dataclasses import dataclass
from datetime import UTC
from pathlib import Path

from assist_nodes.logs.rows import Row, read_rows

_TRAINING_SHARE = 0.7


@dataclass(frozen=True)
class DataSet:
    name: str
    path: Path
    training: list[list[Row]]
    test: list[list[Row]]

    def rows_a_day(self) -> float:
        rows = self.training[0]
        return len(rows) / len({row.stamp[:10] for row in rows})


def load(path: Path, *, validate: bool) -> DataSet:
    """One long log is split by days, and a folder by people.

    To validate, the test part is put aside and the training part is split again.
    """
    files = sorted(path.glob("*.csv")) if path.is_dir() else [path]
    training, test = _split([read_rows(file, UTC, lambda note: None) for file in files])
    name = path.stem.partition("-with-")[0]
    return DataSet(name, path, *(_split(training) if validate else (training, test)))


def _split(logs: list[list[Row]]) -> tuple[list[list[Row]], list[list[Row]]]:
    if len(logs) > 1:
        cut = int(_TRAINING_SHARE * len(logs))
        return logs[:cut], logs[cut:]
    days = sorted({row.stamp[:10] for row in logs[0]})
    first = days[int(_TRAINING_SHARE * len(days))]
    early = [row for row in logs[0] if row.stamp[:10] < first]
    return [early], [logs[0][len(early) :]]
