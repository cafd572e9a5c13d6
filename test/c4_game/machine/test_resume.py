"""Carrying on from a half-played board, and taking a move back."""

from dataclasses import replace

import pytest

from c4_game import events, stored
from c4_game.machine import after_restart, resume
from c4_game.machine.checks import check_state
from c4_game.machine.commands import Think
from c4_game.state import Sight
from c4_rules import Colour

from .test_machine import Table, moving


def switched_on(board, sight=Sight.STEADY, **settings):
    table = Table(**settings)
    table.feed(events.Checkpoint(replace(table.state, begun=False)))
    table.see(board, sight)
    return table


def played(moves, **settings):
    table = Table(**settings)
    for ply in range(1, len(moves) + 1):
        if table.state.robots_turn:
            table.answer(moves[ply - 1])
            table.finish()
        table.see(moves[:ply])
    assert table.state.position == table.position(moves)
    return table


@pytest.mark.parametrize(("game", "moves"), [("connect4", "44536"), ("popout", "445"), ("tictactoe", "519")])
def test_a_half_played_board_is_offered_and_played_on(game, moves):
    table = switched_on(moves, game=game)
    assert table.problem.text == "Please empty the board, or press Carry on to play from here."
    (think,) = table.feed(events.CarryOn())
    assert (type(think), think.position, table.problem) == (Think, table.position(moves), None)
    check_state(table.state)


@pytest.mark.parametrize(
    ("board", "robot_first", "to_move"),
    [
        ("RY.....", False, Colour.YELLOW),
        ("RY.....", True, Colour.RED),
        ("RYR....", False, Colour.YELLOW),
        ("Y....../R......", False, Colour.RED),
    ],
)
def test_the_settings_say_whose_turn_it_is_only_if_the_board_does_not(board, robot_first, to_move):
    table = switched_on(board, robot_first=robot_first)
    table.feed(events.CarryOn())
    assert table.state.playing and table.state.position.to_move is to_move
    assert table.state.settings.robot_first == (table.state.history[0].colour is Colour.RED)


@pytest.mark.parametrize(
    ("table", "why"),
    [
        (lambda: switched_on("44", refereed=True), "referee"),
        (lambda: switched_on("44", Sight.COVERED), "clear, steady view"),
        (lambda: switched_on("YY....."), "cannot find"),
        (lambda: switched_on("1212121"), "cannot find"),
        (lambda: played("44"), "already begun"),
    ],
)
def test_carrying_on_is_refused(table, why):
    table = table()
    before = table.state
    assert why in str(resume.why_not_carry_on(before)) and resume.offer(before) is None
    assert (table.feed(events.CarryOn()), table.state) == ([], before)


def test_a_take_back_names_the_chips_and_waits_until_both_are_out():
    table = played("4453")
    old_id = table.state.game_id
    table.feed(events.TakeBack())
    assert table.problem.text == (
        "To take the move back, please take the red chip out of column 3 and the yellow chip out of column 5."
    )
    assert table.see("445") == []  # not the same move made again
    assert (table.problem.code, table.problem.cells) == ("take_back", (39,))
    assert "finish" in str(resume.why_not_take_back(table.state))
    saved = after_restart(stored.load_state(stored.save_state(table.state)))
    check_state(saved)
    assert (saved.position, saved.begun) == (table.position("44"), False)
    table.see("44")
    assert table.problem is None
    table.see("446")
    (send,) = table.answer("7")
    assert send.goal.ply == 3 and send.goal.game_id > old_id  # or the arm would say that it has made this move


def test_a_pop_is_taken_back_by_the_marked_cells():
    table = played("12a3", game="popout")
    table.feed(events.TakeBack())
    assert "match the board on the page" in table.problem.text and table.problem.cells == (35, 37)
    table.see("12")
    assert table.state.playing and table.state.position == table.position("12")


@pytest.mark.parametrize("moves", ["44", "4453"])
def test_emptying_the_board_during_a_take_back_starts_again(moves):
    table = played(moves)
    table.feed(events.TakeBack())
    table.see("")
    assert table.state.playing and table.state.history == ()


@pytest.mark.parametrize(
    ("table", "why"),
    [
        (lambda: moving(refereed=True), "referee"),
        (moving, "wait"),
        (Table, "no move"),
        (lambda: played("1212121"), "over"),
    ],
)
def test_a_take_back_is_refused(table, why):
    table = table()
    before = table.state
    assert why in str(resume.why_not_take_back(before))
    assert (table.feed(events.TakeBack()), table.state) == ([], before)
