"""Writes sensor reports as a labelled log in the project's own CSV."""

import csv
from datetime import datetime, tzinfo
from typing import TextIO

from assist_nodes.simulation.sensors import Report


class LabelledLog:
    def __init__(self, file: TextIO, zone: tzinfo) -> None:
        self._zone = zone
        self._writer = csv.writer(file)
        self._writer.writerow(("time", "sensor", "value", "activity"))

    def write(self, report: Report, activity: str) -> None:
        stamp = datetime.fromtimestamp(report.time, self._zone).isoformat(timespec="milliseconds")
        self._writer.writerow((stamp, report.sensor, report.value, activity))
