import asyncio

import pytest

from c4_interfaces.msg import MoveScore
from c4_interfaces.srv import ComputeMove
from c4_ui import review
from c4_ui.review import Reviewer, judge
from c4_ui.services import NoAnswer
from support.page import game_state, solve_tictactoe


def scores(*values):
    """A move for each column; None is unproven."""
    return [
        {"move": {"column": column}, "score": 7 if value is None else value, "proven": value is not None}
        for column, value in enumerate(values)
    ]


@pytest.mark.parametrize(
    ("values", "slip", "better"),
    [
        ((0, 1, 4), "win", 2),
        ((-3, 0, 2), "win", 2),
        ((-3, None, 0), "draw", 2),
        ((-3, None, -1), None, None),  # the unproven move may lose too
        ((1, 9), None, None),  # a slower win is still a win
        ((-9, -1), None, None),
        ((0, None), None, None),
        ((None, 5), None, None),  # it may win too
    ],
)
def test_a_slip_is_a_proven_change_of_result(values, slip, better):
    verdict = judge({"column": 0}, scores(*values), by_person=True, left=42)
    assert (verdict["slip"], verdict["better"]) == (slip, better and {"column": better})
    assert verdict["value"] == values[0]


def test_the_robots_moves_are_valued_for_the_person_and_never_blamed_on_them():
    verdict = judge({"column": 0}, scores(-3, 2), by_person=False, left=42)
    assert (verdict["value"], verdict["slip"]) == (3, None)


def test_a_game_is_reviewed_once_when_watched_and_kept_until_the_next_first_move(monkeypatch):
    monkeypatch.setattr(review, "PAUSE", 0)
    asked, shown = [], []

    async def call(service, deadline, /, **fields):
        asked.append(fields)
        if len(asked) == 2:
            raise NoAnswer(service)  # the brain is being restarted
        return solve_tictactoe(ComputeMove.Request(**fields), ComputeMove.Response())

    async def play():
        reviewer = Reviewer(call, shown.append)
        # O's 2 hands X a win; X's 8 hands it back; X's 4 fails to block the top row.
        over = game_state("528143", "tictactoe")
        reviewer.follow(over, watched=False)
        await asyncio.sleep(0)
        assert not asked
        while not (shown and shown[-1]["done"]):
            reviewer.follow(over, watched=True)
            await asyncio.sleep(0)
        assert [verdict["slip"] for verdict in shown[-1]["verdicts"]] == [None, None, "win", None, "draw", None]
        assert shown[-1]["verdicts"][4]["better"] == {"kind": 3, "row": 0, "column": 2}
        reviewer.follow(game_state("", "tictactoe", game_id=2), watched=True)
        assert shown[-1] is not None
        reviewer.follow(game_state("5", "tictactoe", game_id=2), watched=True)
        assert shown[-1] is None

    asyncio.run(play())
    assert [fields["ply"] for fields in asked] == [5, 4, 4, 3, 2, 1, 0]
    assert all(fields["background"] and fields["score_moves"] for fields in asked)


@pytest.mark.parametrize(
    ("values", "slip"),
    [((-18, -4), "block"), ((-18, None), "block"), ((-18, -18), None), ((-18, 0), "draw")],
)
def test_a_missed_block_is_marked_even_in_a_lost_game_if_it_would_have_helped(values, slip):
    verdict = judge({"column": 0}, scores(*values), by_person=True, left=37, blocks=[{"column": 1}])
    assert (verdict["slip"], verdict["better"]) == (slip, slip and {"column": 1})


@pytest.mark.parametrize(
    ("score", "left", "moves"), [(1, 42, 20), (-1, 41, 20), (-18, 37, 1), (18, 36, 0), (0, 9, None)]
)
def test_a_score_is_told_as_the_moves_that_the_winner_still_needs(score, left, moves):
    assert judge({"column": 0}, scores(score), by_person=True, left=left)["moves"] == moves


@pytest.mark.parametrize(("game", "guesses"), [("popout", [40, -40]), ("connect4", [None, None])])
def test_only_popout_is_guessed_at_and_a_guess_is_no_value_or_slip(monkeypatch, game, guesses):
    monkeypatch.setattr(review, "PAUSE", 0)
    over, shown = game_state("41", game, phase="over"), []

    async def call(service, deadline, /, guess, ply, **fields):
        assert guess == (game == "popout")
        played, other = over.history[ply].move, over.history[1 - ply].move
        return ComputeMove.Response(scores=[MoveScore(move=played, score=40), MoveScore(move=other, score=99)])

    async def play():
        Reviewer(call, shown.append).follow(over, watched=True)
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    asyncio.run(play())
    verdicts = [(each["guess"], each["value"], each["slip"]) for each in shown[-1]["verdicts"]]
    assert verdicts == [(guess, None, None) for guess in guesses]
