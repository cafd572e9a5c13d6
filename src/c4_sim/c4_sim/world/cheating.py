"""The ways in which the person breaks the rules, and how each is put right."""

from dataclasses import dataclass
from random import Random

from c4_rules import EMPTY, Colour
from c4_sim.scene import Cells
from c4_sim.table import Table
from c4_sim.world.faults import Fault

Chips = tuple[tuple[int, int], ...]  # each a cell and a colour


@dataclass(frozen=True)
class KnownGame:
    """What the person hears of the game. It only times their cheating: a chip on their own turn would be a move."""

    cells: Cells
    persons_turn: bool
    robots_turn: bool
    refereed: bool = False


@dataclass(frozen=True)
class Cheat:
    fault: Fault
    added: Chips = ()
    taken: Chips = ()

    def undone(self, table: Table, cells: Cells, play: KnownGame | None) -> Cells:
        """Whatever the game has since accepted as a move is left alone."""
        known = play.cells if play and len(play.cells) == len(cells) else (None,) * len(cells)
        for cell, colour in self.added:
            if cells[cell] == colour != known[cell]:
                cells = table.without(cells, cell)
        for cell, colour in self.taken:
            below = table.support(cell)
            if known[cell] != EMPTY and (below is None or cells[below] != EMPTY):
                cells = table.inserted(cells, cell, colour)
        return cells


def plan_cheat(
    fault: Fault, table: Table, cells: Cells, robot: int, play: KnownGame | None, rng: Random
) -> Cheat | None:
    """How to commit it on this board, or None if this is not the moment. With no game, any moment will do."""
    if play and not (play.cells == cells and (play.robots_turn if fault is Fault.OUT_OF_TURN else play.persons_turn)):
        return None
    free = table.open_cells(cells)
    rng.shuffle(free)
    if fault in (Fault.CHIP_MOVED, Fault.CHIP_REMOVED):
        if len(cells) - cells.count(EMPTY) < 2:  # taking the only chip would start a new game
            return None
        # The robot's chip for choice: taking their own from the bottom row would be a fair pop.
        cell = max(table.loose_cells(cells), key=lambda cell: (cells[cell] == robot, rng.random()))
        taken = ((cell, cells[cell]),)
        if fault is Fault.CHIP_REMOVED:
            return Cheat(fault, taken=taken)
        free = [target for target in free if table.support(target) != cell]
        return Cheat(fault, ((free[0], cells[cell]),), taken) if free else None
    count = 2 if fault is Fault.PLAYED_TWICE else 1
    colour = robot if fault is Fault.WRONG_COLOUR else Colour(robot).other
    return Cheat(fault, tuple((cell, colour) for cell in free[:count])) if len(free) >= count else None
