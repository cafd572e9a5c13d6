"""Answers several questions at once, each on its own thread, and ponders between them."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from enum import IntEnum
from typing import TypeVar

from c4_brain.brain import Brain
from c4_language import Problem, Refused, say

T = TypeVar("T")
MOST_AT_ONCE = 8


class Priority(IntEnum):
    PONDER = 0
    BACKGROUND = 1
    MOVE = 2


class Workers:
    """No question waits for another, so each keeps its own budget. Less urgent ones are told to finish early."""

    def __init__(self, make_brain: Callable[[], Brain]) -> None:
        self._make_brain = make_brain
        self._idle = [make_brain()]
        self._busy: dict[Brain, tuple[Priority, threading.Thread]] = {}
        self._lock = threading.Lock()

    def submit(self, work: Callable[[Brain], T], priority: Priority) -> Future[T]:
        future: Future[T] = Future()
        with self._lock:
            for brain, (other, _) in self._busy.items():
                # Pondering outlives a hint, since the opponent is still to move.
                if other < priority == Priority.MOVE or other == priority == Priority.PONDER:
                    brain.engine.cancel()
            if len(self._busy) >= MOST_AT_ONCE + (priority == Priority.MOVE):
                if priority == Priority.MOVE:  # endless questions must not keep the game out for ever
                    next(iter(self._busy)).engine.cancel()
                future.set_exception(Refused(Problem("brain_busy", say("brain-busy"))))
                return future
            brain = self._idle.pop() if self._idle else self._make_brain()
            brain.engine.cancel(cancelled=False)
            thread = threading.Thread(target=self._run, args=(brain, work, future))
            self._busy[brain] = priority, thread
            thread.start()
        return future

    def stop_pondering(self) -> None:
        with self._lock:
            for brain, (priority, _) in self._busy.items():
                if priority == Priority.PONDER:
                    brain.engine.cancel()

    def close(self) -> None:
        with self._lock:
            busy = dict(self._busy)
        for brain in busy:
            brain.engine.cancel()
        for _, thread in busy.values():
            thread.join()

    def _run(self, brain: Brain, work: Callable[[Brain], T], future: Future[T]) -> None:
        try:
            future.set_result(work(brain))
        except Exception as error:  # whoever asked hears of it
            future.set_exception(error)
        with self._lock:
            del self._busy[brain]
            self._idle.append(brain)
