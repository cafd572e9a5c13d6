"""The set-up's front end for a terminal. Questions go to standard error, and results to standard output."""

import os
import select
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from c4_arm.drivers import script
from c4_setup.dialogue import NEXT, Meanwhile, Screen
from c4_setup.errors import Interrupted, NotDone

LOOK = 0.05  # s between polls of the arm, whose controller would otherwise hang up
LONGEST = 4096  # bytes in an answer
PERMIT = "The arm is about to move. Stand clear, with the emergency stop in reach, and type yes:"


class Console:
    def __init__(self) -> None:
        self._unread = b""

    def say(self, text: str) -> None:
        print(text, file=sys.stderr, flush=True)

    def ask(self, prompt: str, meanwhile: Meanwhile) -> str:
        """Raises EOFError when the input ends."""
        print(prompt, end=" ", file=sys.stderr, flush=True)
        while b"\n" not in self._unread:
            if select.select([sys.stdin], [], [], LOOK)[0]:
                more = os.read(sys.stdin.fileno(), LONGEST)
                if not more and not self._unread:
                    raise EOFError
                self._unread = self._unread[-LONGEST:] + (more or b"\n")
            elif answer := meanwhile():
                return answer
        line, _, self._unread = self._unread.partition(b"\n")
        return line.decode("utf-8-sig", "replace").strip()


class Terminal:
    """A Dialogue. It raises EOFError when the person quits."""

    def __init__(self, console: Console) -> None:
        self._console, self._heading = console, ""
        self._said: set[str] = set()  # notes and help, which are not repeated
        self._amended: dict[str, Any] = {}

    def ask(self, screen: Screen, meanwhile: Meanwhile) -> str:
        if screen.heading != self._heading:
            self._console.say("\n".join(["", *filter(None, (screen.heading, screen.text, screen.warning))]))
        self._heading, self._amended = screen.heading, {}
        for note in (*screen.notes, screen.command, screen.help):
            if note and note not in self._said:
                self._said.add(note)
                self._console.say(note)
        offers = " | ".join(f"{'Enter' if word == NEXT else word}: {text}" for word, text in screen.answers.items())
        while True:
            answer = self._console.ask(screen.prompt or f"[{offers}]", meanwhile) or NEXT
            if (word := answer.lower()) == "quit":
                raise EOFError
            if word in screen.answers:
                return word
            if screen.prompt and word != "help":
                return answer
            self._console.say(screen.help or "Give one of the answers that are offered, or type quit.")

    @contextmanager
    def working(self, screen: Screen, moves: bool) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt:
            raise Interrupted("\nStopped.") from None

    def amend(self, **changes: Any) -> None:
        for name, value in changes.items():
            if self._amended.get(name) != value:
                self._amended[name] = value
                self._console.say("\n".join(value) if name == "notes" else str(value))

    def say(self, text: str, result: bool = False) -> None:
        if result:
            print(text, flush=True)
        else:
            self._console.say(text)

    def complain(self, problem: str) -> None:
        self._console.say(problem)

    def permit(self, meanwhile: Meanwhile) -> None:
        if self._console.ask(PERMIT, meanwhile).lower() not in ("y", "yes"):
            raise NotDone("The arm was not armed.")

    def pause(self, seconds: float) -> None:
        script.sleep(seconds)
