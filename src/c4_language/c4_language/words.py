"""Something to say, in no language yet: `say("game-no-grip") + say("game-press-continue")`."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from c4_language import catalogue


@dataclass(frozen=True)
class Sentence:
    """As in the message of that name."""

    code: str
    facts: str = "{}"  # a JSON object of texts, numbers, and other words in their `plain` form


@dataclass(frozen=True)
class Words:
    """`str` gives them in English. With no sentences they are false."""

    sentences: tuple[Sentence, ...] = ()

    @classmethod
    def of(cls, sentences: Iterable[Any], text: str) -> "Words":
        """From a message. Its own text stands in if it has no sentences, or any that this c4 does not know."""
        words = cls(tuple(Sentence(each.code, each.facts) for each in sentences))
        try:
            return words if str(words) else verbatim(text)
        except (LookupError, ValueError, TypeError, AttributeError, RecursionError):
            return verbatim(text)

    @property
    def plain(self) -> list[Any]:
        """A code and its facts for each sentence, ready for JSON."""
        return [[each.code, json.loads(each.facts)] for each in self.sentences]

    def text(self, language: str = "en") -> str:
        return _cached_text(self, language)

    def __add__(self, other: "Words") -> "Words":
        return Words(self.sentences + other.sentences)

    def __bool__(self) -> bool:
        return bool(self.sentences)

    def __str__(self) -> str:
        return self.text()


def say(code: str, /, **facts: str | float | Words) -> Words:
    plain = {name: fact.plain if isinstance(fact, Words) else fact for name, fact in facts.items()}
    return Words((Sentence(code, json.dumps(plain, separators=(",", ":"))),))


def verbatim(text: str | Words) -> Words:
    """For text that c4 did not write, such as a device's or another package's. Words are passed through."""
    if isinstance(text, Words):
        return text
    return say("common-verbatim", text=text) if text else Words()


def either(choices: Sequence[Words]) -> Words:
    """Such as "column 1, column 2 or column 7"."""
    first, *rest = choices
    if not rest:
        return first
    return say("common-or" if len(rest) == 1 else "common-comma", first=first, rest=either(rest))


@lru_cache(maxsize=256)  # heartbeats repeat the same words
def _cached_text(words: Words, language: str) -> str:
    return _text(words.plain, language)


def _text(plain: list[Any], language: str) -> str:
    sentences = []
    for code, facts in plain:
        worded = {name: _text(fact, language) if isinstance(fact, list) else fact for name, fact in facts.items()}
        sentences.append(catalogue.sentence(code, worded, language))
    return " ".join(sentences)
