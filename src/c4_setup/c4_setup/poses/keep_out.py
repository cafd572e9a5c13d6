"""Boxes around the things on the table, from the places that were shown and the usual sizes of those things."""

from collections.abc import Iterable

import numpy as np

from c4_arm.rig import BoardKind, Box
from c4_arm.rig.safety import solids
from c4_description.table import Dispenser, FlatBoard, Funnel, Riser, UprightBoard
from c4_geometry.kinematics import Array, Model
from c4_geometry.shapes import ball
from c4_setup.poses.grid import Grid
from c4_setup.poses.reach import UP

FAR = 2.0  # m; the end of a box that has none
DOUBT = 0.005  # m by which a thing may be beside the place that was shown
PIECE = ball((0, 0, 0.008), 0.022)  # holds a gripped piece, in the tool's frame
ROOMY = 0.02  # m; no more of a clearance is measured
UNDER_CHIP, UNDER_PIECE = 0.03, 0.011  # m from a gripped chip or flat piece to what it stands on
PERSON_GAP = 0.05  # m beyond the arm's furthest reach


def table(board: BoardKind, places: Array) -> Box:
    """The arm's base is on the table, or above it on a riser."""
    top = min(0.0, float(places[:, 2].min()) - (UNDER_PIECE if board.flat else UNDER_CHIP))
    return Box((-FAR, -FAR, top - 0.1), (FAR, FAR, top))


def board_box(board: BoardKind, grid: Grid, floor: float) -> Box:
    """An upright board's has room for a funnel."""
    level = float(grid.places[:, 2].min())
    if board.flat:
        half = grid.pitch * FlatBoard.width / FlatBoard.pitch / 2
        return _around(grid.middle, grid.axes, (-half, half), half, floor - 0.01, level - UNDER_PIECE)
    half = grid.pitch * UprightBoard.width / UprightBoard.pitch / 2 + DOUBT
    funnel = Funnel()
    top = level - funnel.drop - UprightBoard.piece_diameter / 2
    return _around(grid.middle, grid.axes, (-half, half), funnel.mouth / 2 + funnel.wall + DOUBT, floor, top)


def dispenser(model: Model, place: Array, floor: float, rack: Dispenser | None) -> Box:
    """The printed rack, which leads away from the arm; otherwise whatever the piece stands on."""
    if rack is None:
        return _around(place, np.eye(3)[:2], (-0.03, 0.03), 0.03, floor - 0.01, place[2] - UNDER_PIECE)
    x, y = outwards(model, place)[:2]
    axes, ends = np.array([[x, y, 0], [-y, x, 0]]), (rack.rack_start - DOUBT, rack.rack_end + 3 * DOUBT)
    return _around(place, axes, ends, rack.thickness / 2 + 2 * DOUBT, floor, place[2] + rack.top)


def stand(floor: float) -> Box:
    """What the arm stands on."""
    return Box((Riser.back, -Riser.width / 2, floor - 0.01), (Riser.front, Riser.width / 2, 0.0))


def person(board: BoardKind, grid: Grid, supply: Array, model: Model, poses: Array) -> Box:
    """All that is beyond the board and the arm's poses. Beside an edge-on board, it is the side with no dispenser."""
    away = grid.middle
    if not board.flat:
        across = grid.axes[1]
        edge_on = abs(grid.middle @ across) < abs(grid.middle @ grid.axes[0]) / 2
        away = across * ((grid.middle - supply if edge_on else grid.middle) @ across)
    axis = int(np.abs(away[:2]).argmax())
    centres, radii = model.body.corners(poses)
    low, high, sign = [-FAR] * 3, [FAR] * 3, float(np.sign(away[axis]))
    (low if sign > 0 else high)[axis] = sign * (float((sign * centres[..., axis] + radii).max()) + PERSON_GAP)
    return Box(tuple(low), tuple(high))


def grown(one: Box, sideways: float, up: float) -> Box:
    return Box(tuple(np.subtract(one.low, (sideways, sideways, 0))), tuple(np.add(one.high, (sideways, sideways, up))))


def clearances(model: Model, poses: Array, boxes: Iterable[Box], holding: bool = False) -> Array:
    """For each box and pose, the least distance between them, up to ROOMY; negative inside."""
    return model.body.clearances(poses, solids(boxes), ROOMY, held=PIECE if holding else None)


def outwards(model: Model, place: Array) -> Array:
    """The level direction from the arm's first joint."""
    level: Array = (place - model.body.links[1].origin[:3, 3]) * (1 - UP)
    return level / max(float(np.linalg.norm(level)), 1e-9)


def _around(origin: Array, axes: Array, ends: tuple[float, float], half: float, bottom: float, top: float) -> Box:
    corners = origin + np.array([(end, side) for end in ends for side in (-half, half)]) @ axes
    return Box((*corners.min(axis=0)[:2].tolist(), bottom), (*corners.max(axis=0)[:2].tolist(), float(top)))
