"""What the steps ask of a front end. The page and the terminal each show a Screen, and give back the answer."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Protocol

NEXT, BACK, NOW = "next", "back", "now"  # the big button or Enter, Back, and the space bar

Meanwhile = Callable[[], str | None]  # called many times a second while a question is open; it may answer it


@dataclass(frozen=True)
class Screen:
    heading: str
    text: str
    button: str = ""
    drawing: str = "layout"  # a scene of drawings.js
    target: int = 0  # the column or cell in the drawing, from 0
    back: bool = True
    moves: bool = False  # the big button sets the arm moving
    space: bool = False  # the space bar answers
    busy: bool = False  # nothing can be pressed but STOP
    last: bool = False  # it stays up when the command has ended
    camera: bool = False
    view: bool = False  # of the simulator, in a rehearsal
    warning: str = ""
    problem: str = ""
    command: str = ""
    countdown: int = 0  # s
    stage: str = ""
    stages: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    choices: tuple[tuple[str, str, str], ...] = ()  # the answer, its words, and the name of its live picture
    others: tuple[tuple[str, str], ...] = ()  # lesser buttons: the answer, and its words
    pictures: tuple[str, ...] = ()  # the names of more live pictures
    links: tuple[tuple[str, str], ...] = ()  # files that the page offers: the name, and its words
    axes: tuple[tuple[str, str, str], ...] = ()  # what can be jogged: the word for it, its name, and its unit
    prompt: str = ""  # a terminal asks with this, and takes any answer
    typed: bool = False  # the page takes any answer too
    help: str = ""  # on what can be typed

    @property
    def answers(self) -> dict[str, str]:
        """What the buttons answer, and their words."""
        usual = ((NEXT, self.button), (BACK, "Back" * self.back), (NOW, "Do it at once" * self.space))
        return {answer: words for answer, words, *_ in (*usual, *self.choices, *self.others) if words}


class Dialogue(Protocol):
    def ask(self, screen: Screen, meanwhile: Meanwhile) -> str: ...

    def working(self, screen: Screen, moves: bool) -> AbstractContextManager[None]:
        """While c4 does something. A person who stops it raises Interrupted."""

    def amend(self, **changes: Any) -> None:
        """Changes the screen that is up."""

    def say(self, text: str, result: bool = False) -> None:
        """Beside the next screen. A `result` is something that a script may want to read."""

    def complain(self, problem: str) -> None: ...

    def permit(self, meanwhile: Meanwhile) -> None:
        """The motors are about to come on. Raises NotDone unless the person has allowed that."""

    def pause(self, seconds: float) -> None:
        """Every wait of the arm's goes through here, and the arm halts when it raises."""
