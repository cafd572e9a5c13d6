"""Take back and Carry on, with the whole simulated robot and real Chromium."""

from playwright.sync_api import expect
from std_srvs.srv import Trigger

from c4_graph.messages import trigger_words
from c4_interfaces.srv import NewGame
from support.page import chromium, visit
from support.robot import Robot


def test_a_move_is_taken_back_and_a_game_is_carried_on(probe, tmp_path):
    robot = Robot(probe, tmp_path, "--level", "easy", "--first", "robot", "--record", str(tmp_path / "games"))
    address = robot.wait_until_ready()
    with chromium() as browser:
        page = visit(browser, address)
        opened = robot.my_turn(1).moves
        assert str(trigger_words(robot.call(Trigger, "game/take_back"))) == "You have no move to take back."
        robot.move(1)
        robot.my_turn(3)
        page.locator("#take-back").click()
        assert robot.my_turn(1).moves == opened
        robot.assert_sound()
        robot.move(7)
        board = robot.my_turn(3).board  # the arm has made its second move twice

        person = robot.nodes()["c4_sim.person_node"]
        person.suspend()  # or they would empty the board
        try:
            robot.call(NewGame, "game/new")
            robot.problem("clear_board")
            page.locator("#carry-on").click()
            assert robot.my_turn(3).board == board
        finally:
            person.resume()
        expect(page.locator("#carry-on")).to_be_hidden()
        robot.assert_sound()
        assert page.errors == []
