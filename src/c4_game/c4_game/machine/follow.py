"""Keeps the known position in step with the camera or the referee."""

from dataclasses import replace

from c4_game.plan import Plan, Stage
from c4_game.state import Referee, RefereePhase, Settings, State, opening
from c4_rules import Board, Kind, Move, Position, Rules, Turn


def next_game(state: State, settings: Settings, game_id: int | None = None) -> State:
    """A game that has not begun. Its id is the next one, unless the referee gives it."""
    if game_id is None:
        game_id = state.game_id + 1
    state = replace(state, settings=settings, game_id=game_id, number=state.number + 1, begun=False)
    return replace(_at(state, opening(settings, game_id).position, ()), remark=None)


def accept(state: State, move: Move) -> State:
    """The side to move has made this move."""
    turn = Turn(state.position.board, state.position.to_move, move)
    return _at(state, state.rules.play(state.position, move), (*state.history, turn))


def _at(state: State, position: Position, history: tuple[Turn, ...]) -> State:
    return replace(
        state,
        position=position,
        history=history,
        outcome=state.rules.outcome(position) if state.begun else None,
        turn_began=state.now,
        plan=None,
        answer_due=None,
        brain_late=False,
        prepared=False,
        fault=None,
    )


def follow_referee(state: State, referee: Referee, elapsed: float) -> State:
    """Under a referee, its word decides the position, whatever the camera shows."""
    state = replace(state, referee=referee)
    if referee.position is None or referee.phase is RefereePhase.IDLE:
        return replace(state, begun=False, outcome=None, plan=None)
    if referee.game_id != state.game_id:
        state = next_game(state, state.settings, referee.game_id)
    begun = referee.phase not in (RefereePhase.SETUP, RefereePhase.VOID)
    if (begun, referee.position) == (state.begun, state.position):
        return state
    first = referee.history[0].colour if referee.history else referee.position.to_move
    settings = replace(state.settings, robot_first=first is state.settings.robot)
    state = _at(replace(state, begun=begun, settings=settings), referee.position, referee.history)
    return replace(state, turn_began=state.now - elapsed)


def follow_camera(state: State) -> State:
    """A picture changes the game only if it is one legal move on, or an emptied board."""
    picture = state.picture
    if picture is None:
        return state
    if state.plan and not state.plan.landed and (move := _robots_move(state, state.plan, picture)):
        return replace(state, plan=state.plan.land(move, state.now))
    if state.settings.refereed:
        return state
    if (state.begun or state.history) and unexplained(state, picture):
        if state.playing and not state.robots_turn and (move := state.rules.move_between(state.position, picture)):
            return accept(state, move)
        if not any(picture.cells):
            state = next_game(state, state.settings)
    # A chip from an abandoned move may be on its way until the arm is at rest.
    laid = picture == state.position.board if state.history else not any(picture.cells)
    if not state.begun and laid and state.ready and not state.job and not state.arm.busy:
        return replace(state, begun=True, turn_began=state.now)
    return state


def expected(state: State) -> Position:
    """The position with the robot's move in it, once that has been seen."""
    landed = state.plan and state.plan.landed
    return state.rules.play(state.position, landed) if landed else state.position


def unexplained(state: State, picture: Board) -> bool:
    """A quick person may reply while the arm is still on its way out; that is no discrepancy."""
    if state.plan and state.plan.landed:
        return not _at_or_one_on(state.rules, expected(state), picture)
    return picture != state.position.board


def maybe_held(state: State) -> bool:
    """From above, a piece that is still in the fingers looks just like one that is down, and pictures come late."""
    return bool(state.job and state.job.released and state.arm.hidden)


def _at_or_one_on(rules: Rules, position: Position, picture: Board) -> bool:
    return picture == position.board or (not rules.outcome(position) and bool(rules.move_between(position, picture)))


def _robots_move(state: State, plan: Plan, picture: Board) -> Move | None:
    """The move that the picture shows the robot to have made, in whichever column."""
    none_let_go = plan.stage is Stage.AIMING and not (plan.needs_help or plan.by_hand or state.arm.by_hand)
    if none_let_go or maybe_held(state) or picture == state.position.board:
        return None
    rules, position = state.rules, state.position
    moves = [plan.move, *(move for move in rules.moves(position) if move.kind is plan.move.kind)]
    for move in moves:
        if picture == rules.play(position, move).board:
            return move
    if state.settings.refereed:
        # The rest of the board may differ from the bytes; our own chip is confirmation enough.
        arrived = plan.move.kind is not Kind.POP and picture.at(plan.move.row, plan.move.column) == position.to_move
        return plan.move if arrived and plan.stage is Stage.CONFIRMING else None
    return next((move for move in moves if _at_or_one_on(rules, rules.play(position, move), picture)), None)
