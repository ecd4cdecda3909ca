"""A file as a list of words. Line breaks mean nothing in this format, so lines are counted only
when there is a fault to report."""

import re
from pathlib import Path

import numpy as np

from assist_nodes.errors import InputError
from assist_nodes.solvers.pomdp.arrays import Floats
from assist_nodes.solvers.pomdp.limits import LARGEST_REWARD, MOST_BYTES

END = ""
_LOOK_AHEAD = 10


class Words:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with path.open(encoding="utf-8-sig", errors="replace") as file:
                text = file.read(MOST_BYTES + 1)
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}.", file=path) from None
        if len(text) > MOST_BYTES:
            raise InputError(f"the file is over the limit of {MOST_BYTES // 10**6} MB.", file=path)
        if "\0" in text:
            raise InputError("this is not UTF-8 text. Save it as that.", file=path, line=1)
        self._text = re.sub("#.*", "", text).replace(":", " : ")
        self.all = self._text.split()
        self.all += [END] * _LOOK_AHEAD

    def error(self, at: int, problem: str) -> InputError:
        """A fault at word number `at`. The end of the file counts as its last word."""
        seen, number = 0, 1
        for index, line in enumerate(self._text.split("\n"), 1):
            if count := len(line.split()):
                seen, number = seen + count, index
                if seen > at:
                    break
        return InputError(problem, file=self.path, line=number)

    def shown(self, at: int) -> str:
        return repr(self.all[at][:40]) if self.all[at] else "the end of the file"

    def opens_statement(self, at: int) -> bool:
        word, following = self.all[at : at + 2]
        listed = word.lower() == "start" and following.lower() in ("include", "exclude")
        return word == END or following == ":" or listed

    def statement_end(self, at: int) -> int:
        while not self.opens_statement(at):
            at += 1
        return at

    def number(
        self, at: int, least: float = -LARGEST_REWARD, most: float = LARGEST_REWARD
    ) -> float:
        try:
            value = float(self.all[at])
        except ValueError:
            if self.opens_statement(at):
                raise self.error(at - 1, "a number is missing at the end of this.") from None
            hint = " Use a point for decimals, and spaces between." * ("," in self.all[at])
            raise self.error(at, f"{self.shown(at)} is not a number.{hint}") from None
        if not least <= value <= most:
            raise self.error(at, f"{self.shown(at)} is not from {least:g} to {most:g}.")
        return value

    def numbers(self, at: int, count: int, *limits: float) -> Floats:
        values = []
        for place in range(at, at + count):
            if self.all[place + 1] in (":", END) and self.opens_statement(place):
                raise self.error(at - 1, f"this needs {count} numbers, but has {place - at}.")
            values.append(self.number(place, *limits))
        return np.array(values)
