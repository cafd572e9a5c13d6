"""Says how a board differs from the game, and how to put it back."""

from itertools import groupby

from c4_game.state import Problem
from c4_rules import EMPTY, Board, Colour, Position, Rules

MOST_NAMED = 3  # with more wrong cells than this, a list of them helps nobody


def misdeed(rules: Rules, known: Position, seen: Board, robot: Colour) -> Problem:
    was, now = known.board.cells, seen.cells
    wrong = tuple(index for index in range(len(was)) if was[index] != now[index])
    added = [index for index in wrong if now[index] != EMPTY]
    gone = [index for index in wrong if was[index] != EMPTY]

    def take(cells: list[int], adjective: str = "") -> str:
        return listed(rules, now, cells, adjective, "out of")

    def restore() -> str:
        return listed(rules, was, gone[::-1], "", "back in")  # the lowest first

    if len(wrong) > MOST_NAMED:
        text = "The board is not as we left it. Please put the marked cells back, or empty it to start again."
        return Problem("board_mismatch", text, wrong)
    if added and gone:
        return Problem("chip_moved", f"Please take {take(added)}, and put {restore()}.", wrong)
    if gone:
        return Problem("chip_removed", f"Please put {restore()}.", wrong)
    if robots := [index for index in added if now[index] == robot]:
        text = f"Yours is the {rules.chip_name(robot.other)}. Please take {take(robots)}."
        return Problem("wrong_colour", text, tuple(robots))
    if known.to_move is robot:
        return Problem("out_of_turn", f"It is my turn. Please take {take(added, 'extra ')}.", wrong)
    if len(added) == 1:
        text = f"The {rules.chip_name(now[added[0]])} in {rules.cell_name(added[0])} is stuck. Please free it."
        return Problem("board_mismatch", text, wrong)
    places = " or ".join(dict.fromkeys(map(rules.cell_name, added)))
    text = f"One move at a time! Please take the extra {rules.chip_name(robot.other)} out of {places}."
    return Problem("played_twice", text, wrong)


def listed(rules: Rules, board: tuple[int, ...], cells: list[int], adjective: str, where: str) -> str:
    """Such as "the 2 red chips out of column 4 and the red chip out of column 5"."""
    runs = groupby(cells, lambda at: (rules.chip_name(board[at]), rules.cell_name(at)))
    counted = ((len(list(run)), chip, place) for (chip, place), run in runs)
    return " and ".join(
        f"the {adjective}{chip} {where} {place}" if count == 1 else f"the {count} {adjective}{chip}s {where} {place}"
        for count, chip, place in counted
    )
