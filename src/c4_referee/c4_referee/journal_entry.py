"""A machine's state as its journal holds it."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from c4_language import Problem, Sentence, Words
from c4_referee.machine import Machine
from c4_referee.state import Delivery, Phase, State
from c4_rules import Colour, Turn


def to_entry(machine: Machine, port: str, state: State) -> dict[str, Any]:
    problem = state.problem
    return {
        "rig": _rig(machine, port),
        "game_id": state.game_id,
        "phase": state.phase,
        "moves": machine.rules.format_moves(turn.move for turn in state.history),
        "movers": [turn.colour for turn in state.history],  # they need not alternate
        "to_move": state.position.to_move,
        "turn_began": state.turn_began,
        "delivery": state.delivery,
        "last_byte": state.last_byte,
        "problem": problem and {"code": problem.code, "text": problem.text, **asdict(problem.words)},
    }


def from_entry(machine: Machine, port: str, entry: dict[str, Any] | None) -> State | None:
    """None unless the entry is sound, and was written for this port, game, colour and frame."""
    if entry is None or entry.get("rig") != _rig(machine, port):
        return None
    position, history = machine.rules.start(), []
    try:
        for letter, mover in zip(entry["moves"], entry["movers"], strict=True):
            position = replace(position, to_move=Colour(mover))
            history.append(Turn(position.board, position.to_move, machine.rules.parse_move(position, letter)))
            position = machine.rules.play(position, history[-1].move)
        return State(
            game_id=int(entry["game_id"]),
            position=replace(position, to_move=Colour(entry["to_move"])),
            phase=Phase(entry["phase"]),
            history=tuple(history),
            turn_began=float(entry["turn_began"]),
            delivery=Delivery(entry["delivery"]),
            last_byte=int(entry["last_byte"]),
            problem=entry["problem"] and _problem(**entry["problem"]),
        )
    except (KeyError, TypeError, ValueError):
        return None


def _problem(code: str, text: str, sentences: Iterable[dict[str, str]] = ()) -> Problem:
    """A journal from an earlier release has only the text."""
    return Problem(code, Words.of((Sentence(**each) for each in sentences), text))


def _rig(machine: Machine, port: str) -> dict[str, Any]:
    return {"port": port, "game": machine.rules.name, "colour": machine.colour, **asdict(machine.frame)}
