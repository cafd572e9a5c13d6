"""Checks a message where it enters a node, so that a senseless one changes nothing."""

from typing import Any

from rclpy.node import Node

from c4_interfaces.msg import Board

COLOURS = (Board.RED, Board.YELLOW)


def ignore(node: Node, topic: str, why: object) -> None:
    """Warns, though not of every repeat of a bad heartbeat."""
    node.get_logger().warning(f"Ignored a message on {topic}: {str(why)[:200]}", throttle_duration_sec=5)


def board_flaw(board: Any) -> str:
    """Why this is no board of any game; empty if it could be one."""
    if not 0 < len(board.cells) == board.rows * board.columns <= 256:  # a cell's index is one byte
        return f"its board has {board.rows} rows of {board.columns}, and {len(board.cells)} cells"
    return "" if set(board.cells) <= {Board.EMPTY, *COLOURS} else "its board has a cell that is not 0, 1 or 2"


def match_flaw(state: Any) -> str:
    """The same for a GameState or a RefereeState, as far as can be told without the game's rules."""
    if not state.game or not state.phase:
        return "it names no game, or no phase"
    if not {state.robot_colour, *(turn.colour for turn in state.history)} <= set(COLOURS):
        return "it has a colour that is not 1 or 2"
    return next(filter(None, map(board_flaw, (state.board, *(turn.before for turn in state.history)))), "")
