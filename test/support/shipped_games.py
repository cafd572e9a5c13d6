"""Plays the games in test/bags on the simulated robot: `cd test; python -m support.shipped_games FOLDER`.

The bags that are shipped stay as they are, to show that old bags still replay. This makes more like them.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2

from c4_game import events
from c4_game.recording.folder import Folder
from c4_game.recording.recorder import Recorder
from c4_game.recording.topics import PICTURES, SECOND, stamp_of
from c4_game.state import Sight, View
from c4_interfaces.msg import GameState, Move
from c4_interfaces.srv import NewGame
from c4_replay.options import Options
from c4_replay.todays_vision import TodaysVision
from c4_rules import Colour
from support.cable import Cable
from support.probe import Probe
from support.recording import Studio, shipped
from support.robot import HURRIED, Robot

SMALL = {**HURRIED, "recorder": {"picture_kb": 16}}
MISREAD_TRUTH = """# Vision took the yellow chip in column 3 for a red one, so the recorded game stops at 44.
moves: 4435
boards:
  3.5: |
    .......
    .......
    .......
    .......
    ...R...
    ..YY...
"""


def turn(robot, column, kind=Move.DROP):
    ply = robot.my_turn().ply
    robot.move(column, kind)
    robot.my_turn(ply + 2)


def win(robot):
    for column in (1, 7, 1, 7, 2, 6, 2, 6):
        if robot.my_turn().phase != GameState.OVER:
            turn(robot, column)
    assert robot.state.result == GameState.ROBOT


def loss(robot):
    while (state := robot.my_turn()).phase != GameState.OVER:
        stacks = [[cell for cell in state.board.cells[column::7] if cell] for column in range(7)]
        turn(robot, 1 + min(range(7), key=lambda at: (state.robot_colour in stacks[at], -len(stacks[at]))))
    assert robot.state.result == GameState.OPPONENT


def miss(robot):
    robot.inject("miss")
    turn(robot, 4)
    assert robot.truth.stray_chips == 1
    turn(robot, 3)


def cheat(robot):
    turn(robot, 4)
    robot.inject("played_twice", duration=3.0)
    robot.problem("played_twice")
    turn(robot, 2)


def popout(robot):
    for column, kind in ((4, Move.DROP), (4, Move.POP)):
        turn(robot, column, kind)


GAMES = {
    win: {"level": "hard", "first": "robot"},
    loss: {"level": "random", "first": "human"},
    miss: {"level": "perfect"},
    cheat: {"level": "easy"},
    popout: {"level": "medium", "game": "popout"},
}


def against_a_person(probe, scratch):
    robot = Robot(probe, scratch, "--record", str(scratch / "bags"), rig=SMALL)
    robot.wait_until_ready()
    for game, settings in GAMES.items():
        before = robot.state.game_id
        assert not robot.call(NewGame, "game/new", **settings).problem.code
        robot.until(lambda before=before: robot.state.game_id != before, "a new game")
        robot.my_turn()
        game(robot)
        yield game.__name__, robot.state.game_id


def under_a_referee(probe, scratch):
    with Cable(scratch / "line") as cable:
        robot = Robot(probe, scratch, "--record", str(scratch / "bags"), "--referee", cable.path, rig=SMALL)
        robot.wait_until_ready()
        robot.until(lambda: robot.arm.holding and not robot.arm.busy, "the first chip to be fetched")
        for ply, data in ((5, b"Rs4137S"), (7, b"1")):
            cable.send(data)
            robot.my_turn(ply)
            cable.read()
        assert robot.state.result == GameState.ROBOT
        yield "resume", robot.state.game_id


class SmallStudio(Studio):
    def restart(self):
        self.recorder = Recorder(self.folder, picture_bytes=16_000)


def misread(folder):
    """The pictures of `miss`, recorded again with a vision that takes the yellow chip in column 3 for a red one."""
    with TemporaryDirectory(dir=folder) as scratch:
        studio, boards = SmallStudio(Folder(Path(scratch))), {}
        vision = TodaysVision(Options(colours="red,yellow", mirrored=False))
        for *_, picture in (each for each in shipped("miss") if each[0] == f"/{PICTURES}"):
            vision.see("connect4", picture, stamp_of(picture) / SECOND)
            if vision.board and not vision.trouble:
                boards[vision.board] = cv2.imdecode(picture.data, cv2.IMREAD_COLOR)
        for board, picture in boards.items():
            state = studio.state
            if state.robots_turn:
                studio.play(state.rules.format_move(state.rules.move_between(state.position, board)))
            hole = state.rules.parse_move(state.rules.start(), "3")
            wrong = board.with_cell(hole.row, hole.column, Colour.RED) if board.at(hole.row, hole.column) else board
            studio.feed(events.Saw(View(Sight.STEADY, wrong, game="connect4")))
            studio.moves = state.rules.format_moves(each.move for each in studio.state.history)
            studio.film(picture, frames=9)
            studio.wait()
        studio.recorder.close()
        studio.bags[0].rename(folder / "misread")
    (folder / "misread/truth.yaml").write_text(MISREAD_TRUTH)


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    misread(folder)
    for session in (against_a_person, under_a_referee):
        with TemporaryDirectory(dir=folder) as name:
            scratch = Path(name)
            with Probe(int(os.environ.get("ROS_DOMAIN_ID", "0")), scratch) as probe:
                played = list(session(probe, scratch))
            for game, game_id in played:
                next(scratch.glob(f"bags/*-{game_id}")).rename(folder / game)


if __name__ == "__main__":
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
    main(Path(sys.argv[1]).absolute())
