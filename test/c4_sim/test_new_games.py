"""The whole simulated robot, with no opponent, starts new games while it holds a piece of the last."""

from c4_interfaces.srv import NewGame
from c4_rules import Colour
from support.robot import Robot


def test_a_change_of_colour_or_game_needs_no_human(probe, tmp_path):
    robot = Robot(probe, tmp_path, "--level", "random", "--first", "human", "--colour", "red")
    robot.wait_until_ready()
    for game, colour in (("connect4", 2), ("tictactoe", 2), ("connect4", 1)):
        robot.until(lambda: robot.arm.holding and not robot.arm.busy, "a piece to be fetched early")
        before = robot.state.game_id
        assert not robot.call(
            NewGame, "game/new", game=game, colour=Colour(colour).name.lower(), first="robot"
        ).problem.code
        robot.until(lambda before=before: robot.state.game_id != before, "a new game")
        robot.my_turn(1)
        robot.assert_sound()
        assert ([cell for cell in robot.truth.board.cells if cell], robot.truth.stray_chips) == ([colour], 0)
