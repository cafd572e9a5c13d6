"""Checks a message where it enters a node, so that a senseless one changes nothing."""

import time
from typing import Any

from rclpy.node import Node

from c4_interfaces.msg import Board

COLOURS = (Board.RED, Board.YELLOW)
QUIET = 5.0  # s between warnings about one topic
_quiet_until: dict[tuple[str, str], float] = {}


def ignore(node: Node, topic: str, why: object) -> None:
    """Warns, though not of every repeat of a bad heartbeat."""
    # rclpy's own throttle goes by the line of code, so one topic's warning would silence another's.
    key = (node.get_name(), topic)
    if time.monotonic() >= _quiet_until.get(key, 0.0):
        _quiet_until[key] = time.monotonic() + QUIET
        node.get_logger().warning(f"Ignored a message on {topic}: {str(why)[:200]}")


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
