"""Writes the pieces of MuJoCo's XML that are easier computed than typed."""

import math
from collections.abc import Iterable

from c4_description.table import Camera, Placement
from c4_sim.scene import Point

Span = tuple[float, float]
SIDES = 16  # of a hole; a multiple of 8, so that its corners line up with those of its tile


def numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.12g}" for value in values)


def box(x: Span, y: Span, z: Span, attributes: str = "") -> str:
    centre = numbers((low + high) / 2 for low, high in (x, y, z))
    size = numbers(abs(high - low) / 2 for low, high in (x, y, z))
    return f'<geom type="box" pos="{centre}" size="{size}" {attributes}/>'


def obstacle(name: str, x: Span, y: Span, z: Span) -> str:
    """An unseen box that the arm must not touch. A collision is reported by the name's part before any slash."""
    return box(x, y, z, f'name="{name}" class="obstacle"')


def frame(at: Placement, parts: Iterable[str]) -> str:
    return f'<frame pos="{numbers(at.position)}" quat="{numbers(at.quaternion)}">{"".join(parts)}</frame>'


def camera(name: str, lens: Camera) -> str:
    right, down, _ = lens.axes
    axes = numbers([*right, *(-part for part in down)])
    return f'<camera name="{name}" pos="{numbers(lens.position)}" xyaxes="{axes}" fovy="{lens.fovy}"/>'


def circle(radius: float) -> list[Point]:
    angles = [2 * math.pi * side / SIDES for side in range(SIDES)]
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def rectangle(width: float, height: float) -> list[Point]:
    """An outline with a point opposite each of a circle's."""
    return [(x * width / 2 / (far := max(abs(x), abs(y))), y * height / 2 / far) for x, y in circle(1)]


def pierced(name: str, outline: list[Point], hole: float, depth: float, centres: list[Point], walls: bool) -> str:
    """A mesh of flat tiles, each with a round hole of that radius. It is only for drawing: meshes collide as hulls."""
    inner, top, bottom = circle(hole), depth / 2, -depth / 2
    bands = [(outline, top, inner, top), (inner, bottom, outline, bottom)]
    if walls:
        bands += [(outline, bottom, outline, top), (inner, top, inner, bottom)]
    vertices: list[float] = []
    faces: list[int] = []
    for x, y in centres:
        for first, first_z, second, second_z in bands:
            start = len(vertices) // 3  # bands share no vertices, which keeps their edges sharp
            for side in range(SIDES):
                vertices += [x + first[side][0], y + first[side][1], first_z]
                vertices += [x + second[side][0], y + second[side][1], second_z]
                here, after = start + 2 * side, start + 2 * ((side + 1) % SIDES)
                faces += [here, after, after + 1, here, after + 1, here + 1]
    return f'<mesh name="{name}" vertex="{numbers(vertices)}" face="{numbers(faces)}"/>'
