"""Turns the machine's state into the GameState message."""

from c4_game.machine import problems, trace
from c4_game.state import State
from c4_graph.messages import board_message, move_message, problem_message, turn_message
from c4_interfaces.msg import GameState


def phase(state: State) -> str:
    if not state.ready or (state.settings.refereed and not state.begun):
        name = GameState.WAITING
    elif not state.begun:
        name = GameState.CLEARING
    elif state.outcome:
        name = GameState.OVER
    elif not state.robots_turn:
        name = GameState.OPPONENT_TURN
    elif state.plan is None:
        name = GameState.THINKING
    elif state.plan.finished is None and not state.plan.landed:
        name = GameState.MOVING
    else:
        name = GameState.CONFIRMING
    return str(name)


def game_state(state: State) -> GameState:
    """Without the header and the clock, which change all the time."""
    settings, position = state.settings, state.position
    return GameState(
        game_id=state.game_id,
        game=settings.game,
        level=settings.level,
        robot_colour=int(settings.robot),
        robot_first=settings.robot_first,
        refereed=settings.refereed,
        ready=state.ready,
        phase=phase(state),
        board=board_message(position.board),
        to_move=int(position.to_move),
        ply=position.ply,
        history=[turn_message(turn) for turn in state.history],
        moves=state.rules.format_moves(turn.move for turn in state.history),
        legal_moves=[move_message(move) for move in state.rules.moves(position)] if state.playing else [],
        result=trace.result(state),
        winning_cells=list(state.outcome.cells) if state.outcome else [],
        turn_limit=float(state.referee.limit),
        problem=problem_message(problems.problem(state)),
        notice=problem_message(problems.notice(state)),
    )
