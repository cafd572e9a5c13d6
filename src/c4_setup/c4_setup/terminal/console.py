"""Questions on the terminal. The arm is polled while the person thinks, or its controller would hang up."""

import os
import select
import sys
from collections.abc import Callable

LOOK = 0.05  # s between polls
LONGEST = 4096  # bytes in an answer


class Console:
    def __init__(self) -> None:
        self._unread = b""

    def say(self, text: str) -> None:
        print(text, file=sys.stderr, flush=True)

    def ask(self, prompt: str, meanwhile: Callable[[], object]) -> str:
        """Raises EOFError when the input ends."""
        print(prompt, end=" ", file=sys.stderr, flush=True)
        while b"\n" not in self._unread:
            if select.select([sys.stdin], [], [], LOOK)[0]:
                more = os.read(sys.stdin.fileno(), LONGEST)
                if not more and not self._unread:
                    raise EOFError
                self._unread = self._unread[-LONGEST:] + (more or b"\n")
            else:
                meanwhile()
        line, _, self._unread = self._unread.partition(b"\n")
        return line.decode("utf-8-sig", "replace").strip()
