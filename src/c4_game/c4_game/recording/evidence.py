"""Keeps the few seconds of frames around a doubt, an objection or an operator's press."""

from collections import deque
from typing import Any

from c4_game.recording.frames import Frame, picture_of
from c4_game.recording.jpeg import JpegMaker
from c4_game.recording.topics import EVIDENCE, SECOND, Entry
from c4_game.state import Sight

PERIOD = SECOND // 5
BEFORE = 2 * SECOND
BEFORE_A_PRESS = 4 * SECOND  # a person needs time to reach the button
AFTER = SECOND
DOUBT = SECOND  # a move settles sooner than this
MEMORY = 40_000_000  # bytes of frames that are held in case they are wanted
UNASKED_ROOM = 2_500_000  # bytes of a bag; the rest of ROOM is saved for the operator
ROOM = 4_000_000
MISHAPS = ("retrying", "camera_disagrees")  # the notices that a picture may explain


class Evidence:
    """Frames are held as they came. Only those that are kept are unpacked and encoded."""

    def __init__(self, most_bytes: int) -> None:
        self._jpegs = JpegMaker(most_bytes)
        self._held: deque[Frame] = deque(maxlen=BEFORE_A_PRESS // PERIOD)
        self._wanted: deque[tuple[Frame, int]] = deque(maxlen=2 * BEFORE_A_PRESS // PERIOD)  # each with its room
        self._until = {UNASKED_ROOM: 0, ROOM: 0}
        self._newest = 0  # when the newest sampled frame arrived
        self._doubt_since: int | None = None
        self._doubted = False
        self._objections: set[str] = set()

    def frame(self, frame: Frame) -> None:
        if frame.arrived // PERIOD == self._newest // PERIOD:
            return
        self._newest = frame.arrived
        if rooms := [room for room, until in self._until.items() if frame.arrived <= until]:
            self._wanted.append((frame, max(rooms)))
            return
        self._held.append(frame)
        while sum(each.size for each in self._held) > MEMORY:
            self._held.popleft()

    def filming(self, now: int) -> bool:
        return now - self._newest <= BEFORE_A_PRESS

    def doubts(self, view: Any, now: int) -> bool:
        """True once in each spell in which vision cannot make up its mind."""
        if view.status not in (Sight.SETTLING, Sight.UNREADABLE):
            self._doubt_since, self._doubted = None, False
        elif self._doubt_since is None:
            self._doubt_since = now
        elif not self._doubted and now - self._doubt_since >= DOUBT:
            self._doubted = True
            return True
        return False

    def objects(self, state: Any) -> bool:
        """True when the game begins to object to some cells, or reports a mishap. A hand is part of play."""
        codes = {state.notice.code}.intersection(MISHAPS)
        if len(state.problem.cells) and state.problem.code != "hand":
            codes.add(state.problem.code)
        before, self._objections = self._objections, codes
        return bool(codes - before)

    def keep(self, now: int, asked: bool = False) -> None:
        room, since = (ROOM, now - BEFORE_A_PRESS) if asked else (UNASKED_ROOM, now - BEFORE)
        self._until[room] = now + AFTER
        frames = [*self._wanted, *((frame, room) for frame in self._held if frame.arrived >= since)]
        self._held = deque((frame for frame in self._held if frame.arrived < since), self._held.maxlen)
        self._wanted.clear()
        for frame, had in sorted(frames, key=lambda each: each[0].arrived):
            self._wanted.append((frame, max(had, room)))

    def take(self, used: int, most: int | None = None) -> list[Entry]:
        """Up to `most` of the wanted pictures, for a bag that has `used` bytes of them."""
        entries: list[Entry] = []
        while self._wanted and len(entries) != most:
            frame, room = self._wanted.popleft()
            if used < room and (picture := picture_of(frame, frame.stamp or frame.arrived, self._jpegs)):
                used += len(picture.data)
                entries.append(Entry(EVIDENCE, frame.arrived, picture))
        return entries

    def stop(self) -> None:
        """What was wanted for one bag does not go into the next."""
        self._wanted.clear()
        self._until = dict.fromkeys(self._until, 0)
