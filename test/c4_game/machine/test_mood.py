import pytest

from c4_game.machine.mood import emotion_score, mood
from c4_rules import GAMES, Colour

CONNECT4 = GAMES["connect4"]


def felt(moves, robot, value=None, game="connect4"):
    return mood(GAMES[game], GAMES[game].position_after(moves), robot, value)


def test_each_slot_scores_by_its_longest_run():
    assert emotion_score(CONNECT4, CONNECT4.start(), Colour.RED) == 7
    # Both ends of the three win; column 5 would make a pair with the chip under it.
    assert emotion_score(CONNECT4, CONNECT4.position_after("33445"), Colour.RED) == 2000 + 10 + 4


def test_a_winning_slot_is_1000_in_tictactoe_too():
    assert felt("142", Colour.RED, game="tictactoe").robot_score // 1000 == 1


@pytest.mark.parametrize(
    ("moves", "robot", "sound"),
    [
        ("44", Colour.RED, ""),
        ("11223", Colour.YELLOW, "warning"),
        ("33445", Colour.YELLOW, "sad"),
        ("33445", Colour.RED, "teasing"),
        ("1122334", Colour.RED, "victory"),
        ("1122334", Colour.YELLOW, "defeat"),
    ],
)
def test_thresholds(moves, robot, sound):
    assert felt(moves, robot).sound == sound


def test_where_both_threaten_the_side_to_move_sets_the_mood():
    assert felt("171717", Colour.RED).face > 0 > felt("171717", Colour.YELLOW).face
    assert felt("171717", Colour.YELLOW).sound == "warning"


def test_the_exact_value_shows_before_any_threat_does():
    faces = [felt("44", Colour.RED, value).face for value in (-17, -5, -1, 0, 1, 5, 17)]
    assert faces == [-3, -2, -1, 0, 1, 2, 3]
