"""What a game gets by giving only its rules."""

import subprocess
import sys
from pathlib import Path

import pytest

from c4_rules import GAMES, Board, Colour, Kind, Move, Outcome, Rules, RulesError, rules_for
from c4_rules.games import game, use_file
from c4_rules.transfers import Where, transfers_between

ROOT = Path(__file__).parents[2]
HEXAPAWN = ROOT / "examples/c4_example/c4_example/hexapawn.py"


class Crowning(Rules):
    name, rows, columns = "crowning", 2, 2
    kinds, start_board = ".MKQ", ".m/M."

    def moves(self, position):
        return tuple(Move.shift(1, 0, 0, 1, kind) for kind in (2, 3, 0))

    def outcome(self, position):
        return Outcome(Colour.RED) if position.ply else None


@pytest.fixture
def hexapawn():
    return rules_for(use_file(str(HEXAPAWN)))


def carried(transfers, columns):
    def name(place):
        return place.row * columns + place.column if place.kind == Where.CELL else Where(place.kind).name.lower()

    return [(one.side, name(one.source), name(one.target)) for one in transfers]


def test_a_file_joins_the_installed_games(hexapawn):
    assert list(GAMES)[:4] == ["connect4", "popout", "tictactoe", "chess"]
    assert GAMES["hexapawn"] is hexapawn and game("hexapawn").part("reader") is None


def test_a_file_takes_the_place_of_its_installed_copy(tmp_path):
    (package := tmp_path / "old-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: old\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[c4.games]\nhexapawn = old:Hexapawn\n")
    (tmp_path / "old.py").write_text(HEXAPAWN.read_text().replace("flat = True", "flat = False"))
    program = f"""
from c4_rules.games import rules_for, use_file
print(rules_for("hexapawn").flat, rules_for(use_file({str(HEXAPAWN)!r})).flat)
"""
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True) == "False True\n"


def test_the_tutorial_shows_the_example():
    assert HEXAPAWN.read_text() in (ROOT / "docs/tutorials/7-add-a-game.md").read_text()


def test_hexapawn_is_won_by_the_second_player(hexapawn):
    def winner(position):
        if outcome := hexapawn.outcome(position):
            return outcome.winner
        wins = any(winner(hexapawn.play(position, move)) is position.to_move for move in hexapawn.moves(position))
        return position.to_move if wins else position.to_move.other

    assert [winner(hexapawn.start(first)) for first in Colour] == [Colour.YELLOW, Colour.RED]


def test_a_position_knows_its_history_and_is_exported_and_loaded(hexapawn):
    position = hexapawn.position_after("b1b2, a3b2")
    assert (position.board.text(), position.ply, hexapawn.evaluate(position)) == (".YY/.Y./R.R", 2, -1)
    assert hexapawn.export(position, {}) == "b1b2,a3b2\n"
    assert hexapawn.load("b1b2,a3b2\r\n").moves == hexapawn.position_of("", Colour.RED, position.moves).moves
    assert hexapawn.is_start(Board.parse("YYY/.../RRR")) and not hexapawn.is_start(Board.empty(3, 3))
    with pytest.raises(RulesError, match=r"move 2: 'b3b2' is not a legal move"):
        hexapawn.load("b1b2,b3b2")
    with pytest.raises(RulesError, match="always begins in the same way"):
        hexapawn.start(text="YYY/.../R.R")


def test_a_captured_piece_leaves_first(hexapawn):
    position = hexapawn.position_after("b1b2")
    assert carried(hexapawn.transfers(position, hexapawn.parse_move(position, "a3b2")), 3) == [
        (1, 4, "tray"),
        (2, 0, 4),
    ]


def test_a_picture_without_kinds_fits_several_moves():
    rules = Crowning()
    start = rules.start()
    queen = rules.position_after("a1b2q").board
    assert queen == Board.parse(".Q/..", rules.kinds) == Board.parse("Q./..", rules.kinds).mirrored()
    assert rules.format_moves(rules.moves_between(start, queen.sides)) == "a1b2k,a1b2q,a1b2"
    assert rules.format_moves(rules.moves_between(start, queen)) == "a1b2q"
    assert rules.position_after("a1b2").board.kind_at(0, 1) == 1
    assert carried(rules.transfers(start, rules.moves(start)[0]), 2) == [
        (2, 1, "tray"),
        (1, 2, "tray"),
        (1, "supply", 1),
    ]


@pytest.mark.parametrize("kinds", [(1, 1), (0, 4, 1, 0), (1, 1, 1, 0), (0, 0, 1, 0)])
def test_kinds_must_fit_the_sides(kinds):
    with pytest.raises(RulesError):
        Crowning().check(Board(2, 2, (0, 2, 1, 0), kinds))


@pytest.mark.parametrize(
    ("before", "after", "move", "expected"),
    [
        ("RY.", ".RY", Move.shift(0, 0, 0, 1), [(2, 1, 2), (1, 0, 1)]),
        ("RY", "YR", Move.shift(0, 0, 0, 1), [(1, 0, "tray"), (2, 1, "tray"), (2, "supply", 0), (1, "supply", 1)]),
        ("RY.", "RRR", Move(Kind.PLACE, 0, 2), [(2, 1, "tray"), (1, "supply", 1), (1, "supply", 2)]),
    ],
    ids=["a push", "a swap", "a flip"],
)
def test_no_piece_is_set_down_on_another(before, after, move, expected):
    assert carried(transfers_between(Board.parse(before), Board.parse(after), move), 0) == expected


@pytest.mark.parametrize(
    ("name", "moves", "expected"),
    [
        ("chess", "e2e4,e7e5,g1f3,g8f6,f1c4,f8c5,e1g1", [(1, 60, 62), (1, 63, 61)]),
        ("chess", "e2e4,a7a6,e4e5,d7d5,e5d6", [(2, 27, "tray"), (1, 28, 19)]),
        ("popout", "11a", [(1, 35, "tray")]),
    ],
)
def test_the_transfers_of_odd_moves(name, moves, expected):
    rules = GAMES[name]
    *earlier, last = rules.position_after(moves).moves
    assert carried(rules.transfers(rules.position_of("", Colour.RED, earlier), last), rules.columns) == expected


@pytest.mark.parametrize("name", ["connect4", "popout", "tictactoe", "chess"])
def test_every_part_that_is_named_exists(name):
    described, rules = game(name), GAMES[name]
    assert all(described.part(part) for part in ("rules", "chooser", "reader", "look") if getattr(described, part))
    puzzle = rules.position_after(described.win_in_one)
    assert any(rules.outcome(rules.play(puzzle, move)) for move in rules.moves(puzzle))


def test_the_other_games_need_no_python_chess():
    program = """
import sys
sys.modules["chess"] = None
from c4_rules import GAMES
print(*(rules.name for rules in GAMES.values()))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.split()[:3] == ["connect4", "popout", "tictactoe"] and "chess" not in done.stdout
    assert "The game chess is left out" in done.stderr
