"""Runs games: opens them on the wire, times each turn, relays the moves and gives the rulings."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from c4_referee.codec import Frame, Signal
from c4_referee.host.game import Forfeit, GameCodec, Opening, Reason, Result
from c4_referee.host.players import Player
from c4_referee.host.screen import Screen
from c4_rules import Colour, Move, Position, Rules

TICK = 0.1  # s between redrawings of the clock

Seats = Mapping[Colour, Player]


@dataclass(frozen=True, slots=True)
class Umpire:
    rules: Rules
    frame: Frame
    turn_limit: float  # s
    screen: Screen
    pause: Callable[[], None]  # while people set up the board

    def play(self, seats: Seats, opening: Opening, keep: Callable[[str], None] | None = None) -> Result:
        """`keep` is given the moves of the unfinished game each time, before the other player hears the latest."""
        codec, position = self.open(seats, opening)
        moves = opening.moves or ""
        clocks: dict[Colour, list[float]] = {colour: [] for colour in seats}
        try:
            while not (outcome := self.rules.outcome(position)):
                mover = position.to_move
                move, seconds = self.ask(seats[mover], codec, position)
                position = self.rules.play(position, move)
                moves += self.rules.format_move(move)
                clocks[mover].append(seconds)
                last = self.rules.outcome(position) is not None
                if keep and not last:
                    keep(moves)
                seats[mover.other].tell(codec.encode(move, mover), last=last)
                self.screen.say(f"{position.ply}. {seats[mover].name} plays {moves[-1]}")
                self.screen.board(position.board, {c: _caption(seats[c].name, clocks[c]) for c in seats})
        except Forfeit as forfeit:
            loser = position.to_move
            self.screen.say(f"Ruling: {seats[loser].name} {forfeit}. {seats[loser.other].name} wins.")
            return Result(loser.other, forfeit.reason, moves)
        except BaseException:
            if keep:
                self.screen.say(f"\nThis game stopped after {len(moves)} moves. The same command resumes it.")
            elif opening.to_move is None:  # otherwise the moves do not alternate, and no list describes them
                self.screen.say(
                    f"\nTo carry this game on, add --resume {moves or '-'} --first {opening.first.name.lower()}"
                )
            raise
        self.screen.say(f"{seats[outcome.winner].name} wins with four in a row." if outcome.winner else "A draw.")
        return Result(outcome.winner, Reason.FOUR if outcome.winner else Reason.DRAW, moves)

    def open(self, seats: Seats, opening: Opening) -> tuple[GameCodec, Position]:
        """Shows the position, waits until all are ready, and sends it, ending with S and W."""
        # The screen is the first machine's picture, so that it matches that robot's own page.
        near = next((colour for colour, player in seats.items() if player.on_serial), Colour.RED)
        codec, position = GameCodec(self.rules, self.frame, near), opening.position(self.rules)
        starter = position.to_move
        self.screen.board(
            position.board, {c: player.name + ", to move" * (c is starter) for c, player in seats.items()}
        )
        if any(player.on_serial for player in seats.values()):
            for player in seats.values():
                player.prepare()
            self.pause()
        for colour, player in seats.items():
            player.tell(codec.setup(opening, colour))
        for colour, signal in ((starter.other, Signal.WAIT), (starter, Signal.START)):
            if colour in seats:
                seats[colour].tell(bytes([signal]))
        return codec, position

    def ask(self, player: Player, codec: GameCodec, position: Position) -> tuple[Move, float]:
        """The player's move and the seconds that it took. Raises Forfeit."""
        began, elapsed = time.monotonic(), 0.0
        while not (move := player.choose(codec, position, min(TICK, self.turn_limit - elapsed))):
            if player.on_serial:
                elapsed = time.monotonic() - began
                if elapsed >= self.turn_limit:
                    raise Forfeit(Reason.OVERTIME, f"sent no move in {self.turn_limit:g} s")
                self.screen.tick(player.name, elapsed, self.turn_limit)
        return move, time.monotonic() - began


def _caption(name: str, turns: list[float]) -> str:
    return f"{name}: last {turns[-1]:.1f} s, slowest {max(turns):.1f} s" if turns else name
