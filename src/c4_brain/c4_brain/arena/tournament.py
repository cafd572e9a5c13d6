"""Runs several matches at once. Their threads only pass moves along; the thinking is in other processes."""

import contextlib
import threading
from collections.abc import Callable, Iterator

from c4_brain.arena.match import Abandoned, Conditions, Match
from c4_brain.arena.records import Record
from c4_brain.arena.schedule import Pairing


def play_all(conditions: Conditions, pairings: Iterator[Pairing], matches: int, keep: Callable[[Record], None]) -> None:
    """Calls `keep` as each game ends, never from two threads at once."""
    lock, stop = threading.Lock(), threading.Event()
    failures: list[Exception] = []

    def next_pairing() -> Pairing | None:
        with lock:
            return next(pairings, None)

    def run_match(left: threading.Event) -> None:
        try:
            with contextlib.closing(Match(conditions)) as match, contextlib.suppress(Abandoned):
                for pairing in iter(next_pairing, None):
                    record = match.play(pairing, stop.is_set)
                    with lock:
                        keep(record)
        except Exception as error:
            failures.append(error)
            stop.set()
        finally:
            left.set()

    # Events, because a join that Ctrl-C interrupts can leave a running thread marked as finished.
    leavings = [threading.Event() for _ in range(matches)]
    for left in leavings:
        threading.Thread(target=run_match, args=(left,), daemon=True).start()
    try:
        for left in leavings:
            left.wait()
    finally:
        stop.set()
        for left in leavings:
            left.wait()
    if failures:
        raise failures[0]
