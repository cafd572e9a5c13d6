"""Tells whoever wrote a brain what is wrong with its move, in the fields of the Move message."""

from c4_game.state import Problem
from c4_rules import Kind, Move, Position, Rules


def illegal_answer(rules: Rules, position: Position, move: Move | None) -> Problem:
    """For a move that is not legal here, or None for one whose kind is no Kind."""
    if move is None:
        what = f": its kind is not set to one of {', '.join(kind.name for kind in Kind)}"
    else:
        fields = f"kind {move.kind.name}, row {move.row}, column {move.column}, counted from 0"
        what = f" ({fields}): {_why(rules, position, move)}"
    advice = "Press Continue to ask again, or try another level."
    return Problem("illegal_answer", f"The brain chose an illegal move{what}. {advice}")


def _why(rules: Rules, position: Position, move: Move) -> str:
    if move.row >= rules.rows or move.column >= rules.columns:
        return f"the last row is {rules.rows - 1} and the last column is {rules.columns - 1}"
    legal = rules.moves(position)
    alike = [each for each in legal if each.kind is move.kind]
    if not alike:
        return f"the kind must be {' or '.join(sorted({each.kind.name for each in legal}))} here"
    if move.kind is Kind.PLACE:
        return "that cell is taken"
    row = next((each.row for each in alike if each.column == move.column), None)
    if move.kind is Kind.POP:
        return "the bottom chip of that column is not the robot's" if row is None else f"a pop takes from row {row}"
    return "that column is full" if row is None else f"a chip dropped in that column lands in row {row}"
