"""Something that is wrong: a code for programs, and words for people."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from c4_language.words import Words, verbatim


@dataclass(frozen=True, init=False)
class Problem:
    code: str
    words: Words
    cells: tuple[int, ...]

    def __init__(self, code: str, words: Words | str, cells: Iterable[int] = ()) -> None:
        """Plain text is for nodes and drivers that have no catalogue."""
        vars(self).update(code=code, words=verbatim(words), cells=tuple(map(int, cells)))

    @classmethod
    def of(cls, message: Any) -> "Problem | None":
        """From the message of this name, in which an empty code means that nothing is wrong."""
        return cls(message.code, Words.of(message.sentences, message.text), message.cells) if message.code else None

    @property
    def text(self) -> str:
        """In English."""
        return str(self.words)


class Refused(Exception):
    """A request that is not carried out, and why."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem

    def __str__(self) -> str:
        return self.problem.text
