"""Runs a bag's events through today's rules and state machine, and compares what is decided."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from c4_game.events import Answered, Checkpoint, Event, RefereeSaid
from c4_game.machine import step, trace
from c4_game.recording.bag_reader import BagError
from c4_game.state import State
from c4_replay.findings import STAGES, Difference, Findings, drawn
from c4_rules import Board, Colour, Move, Outcome, Position, Rules, RulesError, Turn, rules_for

# Searches again. If today's brain differs, it gives what was recorded and what it does now.
Rethink = Callable[[Rules, Position, Answered], tuple[str, str] | None]

RESULTS = {"robot": "the robot won", "opponent": "the robot lost", "draw": "a draw", "": "unfinished"}


@dataclass(frozen=True)
class Decision:
    words: str
    time: int
    ply: int


@dataclass
class Decisions:
    """In order. A goal that is sent again after a pause is one decision: how often is a matter of timing."""

    made: list[Decision] = field(default_factory=list)
    _goal: tuple[str, int] = ("", 0)

    def add(self, decided: Iterable[str], time: int, ply: int) -> None:
        for words in decided:
            if words.startswith("play"):
                if (words, ply) == self._goal:
                    continue
                self._goal = (words, ply)
            elif words.startswith("new"):
                self._goal = ("", 0)
            self.made.append(Decision(words, time, ply))


def replay_events(
    messages: Iterable[tuple[str, int, Any]], rethink: Rethink, findings: Findings, stages: Collection[str] = STAGES
) -> None:
    """The machine is always given the recorded answer, whatever today's brain would play."""
    state: State | None = None
    recorded, now = Decisions(), Decisions()
    games: dict[int, State] = {}
    logic = "logic" in stages
    for _, time, message in messages:
        event = decoded(message)
        if not isinstance(event, Checkpoint) and state is None:
            findings.note("The events before the bag's first checkpoint (a saved state of the game) were skipped.")
            continue
        if isinstance(event, Checkpoint):
            # It replaces the state, so what led to it is settled now, and what it holds is checked.
            _compare(recorded, now, findings)
            recorded, now, state = Decisions(), Decisions(), event.state
        assert state is not None
        recorded.add(message.decisions if logic else (), time, message.ply)
        try:
            before, (state, commands) = state, step(state, event, message.time)
            now.add(trace.decisions(before, state, commands) if logic else (), time, before.position.ply)
            part, different = "rules", _against_rules(state, event, findings) if "rules" in stages else None
        except Exception as error:  # today's code fails where the recorded code did not
            part, different = "game logic", (f"{message.kind} was handled", f"{type(error).__name__}: {error}")
        if not different and "brain" in stages and isinstance(event, Answered) and _is_asked(before, event):
            part, different = "brain", rethink(before.rules, before.position, event)
        if different:
            findings.differences.append(Difference(time, part, *different, ply=message.ply))
            break
        games[state.game_id] = state
    if state is None:
        raise BagError("its events have no checkpoint (a saved state of the game) to start from")
    _compare(recorded, now, findings)
    findings.games += map(_summary, filter(was_played, games.values()))


def was_played(game: State) -> bool:
    """A game that a take-back opens, and that has not begun, is in the next bag."""
    return bool(game.history) and (game.begun or game.settings.refereed)


def decoded(message: Any) -> Event:
    try:
        return trace.decode(message.kind, message.fields)
    except ValueError:
        raise BagError(f"its {message.kind[:40]!r} event is damaged, or from a newer c4") from None


def _is_asked(state: State, answer: Answered) -> bool:
    return answer.move is not None and (answer.game_id, answer.ply) == (state.game_id, state.position.ply)


def _compare(recorded: Decisions, now: Decisions, findings: Findings) -> None:
    for then, today in zip_longest(recorded.made, now.made):
        if then and today and then.words == today.words:
            findings.compared["decisions"] += 1
            continue
        first = min(filter(None, (then, today)), key=lambda decision: decision.time)
        words = [each.words if each else "nothing more" for each in (then, today)]
        findings.differences.append(Difference(first.time, "game logic", words[0], words[1], first.ply))
        return


def replay_positions(states: Iterable[tuple[str, int, Any]], findings: Findings) -> None:
    """Today's rules must lead to the last position that was recorded of each game, and agree that it ends there."""
    for time, game in {state.game_id: (time, state) for _, time, state in states if len(state.history)}.values():
        try:
            rules, board = rules_for(game.game), Board.of(game.board)
            history = tuple(
                Turn(Board.of(each.before), Colour(each.colour), Move.of(each.move)) for each in game.history
            )
            position = Position(board, Colour(game.to_move), game.ply)
        except ValueError as error:
            raise BagError(f"one of its games is damaged, or from a newer c4: {error}") from None
        different = _check_history(rules, history, board, findings)
        if not different and bool(outcome := rules.outcome(position)) != bool(game.result):
            different = RESULTS.get(game.result, game.result), _ending(rules, outcome)
        if different:
            findings.differences.append(Difference(time, "rules", *different, ply=game.ply))


def _against_rules(state: State, event: Event, findings: Findings) -> tuple[str, str] | None:
    """Checkpoints and the referee bring positions that the rules of the day worked out; today's must agree."""
    rules = state.wording
    if isinstance(event, RefereeSaid) and event.referee.position:
        return _check_history(rules, event.referee.history, event.referee.position.board, findings)
    if not isinstance(event, Checkpoint):
        return None
    if different := _check_history(rules, state.history, state.position.board, findings):
        return different
    if state.begun and (outcome := rules.outcome(state.position)) != state.outcome:
        return _ending(rules, state.outcome), _ending(rules, outcome)
    return None


def _check_history(rules: Rules, history: tuple[Turn, ...], last: Board, findings: Findings) -> tuple[str, str] | None:
    boards = [*(turn.before for turn in history), last]
    for ply, turn in enumerate(history):
        move = f"move {ply + 1} ({rules.format_move(turn.move)})"
        try:
            board = rules.play(Position(turn.before, turn.colour, ply), turn.move).board
        except RulesError as error:
            return f"{move} was played", error.text
        if board != boards[ply + 1]:
            return f"{move} gave\n{drawn(rules, boards[ply + 1])}", f"it gives\n{drawn(rules, board)}"
        findings.compared["positions"] += 1
    return None


def _ending(rules: Rules, outcome: Outcome | None) -> str:
    if outcome is None:
        return "the game goes on"
    return f"the {rules.chip_name(outcome.winner)}s win on cells {outcome.cells}" if outcome.winner else "a draw"


def _summary(state: State) -> str:
    moves = state.rules.format_moves(turn.move for turn in state.history)
    return f"{state.settings.game} {moves}, {RESULTS[trace.result(state)]}"
