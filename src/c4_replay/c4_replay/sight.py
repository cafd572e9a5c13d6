"""Whether the vision that was recorded saw the game at all. If it did not, agreeing with it shows nothing."""

from c4_game.recording.bag_reader import Bag
from c4_game.recording.topics import STATE
from c4_replay.findings import Findings
from c4_replay.robots import Robot
from c4_rules import Board


def check_sight(bag: Bag, robot: Robot, findings: Findings) -> None:
    if not robot.views or STATE not in robot.topics:
        return
    played = {Board.of(state.board) for *_, state in bag.messages([robot.topics[STATE]]) if state.ply}
    seen = {Board.of(view.board) for *_, view in bag.messages([robot.views])}
    if played and not played & seen:
        findings.gap("The recorded vision saw none of the game's moves. State them with --expect, to test today's.")
