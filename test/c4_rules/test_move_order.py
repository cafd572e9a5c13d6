from random import Random

import pytest

from c4_rules import Board, Colour, Kind, rules_for
from c4_rules.move_order import move_order


@pytest.mark.parametrize("game", ["connect4", "popout", "tictactoe"])
def test_every_board_of_random_games_is_reached_by_legal_moves(game):
    rules, luck = rules_for(game), Random(1)
    for first in [*Colour] * 5:
        position = rules.start(first)
        while not rules.outcome(position):
            turns = move_order(rules, position.board, first)
            assert rules.position_after(rules.format_moves(turn.move for turn in turns), first) == position
            if not (moves := [move for move in rules.moves(position) if move.kind is not Kind.POP]):
                break
            position = rules.play(position, luck.choice(moves))


@pytest.mark.parametrize(
    "rows",
    ["RR.....", "Y......", "R....../Y......", "R....../......Y", "YYY..../RRRR...", "RY."],
    ids=["two more", "the other side started", "upside down", "floating", "won", "wrong size"],
)
def test_a_board_that_no_unfinished_game_leads_to_has_no_order(rows):
    board = Board.parse(rows if len(rows) < 7 else "......./" * (5 - rows.count("/")) + rows)
    assert move_order(rules_for("connect4"), board, Colour.RED) is None
