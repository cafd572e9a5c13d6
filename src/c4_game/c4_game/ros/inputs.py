"""Turns the other nodes' messages into the machine's events."""

from typing import Any

from c4_game.events import Answered, ArmSaid, RefereeSaid, Saw
from c4_game.machine.checks import check_event, check_view
from c4_game.machine.commands import Think
from c4_game.state import Arm, Problem, Referee, Sight, View, Wire
from c4_interfaces.msg import ArmState
from c4_rules import Board, Colour, Kind, Move, Position, Rules, Turn
from c4_rules.chip_colours import USUAL


def problem_of(message: Any) -> Problem | None:
    return Problem(message.code, message.text, tuple(message.cells)) if message.code else None


def saw(message: Any, colours: tuple[str, ...] = USUAL) -> Saw:
    board = Board.of(message.board) if len(message.board.cells) else None
    try:
        sight = Sight(message.status)
        reason = message.reason if sight is Sight.UNREADABLE else ""
        view = View(sight, board, frozenset(message.covered_cells), reason, message.game, colours)
        check_view(view)
    except ValueError as error:
        view = View(Sight.UNREADABLE, reason=str(error), game=message.game, colours=colours)
    return Saw(view)


def arm_said(message: Any, game: str) -> ArmSaid:
    problem = problem_of(message.problem)
    if game not in message.games:
        problem = Problem("no_poses", f"This rig is not set up for {game}. Choose another game, or run c4 teach.")
    return ArmSaid(
        Arm(
            busy=message.busy,
            releasing=message.phase in (ArmState.RELEASING, ArmState.POPPING),
            clear=message.clear,
            holding=message.holding,
            chips=message.chips_left,
            by_hand=message.by_hand,
            hidden=frozenset(message.hidden_cells),
            problem=problem,
            request=problem_of(message.request),
        )
    )


def referee_said(message: Any, rules: Rules) -> RefereeSaid:
    """A ValueError unless the message tells of a game by these rules."""
    position = None
    if len(message.board.cells):
        position = Position(Board.of(message.board), Colour(message.to_move or Colour.RED), message.ply)
    history = tuple(map(Turn.of, message.history))
    referee = Referee(
        message.game_id, Wire(message.phase), position, history, message.turn_limit, problem_of(message.problem)
    )
    said = RefereeSaid(referee, message.turn_elapsed)
    check_event(rules, said)
    return said


def answered(question: Think, reply: Any) -> Answered:
    return Answered(
        game_id=reply.game_id,
        ply=reply.ply,
        move=Move.of(reply.move) if reply.move.kind in tuple(Kind) else None,
        problem=problem_of(reply.problem),
        level=question.level,
        seed=question.seed,
        nodes=reply.nodes,
        score=reply.score,
        proven=reply.proven,
    )
