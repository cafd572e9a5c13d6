"""Answers several questions at once, each on its own thread, and ponders between them."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from enum import IntEnum
from typing import TypeVar

from c4_brain.brain import Brain, BrainError

T = TypeVar("T")
MOST_AT_ONCE = 8


class Urgency(IntEnum):
    PONDER = 0
    BACKGROUND = 1
    MOVE = 2


class Workers:
    """No question waits for another, so each keeps its own budget. Less urgent ones are told to finish early."""

    def __init__(self, make_brain: Callable[[], Brain]) -> None:
        self._make_brain = make_brain
        self._idle = [make_brain()]
        self._busy: dict[Brain, tuple[Urgency, threading.Thread]] = {}
        self._lock = threading.Lock()

    def submit(self, work: Callable[[Brain], T], urgency: Urgency) -> Future[T]:
        future: Future[T] = Future()
        with self._lock:
            for brain, (other, _) in self._busy.items():
                # Pondering outlives a hint, since the opponent is still to move.
                if other < urgency == Urgency.MOVE or other == urgency == Urgency.PONDER:
                    brain.engine.cancel()
            if len(self._busy) >= MOST_AT_ONCE + (urgency == Urgency.MOVE):
                if urgency == Urgency.MOVE:  # endless questions must not keep the game out for ever
                    next(iter(self._busy)).engine.cancel()
                future.set_exception(BrainError("brain_busy", "too many questions came at once; ask again"))
                return future
            brain = self._idle.pop() if self._idle else self._make_brain()
            brain.engine.cancel(cancelled=False)
            thread = threading.Thread(target=self._run, args=(brain, work, future))
            self._busy[brain] = urgency, thread
            thread.start()
        return future

    def stop_pondering(self) -> None:
        with self._lock:
            for brain, (urgency, _) in self._busy.items():
                if urgency == Urgency.PONDER:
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
