"""The parts to print for an SO-101, as OpenSCAD files that take their sizes from `c4_description.table`."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

from c4_description.table import Dispenser, Funnel, Riser, UprightBoard

PIECES = {
    "funnel": ("funnel_long", "funnel_short", "seat"),
    "dispenser": ("rack_lower", "rack_upper", "lid_lower", "lid_upper"),
    "riser": ("riser", "board_tie", "dispenser_tie", "dispenser_foot"),
}
FIT = 0.0003  # m of room on each side, where one thing slides into another
_LENGTHS = {
    "board": "pitch width thickness foot_length piece_diameter piece_thickness",
    "funnel": "height wall divider skirt drop mouth throat",
    "dispenser": "wall play slot thickness chip_height front rim rack_start rack_end top track chips",
    "riser": "back front width height plate pan_axis",
}


class RenderError(Exception):
    """Its text is what OpenSCAD said."""


def sources(board: UprightBoard) -> dict[str, str]:
    """The text of each OpenSCAD file, by its name."""
    riser = Riser(board)
    things = {"board": board, "funnel": Funnel(board), "dispenser": Dispenser(board), "riser": riser}
    lengths = {"fit": FIT, "board_at": riser.board_at.position, "dispenser_at": riser.dispenser_at.position}
    lengths |= {f"{name}_{key}": getattr(things[name], key) for name, keys in _LENGTHS.items() for key in keys.split()}
    lines = ["// Millimetres, written by `c4 parts`.", f"board_columns = {board.columns};"]
    lines += [f"{name} = {json.dumps(_millimetres(value))};" for name, value in lengths.items()]
    shapes = {f"{part}.scad": (Path(__file__).parent / f"{part}.scad").read_text() for part in PIECES}
    return {"sizes.scad": "\n".join(lines) + "\n", **shapes}


def find_openscad() -> str | None:
    return shutil.which("openscad") or shutil.which("/Applications/OpenSCAD.app/Contents/MacOS/OpenSCAD")


def render(openscad: str, folder: Path, part: str, piece: str) -> Path:
    """Makes one piece's STL, beside the `sources` in the folder."""
    command = [openscad, "--hardwarnings", "-D", f'piece="{piece}"', "-o", f"{piece}.stl", f"{part}.scad"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise RenderError(" ".join(done.stderr.split())[-300:] or f"it ended with status {done.returncode}")
    return folder / f"{piece}.stl"


def _millimetres(value: Any) -> Any:
    return [_millimetres(item) for item in value] if isinstance(value, tuple) else round(value * 1000, 3)
