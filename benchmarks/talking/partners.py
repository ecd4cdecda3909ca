"""The two baselines, and the product's manager behind the same interface."""

import time
from collections.abc import Mapping

from assist_nodes.dialogue.manager import ESCORT, Exchange, Manager
from assist_nodes.dialogue.models import conversation, escort

ANSWERS = ("agree", "refuse", "done")  # wishes that only a prompt can give rise to


class Trusting:
    """Acts on the likeliest reading, and asks again if it makes no sense just now."""

    def __init__(self, wishes: Mapping[str, str]) -> None:
        self._wishes = wishes

    def begin(self, *, prompted: bool) -> None:
        possible = (wish for wish in self._wishes if prompted or wish not in ANSWERS)
        self.wish_for = {self._wishes[wish]: wish for wish in possible}

    def reply(self, heard: str) -> str:
        return f"do_{self.wish_for[heard]}" if heard in self.wish_for else "ask_again"


class Confirming(Trusting):
    """Confirms every reading. A restated wish counts as a yes, and a new one is taken up."""

    def begin(self, *, prompted: bool) -> None:
        super().begin(prompted=prompted)
        self._pending = ""

    def reply(self, heard: str) -> str:
        wish = self.wish_for.get(heard, "")
        if self._pending and heard == "no":
            self._pending = ""
        elif self._pending and (heard == "yes" or wish == self._pending):
            return f"do_{self._pending}"
        elif wish:
            self._pending = wish
        return f"verify_{self._pending}" if self._pending else "ask_again"


class Planning:
    """It starts as a new home does, and is not told how often the person is misheard."""

    def __init__(self, model: str) -> None:
        self._model, self._manager = model, Manager()
        self._exchange: Exchange | None = None
        self.seconds: list[float] = []

    def begin(self, *, prompted: bool) -> None:
        if self._exchange:
            self._manager.learn(self._exchange)
        if self._model == ESCORT:
            opening = escort.opening(questions=True)
        else:
            opening = conversation.opening(prompted=prompted, television=False)
        self._exchange = Exchange(self._model, opening)

    def reply(self, heard: str) -> str:
        began = time.thread_time()
        action = self._manager.choose(self._exchange, heard)
        self.seconds.append(time.thread_time() - began)
        return action
