"""What the game tells somebody whose own node is missing or wrong."""

from dataclasses import replace

import pytest

from c4_game import events
from c4_game.machine import problems, step
from c4_game.state import Part, Settings, Sight, View, opening
from c4_rules import GAMES, Board, Kind, Move


@pytest.mark.parametrize("ready", [False, True])
@pytest.mark.parametrize("part", Part)
def test_a_missing_part_is_named_with_its_topic(part, ready):
    state = replace(opening(Settings(refereed=part is Part.REFEREE), 1), silent=frozenset({part}), ready=ready)
    assert f"the topic {'board' if part is Part.VISION else f'{part}/state'}" in problems.problem(state).text


@pytest.mark.parametrize(
    ("game", "moves", "move", "why"),
    [
        ("connect4", "", Move(Kind.DROP, 0, 3), "row 0, column 3, counted from 0): a chip dropped in that column"),
        ("connect4", "44", Move(Kind.DROP, 0, 3), "lands in row 3"),
        ("connect4", "444444", Move(Kind.DROP, 0, 3), "column is full"),
        ("connect4", "", Move(Kind.DROP, 5, 7), "last column is 6"),
        ("connect4", "", Move(Kind.PLACE, 5, 3), "must be DROP"),
        ("connect4", "", None, "kind is not set"),
        ("popout", "12", Move(Kind.POP, 0, 0), "from row 5"),
        ("popout", "12", Move(Kind.POP, 5, 1), "not the robot's"),
        ("tictactoe", "12", Move(Kind.PLACE, 0, 0), "cell is taken"),
    ],
)
def test_an_illegal_answer_is_named_and_explained(game, moves, move, why):
    position = GAMES[game].position_after(moves)
    state = replace(opening(Settings(game=game), 1), position=position, begun=True, ready=True, silent=frozenset())
    state, _ = step(state, events.Answered(1, position.ply, move), 1.0)
    assert state.plan is None and problems.problem(state).code == "illegal_answer"
    assert why in problems.problem(state).text


@pytest.mark.parametrize(
    ("game", "board", "language", "text"),
    [
        (
            "connect4",
            "G....../G......",
            "en",
            "Yours is the orange chip. Please take the 2 green chips out of column 1.",
        ),
        (
            "connect4",
            "G....../G......",
            "es",
            "La tuya es la ficha naranja. Por favor, saca las 2 fichas verdes de la columna 1.",
        ),
        (
            "connect4",
            "......./G......",
            "de",
            "Du spielst die orange Scheibe. Bitte nimm die grüne Scheibe aus Spalte 1.",
        ),
        ("tictactoe", ".../.G./...", "en", "Yours is the O. Please take the X out of cell 5."),
    ],
)
def test_an_objection_names_the_chips_in_each_language(game, board, language, text):
    seen = Board.parse(("......./" * 4 if game == "connect4" else "") + board.replace("G", "R"))
    view = View(Sight.STEADY, seen, game=game, colours=("green", "orange"))
    state = replace(opening(Settings(game=game), 1), begun=True, view=view)
    assert problems.discrepancy(state).words.text(language) == text
