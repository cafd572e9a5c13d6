"""What passes between the steps, on the thread that drives the arm, and their page, on the server's."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from queue import Empty, SimpleQueue
from typing import Any

from c4_arm.drivers import script
from c4_arm.moves.journal import ArmJournal
from c4_language import Problem, Refused
from c4_setup.dialogue import Meanwhile, Screen
from c4_setup.errors import Interrupted

IDLE = 0.05  # s between looks at the arm while a question is open
SILENCE = 4.0  # s without a word from the page, after which a moving arm halts
UNWATCHED = "The arm halted, because this page was closed or lost its link. Keep it in view while the arm moves."
STOPPED = Screen(
    "The arm is stopped",
    "It stays stopped, even if c4 is started again, until you clear the stop. Clearing it moves nothing.",
    "It is safe: clear the stop",
    "stopped",
    back=False,
    view=True,
)


class PageDialogue:
    """A Dialogue. `publish` is given the name and value of a part of the page's state, from either thread."""

    def __init__(self, publish: Callable[[str, Any], object], journal: ArmJournal) -> None:
        self._publish, self._journal = publish, journal
        self._lock = threading.RLock()
        self._screen = Screen("", "", busy=True)
        self._number = time.time_ns() // 1_000_000  # so that a page left from an earlier run answers nothing
        self._answers: SimpleQueue[str] = SimpleQueue()
        self._stopped, self._moving = journal.entry.stopped, False
        self._heard_at = 0.0
        self._problem = ""  # this and the news are for the next question
        self._news: list[str] = []

    async def press(self, control: str, fields: object) -> dict[str, Any]:
        if control == "stop":
            self._stopped = True  # first, since the disk may be slow
            self._journal.note(stopped=True)
        elif control == "answer" and isinstance(fields, dict) and isinstance(choice := fields.get("choice"), str):
            with self._lock:
                offered = not self._screen.busy and (self._screen.typed or choice in self._screen.answers)
                if fields.get("step") != self._number or not (choice and offered):
                    raise Refused(Problem("stale", "The set-up has moved on. Read the step again."))
                self._answers.put(choice)
                self.amend(busy=True)
        elif control != "here":
            raise Refused(
                Problem("bad_request", "The set-up takes stop, here, and an answer with its step and choice.")
            )
        self._heard_at = time.monotonic()
        return {}

    def watched(self, watched: bool) -> None:
        """The first page has opened, or the last has closed."""
        if not watched:
            self._heard_at = -math.inf

    def ask(self, screen: Screen, meanwhile: Meanwhile) -> str:
        problem, news, self._problem, self._news = self._problem, self._news, "", []
        if not self._stopped:
            self.show(replace(screen, problem=problem, notes=(*news, *screen.notes)))
            problem = ""
        while not self._stopped:
            if (answer := self.answer() or meanwhile()) and not self._stopped:
                return answer
        self.show(replace(STOPPED, problem=problem, stages=screen.stages))
        while not self.answer():
            meanwhile()
        self._stopped = False
        self._journal.note(stopped=False)
        raise Interrupted("")

    def answer(self) -> str | None:
        with suppress(Empty):
            return self._answers.get(timeout=IDLE)
        return None

    @contextmanager
    def working(self, screen: Screen, moves: bool) -> Iterator[None]:
        """While the arm moves, a page that can press STOP must be open."""
        self.show(screen)
        self._moving = moves
        try:
            self.pause(0)
            yield
        finally:
            self._moving = False

    def show(self, screen: Screen) -> None:
        with self._lock:
            self._screen, self._answers = screen, SimpleQueue()
            self._number += 1
            self.amend()

    def amend(self, **changes: Any) -> None:
        """The screen keeps its number."""
        if self._stopped and "countdown" in changes:
            return
        with self._lock:
            before, self._screen = self._screen, replace(self._screen, **changes)
            if not changes or self._screen != before:
                self._publish("step", {**asdict(self._screen), "number": self._number})

    def say(self, text: str, result: bool = False) -> None:
        self._news.append(text)

    def complain(self, problem: str) -> None:
        self._problem = problem

    def permit(self, meanwhile: Meanwhile) -> None:
        """Every motion follows a yellow button, and that is the person's permission."""

    def pause(self, seconds: float) -> None:
        script.sleep(seconds)
        if self._stopped:
            raise Interrupted("STOP was pressed, so that step was not finished.")
        if self._moving and time.monotonic() - self._heard_at > SILENCE:
            raise Interrupted(UNWATCHED)
