"""Games that start from a board with chips on it: carrying on from what is there, and taking a move back."""

from dataclasses import replace

from c4_game.machine.follow import accept, next_game
from c4_game.machine.wording import chips_in
from c4_game.state import State
from c4_language import Problem, Words, say
from c4_rules import EMPTY, Board, Position, Turn
from c4_rules.move_order import move_order


def why_not_carry_on(state: State) -> Words:
    """Empty if the game can carry on from the board that the camera shows."""
    if state.settings.refereed:
        return say("game-referee-decides")
    if state.begun or state.history:
        return say("game-already-begun")
    if not state.ready or state.job or state.arm.busy:  # a chip from an abandoned move may be on its way
        return say("game-not-ready")
    if state.picture is None:
        return say("game-need-clear-view")
    if not _turns_to(state, state.picture):
        return say("game-no-way-here")
    return Words()


def carry_on(state: State) -> State:
    """The game gets a history that leads to the board, so that nothing downstream needs a starting position."""
    if why_not_carry_on(state) or state.picture is None:
        return state
    turns = _turns_to(state, state.picture)
    settings = replace(state.settings, robot_first=turns[0].colour is state.settings.robot)
    state = replace(state, settings=settings, position=state.rules.start(turns[0].colour), begun=True)
    for turn in turns:
        state = accept(state, turn.move)
    return state


def _turns_to(state: State, board: Board) -> tuple[Turn, ...]:
    """With equal counts of chips either side may have started, so the settings are believed if they can be."""
    first = state.position.to_move
    return move_order(state.rules, board, first) or move_order(state.rules, board, first.other) or ()


def why_not_take_back(state: State) -> Words:
    """Empty if the person's last move, and the robot's answer, can be taken back."""
    if state.settings.refereed:
        return say("game-take-back-refereed")
    if state.outcome:
        return say("game-moves-stand")
    if not state.begun and state.history:
        return say("game-finish-taking-back")
    if state.robots_turn:
        return say("game-wait-for-my-move")
    if len(state.history) < 2:
        return say("game-nothing-to-take-back")
    return Words()


def take_back(state: State) -> State:
    """The game goes on under a new id, because the arm refuses a ply that it has already passed.

    It begins when the board is seen as it was. Until then the person's old chip must not count as a new move.
    """
    if why_not_take_back(state):
        return state
    history, theirs = state.history[:-2], state.history[-2]
    position = Position(theirs.before, theirs.colour, len(history))
    return replace(next_game(state, state.settings), number=state.number, position=position, history=history)


def setting_up(state: State) -> Problem | None:
    """What a person must do to the board before the game can begin."""
    seen, wanted = state.view.board, state.position.board
    if seen is None or seen == wanted:
        return None
    if state.history and state.view.game == state.settings.game:
        wrong = [index for index, cell in enumerate(seen.cells) if cell != wanted.cells[index]]
        if any(wanted.cells[index] != EMPTY for index in wrong):
            return Problem("take_back", say("game-take-back-marked"), wrong)
        return Problem("take_back", say("game-take-back-chips", taken=chips_in(state, seen.cells, wrong)), wrong)
    if offer(state):
        return Problem("clear_board", say("game-empty-or-carry-on"))
    return Problem("clear_board", say("game-empty-board")) if any(seen.cells) else None


def offer(state: State) -> Problem | None:
    """The notice by which a page knows to show its button."""
    return None if why_not_carry_on(state) else Problem("can_carry_on", say("game-can-carry-on"))
