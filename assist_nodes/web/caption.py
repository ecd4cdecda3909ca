"""The one message on the person's screen. It goes the moment that it is no longer true."""

from dataclasses import dataclass

from assist_nodes.events.base import MINUTE
from assist_nodes.events.decisions import Concern
from assist_nodes.events.prompts import Delivery, PromptStanding, Recall, Standing
from assist_nodes.events.talk import Remark
from assist_nodes.pipeline.batch import Batch

_REMARK_LASTS = MINUTE


@dataclass(frozen=True, slots=True)
class Words:
    text: str
    rule: str
    expires: float
    urgent: bool = False
    delivery: str = ""


class Caption:
    def __init__(self) -> None:
        self._words: dict[str, Words] = {}  # by episode, the newest last

    def hear(self, batch: Batch) -> None:
        for event in batch.events:
            match event:
                case Delivery():
                    self._add(
                        event.episode,
                        Words(event.text, event.rule, event.expires, event.urgent, event.id),
                    )
                case Remark():
                    self._add("", Words(event.text, "", event.time + _REMARK_LASTS))
                case PromptStanding() if event.standing is not Standing.DUE:
                    self._words.pop(event.episode, None)
                    if event.episode.startswith(Concern.MEDICATION):
                        self._words.pop("", None)  # a reply may have said that pills are due
                case Recall():
                    self._words = {e: w for e, w in self._words.items() if w.delivery != event.id}
        if batch.events:
            self._words = {id_: w for id_, w in self._words.items() if w.expires > batch.time}

    def at(self, now: float) -> Words | None:
        fresh = [words for words in reversed(self._words.values()) if now < words.expires]
        return max(fresh, key=lambda words: words.urgent, default=None)

    def _add(self, episode: str, words: Words) -> None:
        self._words.pop(episode, None)
        self._words[episode] = words
