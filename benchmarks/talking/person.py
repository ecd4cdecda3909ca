"""A simulated person, written apart from the planner's models and unlike them.

They want everything equally often, restate a wish more often than the models expect, lose patience,
and are misheard in habitual ways: half of a word's errors go to one other word.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

from assist_nodes.dialogue.phrases import NOTHING

_RESTATES, _SILENT, _REPEATS_IF_IGNORED = 0.25, 0.05, 0.6
_PATIENCE = (4, 9)  # turns for one wish


class Partner(Protocol):
    def begin(self, *, prompted: bool) -> None: ...

    def reply(self, heard: str) -> str:
        """An action: `do_WISH`, `verify_WISH`, `ask_again`, or anything else for none."""


@dataclass
class Tally:
    wishes: int = 0
    served: int = 0
    wrong: int = 0
    turns: int = 0


class Person:
    def __init__(
        self, wishes: Mapping[str, str], words: Sequence[str], misheard: float, rng: Random
    ) -> None:
        """`wishes` gives the word for each."""
        self._wishes, self._misheard, self._rng = wishes, misheard, rng
        self._others = {word: [other for other in words if other != word] for word in words}
        self._habit = {word: rng.choice(others) for word, others in self._others.items()}

    def pursue(self, wish: str, partner: Partner, tally: Tally, *, prompted: bool) -> None:
        rng, said = self._rng, self._wishes[wish]
        tally.wishes += 1
        partner.begin(prompted=prompted)
        for _ in range(rng.randint(*_PATIENCE)):
            action = partner.reply(self._as_heard(said))
            tally.turns += 1
            verb, _, about = action.partition("_")
            if action == f"do_{wish}":
                tally.served += 1
                return
            said = self._wishes[wish]
            if verb == "do":
                tally.wrong += 1
                partner.begin(prompted=prompted)
            elif verb == "verify":
                restates = about != wish and rng.random() < _RESTATES
                said = said if restates else "yes" if about == wish else "no"
                said = NOTHING if rng.random() < _SILENT else said
            elif action != "ask_again" and rng.random() > _REPEATS_IF_IGNORED:
                return

    def _as_heard(self, word: str) -> str:
        rng = self._rng
        if word == NOTHING or rng.random() >= self._misheard:
            return word
        return self._habit[word] if rng.random() < 0.5 else rng.choice(self._others[word])
