"""The review's words in real Chromium, with the real brain's scores."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from c4_brain.brain import Brain
from c4_graph.messages import move_message
from c4_interfaces.msg import MoveScore, Problem
from c4_rules import Board, Colour, Position
from c4_ui.server import PAGE
from support.page import game_state, visit


@pytest.fixture
def stage(stage):
    brain = Brain()

    def solve(request, response):
        position = Position(Board.of(request.board), Colour(request.to_move), request.ply)
        # The opening moves' scores are published, and slow to prove again: only the centre's matters here.
        if request.ply == 0:
            response.scores = [MoveScore(move=stage.game.history[0].move, score=1, proven=True)]
        elif request.ply >= 5:
            scores = brain.answer(position, "perfect", game=request.game, budget=0.2, score_moves=True).scores
            response.scores = [MoveScore(move=move_message(s.move), score=s.score, proven=s.proven) for s in scores]

    stage.answers["brain/compute_move"] = solve
    return stage


def test_a_game_lost_from_the_start_is_reviewed_apart_from_the_next(stage, browser):
    page = visit(browser, stage.start(simulated=True), reduced_motion="reduce")
    expect(page.locator("#headline")).to_have_text("Your turn!")
    stage.show(game_state("4147414", robot_colour=1, robot_first=True, result="robot"))
    expect(page.locator("#slips")).to_contain_text("lost from the start")
    page.get_by_text("Move 6 missed a block").click()
    verdict = page.locator("#verdict")
    expect(verdict).to_have_text("Move 6: You played column 1 and missed a block. Better was column 4.")
    for _ in range(5):
        page.click("#earlier")
    expect(verdict).to_have_text("Move 1: I played column 4. With best play I win in 20.")

    stage.show(game_state("", "tictactoe", game_id=2, phase="clearing", problem=Problem(code="clear_board")))
    expect(page.locator("#headline")).to_have_text("Clearing the board…")
    stage.show(game_state("", "tictactoe", game_id=2))
    expect(page.locator("#headline")).to_have_text("Your turn!")
    page.click("#last-game")
    expect(page.locator("#headline")).to_have_text("This was our last game.")
    expect(page.locator("#title")).to_have_text("Connect 4")
    expect(page.locator("#hint")).to_be_disabled()

    def guess(request, response):
        played = stage.game.history[request.ply].move
        response.scores = [MoveScore(move=played, score=(80, 10, -60)[request.ply % 3])]

    stage.answers["brain/compute_move"] = guess
    stage.show(game_state("1", "popout", game_id=3))
    stage.show(game_state("4147414", "popout", game_id=3, result="opponent"))
    expect(page.locator("#bars .unknown")).to_have_count(7)
    for step, words in enumerate(("guess is that you are ahead", "prove who is ahead", "guess is that I am"), 1):
        page.locator("#step").fill(str(step))
        expect(verdict).to_contain_text(words)
    assert page.errors == []


def review(stage, page, moves, values, **fields):
    """Shows a finished game whose moves have these values for the person."""

    def score(request, response):
        turn = stage.game.history[request.ply]
        sign = -1 if turn.colour == stage.game.robot_colour else 1
        response.scores = [MoveScore(move=turn.move, score=sign * values[request.ply], proven=True)]

    stage.answers["brain/compute_move"] = score
    stage.show(game_state(moves, **fields))
    expect(page.locator("#bars :is(.up, .down, .level)")).to_have_count(len(moves))


def test_the_plot_of_a_drawn_game_keeps_its_shape(stage, browser):
    page = visit(browser, stage.start(), reduced_motion="reduce")
    review(stage, page, "353353144444476653311717756611652222262577", [1, -1] + [0] * 40)
    plot = page.locator("#bars").bounding_box()
    for bar in page.eval_on_selector_all("#bars > div", "(bars) => bars.map((bar) => bar.getBoundingClientRect())"):
        assert (bar["y"], bar["width"]) == pytest.approx((plot["y"], plot["width"] / 43), abs=0.1)
    page.close()


@pytest.mark.parametrize(
    ("moves", "result", "values"),
    [("41717161", "opponent", [-1, -1] + [1] * 6), ("4147414", "robot", [-1, -1, 0] + [-1] * 4)],
)
def test_a_game_in_which_the_person_had_a_chance_was_not_lost_from_the_start(stage, browser, moves, result, values):
    page = visit(browser, stage.start(), reduced_motion="reduce")
    review(stage, page, moves, values, robot_colour=1, robot_first=True, result=result)
    expect(page.locator("#slips")).not_to_contain_text("Looking for")
    assert page.inner_text("#slips") == "You let no win or draw slip."
    page.close()


def test_the_parts_of_the_page_share_no_class():
    classes = {
        name: set(re.findall(r"\.([a-z][\w-]*)", re.sub(r"/\*.*?\*/", "", (PAGE / f"{name}.css").read_text())))
        for name in ("board", "face", "inside", "booth")
    }
    for one, other in combinations(classes, 2):
        assert classes[one] & classes[other] == set(), (one, other)
