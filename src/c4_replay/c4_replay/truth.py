"""What a person says really happened in a bag's pictures, and whether vision found it."""

import math
from bisect import bisect_right
from dataclasses import dataclass, field

from c4_game.recording.bag_reader import BagError
from c4_game.recording.topics import SECOND
from c4_replay.findings import Difference, Findings, drawn
from c4_replay.spectator import Viewing, Watched
from c4_rules import Board, Colour, Rules, RulesError

SETTLING = SECOND  # for which vision may still hold the board before a stated one


@dataclass(frozen=True)
class Truth:
    game: str = ""
    moves: str | None = None  # with commas between games; None if only boards are stated
    boards: dict[float, Board] = field(default_factory=dict)  # by seconds into the bag

    @property
    def games(self) -> list[str]:
        return [moves for moves in (self.moves or "").replace(" ", "").split(",") if moves]

    def check(self, rules: Rules) -> None:
        """A BagError if it cannot be true of this game."""
        for moves in self.games:
            try:
                rules.position_after(moves)
            except RulesError as error:
                raise BagError(f"the stated moves are not a legal game of {rules.name}: {error.text}") from None
        for seconds, board in self.boards.items():
            if not 0 <= seconds < math.inf:
                raise BagError(f"a stated board's time is {seconds}; it must be 0 or more seconds")
            if (board.rows, board.columns) != (rules.rows, rules.columns):
                raise BagError(f"the board stated at {seconds:g} s must be {rules.rows} rows of {rules.columns}")


def hold_to(truth: Truth, viewing: Viewing, start: int, findings: Findings) -> None:
    """`start` is the time that the truth's seconds count from."""
    for seconds, board in truth.boards.items():
        if seconds * SECOND > viewing.end + SETTLING - start:
            raise BagError(
                f"a board is stated at {seconds:g} s, but the pictures end at {(viewing.end - start) / SECOND:.2f} s"
            )
        time = start + round(seconds * SECOND)
        first, last = (bisect_right(viewing.boards, at, key=lambda each: each[0]) for at in (time, time + SETTLING))
        found = [each for _, each in viewing.boards[max(first - 1, 0) : last]]
        if board not in found[:2]:
            now = drawn(viewing.rules, found[0]) if found else viewing.trouble or "no board"
            findings.differences.append(Difference(time, "vision", drawn(viewing.rules, board), now, source="stated"))
    if truth.moves is None:
        return
    findings.differences += [each for board, each in viewing.strays if board not in truth.boards.values()]
    played = [game for game in viewing.games if game.moves]
    for number in range(max(len(truth.games), len(played), 1)):
        stated = truth.games[number] if number < len(truth.games) else ""
        if number < len(played):
            _compare(stated, played[number], viewing.end, findings)
        elif stated or not viewing.games:
            now = "no moves" if viewing.games else f"no board. {viewing.trouble}".rstrip()
            findings.differences.append(Difference(viewing.end, "vision", stated or "no moves", now, source="stated"))


def _compare(stated: str, game: Watched, end: int, findings: Findings) -> None:
    rules, seen = game.rules, game.rules.format_moves(game.moves)
    openings = (
        ply
        for ply in range(len(stated) + 1)
        if any(rules.position_after(stated[:ply], first).board == game.start for first in Colour)
    )
    if (unseen := next(openings, None)) is None:
        findings.differences.append(Difference(game.times[0], "vision", stated, str(game), source="stated"))
        return
    if unseen:
        findings.note(f"The pictures begin after move {unseen}, so the order of the moves up to it was not checked.")
    if (rest := stated[unseen:]) != seen:
        agreed = next(index for index in range(len(seen) + 1) if rest[index : index + 1] != seen[index : index + 1])
        time = game.times[agreed] if agreed < len(seen) else end
        now = stated[:unseen] + seen
        findings.differences.append(Difference(time, "vision", stated or "no moves", now, unseen + agreed, "stated"))
