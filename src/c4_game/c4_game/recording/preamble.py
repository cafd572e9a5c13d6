"""A game's messages before anything is played. They wait in memory, and only the last of them are kept."""

from contextlib import suppress
from copy import copy
from dataclasses import replace

from c4_game import stored
from c4_game.events import Checkpoint
from c4_game.machine import step
from c4_game.recording.topics import EVENTS, LASTING, PICTURES, SECOND, Entry, Rank
from c4_game.state import State

KEPT = 20 * SECOND


class Preamble:
    def __init__(self, opening: Entry, state: State, carried: list[Entry]) -> None:
        """From a game's Checkpoint event, the state in it, and what was said just before."""
        self._state = state
        self._old = {EVENTS: opening}
        self._horizon = opening.time
        self._entries = carried

    def add(self, entry: Entry) -> None:
        self._entries.append(entry)

    def trim(self, now: int) -> bool:
        """Old events are folded into the checkpoint. Returns whether the picture of a board was dropped."""
        self._horizon = max(self._horizon, now - KEPT)
        old = [entry for entry in self._entries if entry.time < now - KEPT]
        self._entries = [entry for entry in self._entries if entry.time >= now - KEPT]
        for entry in old:
            if entry.topic == EVENTS:
                self._fold(entry)
            elif entry.topic in LASTING:
                self._old[entry.topic] = entry
        return any(entry.topic == PICTURES and entry.rank is Rank.USEFUL for entry in old)

    def entries(self) -> list[Entry]:
        return [replace(entry, time=max(entry.time, self._horizon)) for entry in (*self._old.values(), *self._entries)]

    def _fold(self, entry: Entry) -> None:
        message = copy(entry.message)
        # Events that are each sound may still not fit together. The next checkpoint puts the state right.
        with suppress(LookupError, ValueError):
            self._state, _ = step(self._state, stored.decode(message.kind, message.fields), message.time)
        message.kind, message.fields = stored.encode(Checkpoint(self._state))
        message.decisions = []
        self._old[EVENTS] = replace(entry, message=message)
