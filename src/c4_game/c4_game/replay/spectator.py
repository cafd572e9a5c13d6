"""Works out the games in a bag that holds only pictures, from the boards that vision finds."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from c4_game.recording.topics import SECOND, stamp_of
from c4_game.replay.bag_reader import BagError
from c4_game.replay.findings import Findings, drawn
from c4_game.replay.pictures import Eye, Messages
from c4_rules import Board, Colour, Move, Position, Rules

PLAYED_ON = 2  # moves from an unexplained board that make it the start of another game


@dataclass
class Watched:
    """One game, from the first board that was seen of it."""

    rules: Rules
    start: Board
    positions: list[Position]  # two, until a move shows whose turn it was
    moves: list[Move] = field(default_factory=list)

    def follow(self, board: Board) -> bool:
        """Whether the board is this game's. A move and its reply may both have come between two steady boards."""
        for moves, position in self._ways():
            if position.board == board:
                self.moves += moves
                self.positions = [position] if moves else self.positions
                return True
        return False

    def _ways(self) -> Iterator[tuple[list[Move], Position]]:
        ways: list[tuple[list[Move], Position]] = [([], position) for position in self.positions]
        yield from ways
        for _ in range(2):
            ways = [
                ([*moves, move], self.rules.play(position, move))
                for moves, position in ways
                if not self.rules.outcome(position)
                for move in self.rules.moves(position)
            ]
            yield from ways

    def __str__(self) -> str:
        rules, position = self.rules, self.positions[0]
        outcome = rules.outcome(position)
        ending = "unfinished"
        if outcome:
            ending = f"the {rules.chip_name(outcome.winner)}s won" if outcome.winner else "a draw"
        joined = f" from {self.start.text(rules.letters)}" if any(self.start.cells) else ""
        moves = rules.format_moves(self.moves) or "-"
        return f"{rules.name} {moves}{joined}, {ending}\n{drawn(rules, position.board)}"


def watch(pictures: Messages, rules: Rules, eye: Eye, findings: Findings) -> None:
    games: list[Watched] = []
    stray: Watched | None = None  # from a board that no move explains, in case it is never put back
    seen, trouble, stamp = None, "", 0
    for _, time, picture in pictures:
        before, stamp = stamp, stamp_of(picture)
        glimpse = eye(rules.name, picture, (stamp if stamp not in (0, before) else time) / SECOND)
        trouble = glimpse.trouble
        if glimpse.board is None or glimpse.board == seen:
            continue
        seen, rules = glimpse.board, rules.in_colours(glimpse.colours)
        findings.compared["boards"] += 1
        if games and games[-1].follow(seen):
            games[-1].rules, stray = rules, None
        elif not games or not any(seen.cells):
            games, stray = [*games, _begin(rules, seen)], None
        elif stray and stray.follow(seen):
            if len(stray.moves) >= PLAYED_ON:
                games, stray = [*games, stray], None
        else:
            stray = _begin(rules, seen)
            if not rules.outcome(games[-1].positions[0]):
                findings.note(f"No legal move led to {seen.text(rules.letters)}.")
    if not games:
        raise BagError(f"vision finds no steady {rules.name} board in its pictures. {trouble}".rstrip())
    findings.games += [str(game) for game in [game for game in games if game.moves] or games[-1:]]


def _begin(rules: Rules, board: Board) -> Watched:
    chips = sum(map(bool, board.cells))
    return Watched(rules, board, [Position(board, colour, chips) for colour in Colour])
