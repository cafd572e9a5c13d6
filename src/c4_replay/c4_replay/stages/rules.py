"""Holds today's rules to the positions that a bag recorded."""

from c4_game.events import Checkpoint, Event, RefereeSaid
from c4_game.recording.bag_reader import BagError
from c4_game.recording.topics import STATE
from c4_game.state import State
from c4_replay.recording import Recording
from c4_replay.report import Difference, Report, drawn
from c4_rules import Board, Colour, Outcome, Position, Rules, RulesError, Turn, rules_for

RESULTS = {"robot": "the robot won", "opponent": "the robot lost", "draw": "a draw", "": "unfinished"}


def compare_last_positions(recording: Recording, report: Report) -> None:
    """Today's rules must lead to the last position that was recorded of each game, and agree that it ends there."""
    last = {state.game_id: (time, state) for _, time, state in recording.read(STATE) if len(state.history)}
    for time, game in last.values():
        try:
            rules, board = rules_for(game.game), Board.of(game.board)
            history = tuple(map(Turn.of, game.history))
            position = Position(board, Colour(game.to_move), game.ply)
        except ValueError as error:
            raise BagError(f"one of its games is damaged, or from a newer c4: {error}") from None
        different = _check_history(rules, history, board, report)
        if not different and bool(outcome := rules.outcome(position)) != bool(game.result):
            different = RESULTS.get(game.result, game.result), _ending(rules, outcome)
        if different:
            report.differences.append(Difference(time, "rules", *different, ply=game.ply))


def compare_position(state: State, event: Event, report: Report) -> tuple[str, str] | None:
    """Checkpoints and the referee bring positions that the rules of the day worked out; today's must agree."""
    rules = state.rules.in_colours(state.view.colours)
    if isinstance(event, RefereeSaid) and event.referee.position:
        return _check_history(rules, event.referee.history, event.referee.position.board, report)
    if not isinstance(event, Checkpoint):
        return None
    if different := _check_history(rules, state.history, state.position.board, report):
        return different
    if state.begun and (outcome := rules.outcome(state.position)) != state.outcome:
        return _ending(rules, state.outcome), _ending(rules, outcome)
    return None


def _check_history(rules: Rules, history: tuple[Turn, ...], last: Board, report: Report) -> tuple[str, str] | None:
    boards = [*(turn.before for turn in history), last]
    for ply, turn in enumerate(history):
        move = f"move {ply + 1} ({rules.format_move(turn.move)})"
        try:
            board = rules.play(Position(turn.before, turn.colour, ply), turn.move).board
        except RulesError as error:
            return f"{move} was played", str(error)
        if board != boards[ply + 1]:
            return f"{move} gave\n{drawn(rules, boards[ply + 1])}", f"it gives\n{drawn(rules, board)}"
        report.compared["positions"] += 1
    return None


def _ending(rules: Rules, outcome: Outcome | None) -> str:
    if outcome is None:
        return "the game goes on"
    return f"the {rules.chip_name(outcome.winner)}s win on cells {outcome.cells}" if outcome.winner else "a draw"
