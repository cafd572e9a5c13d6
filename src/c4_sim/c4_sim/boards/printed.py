"""The printed parts as MJCF, from the sizes that they are printed to."""

import math

from c4_description.table import Dispenser, Funnel, Riser
from c4_sim.boards.mjcf import box, numbers, obstacle

STEPS = 3  # boxes stand for each wall that widens upwards
PLASTIC = 'rgba=".45 .48 .52 1"'
CLEAR = 'rgba=".45 .48 .52 .35"'  # so that the stock of chips shows


def funnel(sizes: Funnel, attributes: str) -> list[str]:
    """In the board's frame. Each wall has these attributes, with any {} replaced by its number."""
    board, half = sizes.board, sizes.length / 2
    run, rise = (sizes.mouth - sizes.throat) / 2, sizes.height / STEPS
    lean, slant = math.atan2(run, sizes.height), math.hypot(run, sizes.height)
    y = (sizes.throat + run + sizes.wall * math.cos(lean)) / 2
    z = board.height + (sizes.height - sizes.wall * math.sin(lean)) / 2
    size = numbers((half, sizes.wall / 2, slant / 2))
    parts = [
        f'<geom type="box" pos="0 {side * y} {z}" size="{size}" zaxis="0 {side * run} {sizes.height}" '
        f"{attributes.format(side)}/>"
        for side in (-1, 1)
    ]
    for wall in range(board.columns + 1):
        x = (board.columns / 2 - wall) * board.pitch
        along = (x - sizes.divider / 2, x + sizes.divider / 2)
        for step in range(STEPS):
            low, wide = board.height + step * rise, sizes.throat + 2 * (sizes.wall + run * step / STEPS)
            name = attributes.format(f"{wall}.{step}")
            parts.append(box(along, (-wide / 2, wide / 2), (low, low + rise), name))
    return parts


def dispenser(sizes: Dispenser) -> list[str]:
    """In its own frame. The chip belongs in the pocket, so that is an obstacle only to the arm."""
    y, ground = (-sizes.thickness / 2, sizes.thickness / 2), -sizes.chip_height
    pocket = (sizes.front, sizes.rack_start), y, (ground, sizes.rim)
    rack = (sizes.rack_start, sizes.rack_end), y, (ground, sizes.top)
    return [
        box(*pocket, PLASTIC),
        box(*pocket, 'name="dispenser/pocket" class="obstacle" conaffinity="1"'),
        box(*rack, CLEAR),
        obstacle("dispenser", *rack),
    ]


def riser(sizes: Riser) -> list[str]:
    """In its own frame."""
    spans = (sizes.back, sizes.front), (-sizes.width / 2, sizes.width / 2), (0.0, sizes.height)
    return [box(*spans, PLASTIC), obstacle("riser", *spans)]
