"""The few places to which a person brings the gripper. Every other pose is worked out from them."""

from dataclasses import dataclass

from c4_arm.rig import GAMES

DISPENSER, REST = "dispenser", "rest"


@dataclass(frozen=True)
class Place:
    name: str
    text: str  # what to do, for the person


_REST = "Take the {} out of the jaws. Fold the arm, and lay it down where it touches nothing else."
_UPRIGHT = (
    Place(DISPENSER, "Close the jaws on the upper half of the dispenser's next chip, without lifting it."),
    Place(
        "column_1", "Hold a chip in the jaws just over the column at the left of the picture, in line with the slot."
    ),
    Place("column_4", "Hold the chip in the same way over the middle column."),
    Place("column_7", "Hold the chip in the same way over the column at the other end."),
)
_FLAT = (
    Place(DISPENSER, "Close the jaws on the dispenser's next piece, without lifting it."),
    Place("cell_1", "With a piece in the jaws, set it in the middle of the cell at the top left of the picture."),
    Place("cell_3", "Set the piece in the same way in the cell at the top right."),
    Place("cell_9", "Set the piece in the same way in the cell at the bottom right."),
)


def in_words(station: str) -> str:
    return "the dispenser" if station == DISPENSER else station.replace("_", " ")


def places(game: str, limp: bool = True) -> tuple[Place, ...]:
    """In the order in which they are shown. Only an arm that goes `limp` without torque needs a place to rest."""
    shown, piece = (_FLAT, "piece") if GAMES[game].flat else (_UPRIGHT, "chip")
    return (*shown, *[Place(REST, _REST.format(piece))] * limp)
