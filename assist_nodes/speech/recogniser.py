"""PocketSphinx, listening for the wording's phrases against a loop of bare phones.

A grammar alone would force a television's every sentence into some phrase. The phone loop can
follow any speech, and so wins unless a phrase fits nearly as well.
"""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from assist_nodes.dialogue.phrases import Phrases
from assist_nodes.errors import InputError
from assist_nodes.events.talk import OTHER_SPEECH

RATE = 16_000  # 16-bit mono samples a second

_START, _PHRASE_END, _LOOP, _FINAL = range(4)
_PHONE = "<phone>"
_PHONE_CHANCE = 1e-8  # lower hears more phrases, and imagines more
_FILLER_CHANCE = 1e-3

Transition = tuple[int, int, float] | tuple[int, int, float, str]


class Recogniser:
    def __init__(
        self, phrases: Phrases, *, model: Path | None = None, dictionary: Path | None = None
    ) -> None:
        """By default, with the US English model that PocketSphinx brings."""
        try:
            from pocketsphinx import Decoder
        except ImportError:
            raise InputError("speech recognition is not installed. Run `make speech`.") from None
        files = {key: str(path) for key, path in (("hmm", model), ("dict", dictionary)) if path}
        try:
            self._decoder = Decoder(lm=None, loglevel="FATAL", bestpath=False, **files)
        except RuntimeError:
            raise InputError("PocketSphinx cannot load that model and dictionary.") from None
        sayings = [*phrases.meanings, *phrases.fillers]
        sounds = {word: self._decoder.lookup_word(word) for one in sayings for word in one.split()}
        self.unknown_words = sorted(word for word, phones in sounds.items() if not phones)
        phones = sorted({phone for each in sounds.values() if each for phone in each.split()})
        for phone in phones:
            self._decoder.add_word(_PHONE + phone, phone, update=False)
        known = {one for one in sayings if all(sounds[word] for word in one.split())}
        transitions = [
            *_tree([phrase for phrase in phrases.meanings if phrase in known]),
            *(
                (state, state, _FILLER_CHANCE, filler)
                for filler in phrases.fillers
                if filler in known and " " not in filler
                for state in (_START, _PHRASE_END)
            ),
            *((s, _LOOP, _PHONE_CHANCE, _PHONE + p) for p in phones for s in (_START, _LOOP)),
            (_PHRASE_END, _START, _FILLER_CHANCE),
            (_PHRASE_END, _FINAL, 1.0),
            (_LOOP, _FINAL, 1.0),
        ]
        self._decoder.add_fsg("talk", self._decoder.create_fsg("talk", _START, _FINAL, transitions))
        self._decoder.activate_search("talk")

    def read(self, sound: bytes) -> str:
        """The phrase that one utterance says, or OTHER_SPEECH."""
        self._decoder.start_utt()
        self._decoder.process_raw(sound, full_utt=True)
        self._decoder.end_utt()
        text: str = best.hypstr if (best := self._decoder.hyp()) else ""
        return text if text and _PHONE not in text else OTHER_SPEECH


def _tree(phrases: list[str]) -> Iterator[Transition]:
    """Phrases share the states of their common beginnings."""
    states: dict[tuple[str, ...], int] = {(): _START}
    fresh = count(_FINAL + 1)
    for phrase in phrases:
        words = tuple(phrase.split())
        for length in range(1, len(words)):
            if words[:length] not in states:
                states[words[:length]] = next(fresh)
                yield states[words[: length - 1]], states[words[:length]], 1.0, words[length - 1]
        yield states[words[:-1]], _PHRASE_END, 1.0, words[-1]
