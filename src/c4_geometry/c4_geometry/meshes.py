"""Finds and reads the meshes that a URDF names."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from c4_geometry import urdf
from c4_geometry.shapes import CUBE, Shape
from c4_graph.errors import UsageError

MAX_BYTES = 50_000_000
DIRECTIONS = np.random.default_rng(0).normal(size=(3, 300))  # a mesh's furthest points along these give its outline


def read(name: str, scale: Sequence[float], folder: Path) -> Shape:
    """Its convex hull. `folder` is the URDF's."""
    path = next((path for path in _places(name, folder) if path.is_file()), None)
    if path is None:
        raise UsageError(f"{name} was not found")
    if path.suffix.lower() not in (".stl", ".obj", ".dae") or path.stat().st_size > MAX_BYTES:
        raise UsageError(f"{name} is not an STL, OBJ or DAE file of at most {MAX_BYTES} bytes")
    import trimesh  # these are slow to import, and the shipped arms have no meshes
    from scipy.spatial import ConvexHull

    try:
        scene = trimesh.load_scene(path, process=False, skip_materials=True)
        parts: Any = (scene.convert_units("meters") if scene.units else scene).dump()
        points = np.concatenate([part.vertices for part in parts]) * scale
        points = points[ConvexHull(points, qhull_options="QJ").vertices]
    except Exception as error:  # each format's reader has errors of its own
        raise UsageError(f"{name} cannot be read as a mesh") from error
    if not np.abs(points).max() < urdf.MAX_LENGTH:
        raise UsageError(f"{name} is not in metres, and needs a scale")
    if np.linalg.matrix_rank(points - points[0], tol=1e-4) < 3:  # MuJoCo takes no flat mesh
        points = (points[:, None] + 1e-4 * CUBE).reshape(-1, 3)
    furthest = (points / np.ptp(points, axis=0) @ np.c_[DIRECTIONS, np.eye(3), -np.eye(3)]).argmax(axis=0)
    return Shape("mesh", points, points[np.unique(furthest)], 0.0, np.eye(4))


def _places(name: str, folder: Path) -> Iterator[Path]:
    """A maker's folder is often copied and not installed, so the name's ending is also sought around the URDF."""
    if name.startswith("package://"):
        with suppress(UsageError):
            yield urdf.find(name)
    path = Path(name.rpartition("://")[2])
    yield folder / path
    for start in range(int(path.is_absolute()), max(len(path.parts) - 1, 1)):
        yield from (above.joinpath(*path.parts[start:]) for above in (folder, *folder.parents[:3]))
