"""The arm in MuJoCo: where its parts are in a pose, and how near they come to obstacles and to each other."""

import os
import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
from numpy.typing import ArrayLike

from c4_geometry.shapes import Array, Shape
from c4_graph.errors import UsageError

LEAST_SIZE = 1e-6  # m; MuJoCo takes no size of 0
GRAVITY = 9.81  # m/s2
SAMPLES = 40  # poses; two links that touch in nearly all of them are built that way
PIECE, THING, SPARES = 0, 1, 2  # the first geoms stand for a held piece and for an obstacle
LOCK = threading.Lock()  # a body has one scratch pad, and a node may have several threads


@cache
def mujoco() -> Any:
    """Imported at its first use and without OpenGL. A simulator that is forked later can still choose a back end."""
    chosen, os.environ["MUJOCO_GL"] = os.environ.get("MUJOCO_GL", ""), "disable"
    try:
        import_module("mujoco.minimize")
    except ModuleNotFoundError:
        raise UsageError("a model needs MuJoCo; install it with: pip install -r requirements/beside-ros.txt") from None
    finally:
        os.environ["MUJOCO_GL"] = chosen
    library = import_module("mujoco")
    vars(library).setdefault(
        "GLContext", lambda *size: import_module(f"mujoco.{os.environ['MUJOCO_GL']}").GLContext(*size)
    )
    return library


@dataclass
class Link:
    """The base, or all that one joint carries."""

    name: str
    parent: int = 0  # in the list of links
    origin: Array = field(default_factory=lambda: np.eye(4))
    axis: ArrayLike = (0, 0, 1)
    slides: bool = False
    follows: tuple[float, float] = (0.0, 0.0)  # a jaw's joint is this factor of the gripper's position, and this more
    shapes: list[Shape] = field(default_factory=list)
    moment: Array = field(default_factory=lambda: np.zeros(4))  # its centre of mass and 1, times its mass
    unread: bool = False  # it has a mesh that could not be read


class Body:
    """A pose is a position for each joint, and `jaw` is that of the gripper's joint. All is in the base's frame."""

    def __init__(self, links: Sequence[Link], ranges: Array, tool: Array) -> None:
        """The links are the base, one for each row of `ranges`, and then the jaws, depth first."""
        self.links, self._wrist, self._tool = links, len(ranges), tool
        self.shapes = [shape for link in links for shape in link.shapes]
        self._owners = np.array([index for index, link in enumerate(links) for _ in link.shapes], int)
        self._follows = np.array([link.follows for link in links[self._wrist + 1 :]]).reshape(-1, 2).T
        self._model = mujoco().MjModel.from_xml_string(_mjcf(links))
        self._data = mujoco().MjData(self._model)
        self._bounds = np.array([shape.bounds for shape in self.shapes])
        self._corners = [np.concatenate([np.empty((0, 3)), *(one.corners for one in link.shapes)]) for link in links]

        # The shapes that may hit each other. The jaws count as the wrist, and neighbours never collide.
        self._groups, known = np.minimum(self._owners, self._wrist), np.array([not one.guessed for one in self.shapes])
        self._pairs = np.argwhere((self._groups[:, None] + 1 < self._groups) & known[:, None] & known)
        samples = np.random.default_rng(0).uniform(ranges[:, 0], ranges[:, 1], (SAMPLES, len(ranges)))
        for pair, count in Counter(pair for _, pair in self._contacts(samples, 0.0)).items():
            if count >= 0.9 * SAMPLES:
                self._pairs = self._pairs[(self._groups[self._pairs] != pair).any(axis=1)]

    def frames(self, poses: ArrayLike, jaw: float = 0.0) -> Array:
        """A 4x4 matrix for each pose and link."""
        rows = np.atleast_2d(np.asarray(poses, float))
        places, turns = (np.empty((len(rows), len(self.links), size)) for size in (3, 9))
        data, kinematics = self._data, mujoco().mj_kinematics
        with LOCK:
            self._pose(np.zeros(self._wrist), jaw)
            for index, data.qpos[: self._wrist] in enumerate(rows):
                kinematics(self._model, data)
                places[index], turns[index] = data.xpos, data.xmat
        frames = np.zeros((*places.shape[:2], 4, 4))
        frames[..., :3, :3], frames[..., :3, 3], frames[..., 3, 3] = turns.reshape(*places.shape, 3), places, 1
        return frames

    def tip(self, poses: ArrayLike) -> Array:
        """The tool's frame as a 4x4 matrix, for one pose or for each of a row."""
        return (self.frames(poses)[:, self._wrist] @ self._tool).reshape(*np.shape(poses)[:-1], 4, 4)

    def motion(self, pose: Array) -> tuple[Array, Array]:
        """The upper three rows of `tip`, and its Jacobian: how each joint shifts it, and then turns it."""
        data, slopes = self._data, np.empty((6, self._model.nv))
        with LOCK:
            data.qpos[: self._wrist] = pose
            mujoco().mj_kinematics(self._model, data)
            mujoco().mj_comPos(self._model, data)
            tip = data.xmat[self._wrist].reshape(3, 3) @ self._tool[:3]
            tip[:, 3] += data.xpos[self._wrist]
            mujoco().mj_jac(self._model, data, slopes[:3], slopes[3:], tip[:, 3].copy(), self._wrist)
        return tip, slopes[:, : self._wrist]

    def loads(self, poses: ArrayLike) -> Array:
        """For each pose, the arm's own weight on each joint, in N m or N. It is 0 if the URDF has no masses."""
        frames = self.frames(poses)[:, 1:]
        moments = np.einsum("plij,lj->pli", frames, np.array([link.moment for link in self.links[1:]]))
        carried = np.cumsum(moments[:, ::-1], axis=1)[:, ::-1]
        axes = np.einsum("plij,lj->pli", frames[..., :3, :3], np.array([link.axis for link in self.links[1:]]))
        levers = np.cross(axes, carried[..., :3] - carried[..., 3:] * frames[..., :3, 3])
        rises = np.where([link.slides for link in self.links[1:]], axes[..., 2] * carried[..., 3], levers[..., 2])
        return np.asarray(-GRAVITY * rises[:, : self._wrist], float)

    def corners(self, poses: ArrayLike, jaw: float = 0.0) -> tuple[Array, Array]:
        """The corners of all `shapes` in turn, for each pose, and the rounding of each corner."""
        frames = self.frames(poses, jaw).transpose(1, 0, 3, 2)
        points = [own @ at[:, :3, :3] + at[:, 3:, :3] for own, at in zip(self._corners, frames, strict=True)]
        return np.concatenate(points, axis=1), np.array([one.rounding for one in self.shapes for _ in one.points])

    def clearances(
        self, poses: ArrayLike, obstacles: Sequence[Shape], far: float, jaw: float = 0.0, held: Shape | None = None
    ) -> Array:
        """For each obstacle and pose, the distance between them: negative inside, and `far` at most.

        `held` is a piece in the jaws, in the tool's frame. The smaller `far` is, the quicker the answer.
        """
        rows, frames = np.atleast_2d(np.asarray(poses, float)), self.frames(poses, jaw)
        # The base and a turret stand on the table, and never leave their place.
        roaming = np.flatnonzero(self._owners > (not self.links[1].slides))
        owners, bounds, geoms = self._owners[roaming], self._bounds[roaming], (roaming + SPARES).tolist()
        if held := held and held.moved(self._tool):
            owners, bounds, geoms = np.r_[owners, self._wrist], np.r_[bounds, held.bounds[None]], [*geoms, PIECE]
        middles, halves = _boxes(frames[:, owners], bounds)
        found, distance = np.full((len(obstacles), len(rows)), far), mujoco().mj_geomDistance
        for least, obstacle in zip(found, obstacles, strict=True):
            # Boxes around the shapes rule out most pairs, and MuJoCo measures the rest, the nearest first.
            gaps = (np.abs(middles - obstacle.bounds[0]) - halves - obstacle.bounds[1]).max(axis=2)
            for row in np.flatnonzero(gaps.min(axis=1) < far):
                with LOCK:
                    self._pose(rows[row], jaw)
                    self._put(THING, obstacle, obstacle.place)
                    if held:
                        self._put(PIECE, held, frames[row, self._wrist] @ held.place)
                    for gap, geom in sorted(zip(gaps[row].tolist(), geoms, strict=True)):
                        if gap >= least[row]:
                            break
                        least[row] = min(least[row], distance(self._model, self._data, geom, THING, far, None))
        return found

    def overlap(self, poses: ArrayLike, jaw: float = 0.0) -> tuple[float, str, str]:
        """How deep the arm goes into itself at worst, and with which two links. It is 0 if they never touch."""
        depths = ((depth, pair) for (_, pair), depth in self._contacts(np.atleast_2d(np.array(poses)), jaw).items())
        depth, (one, other) = max(depths, default=(0.0, (0, 0)))
        return depth, self.links[one].name, self.links[other].name

    def _contacts(self, poses: Array, jaw: float) -> dict[tuple[int, tuple[int, ...]], float]:
        """Depths, by the pose's row and the two links. In MuJoCo 4.2, mj_collision missed some between meshes."""
        middles, halves = (each.T.copy() for each in _boxes(self.frames(poses, jaw)[:, self._owners], self._bounds))
        (one, other), groups = self._pairs.T, self._groups.tolist()
        near = (np.abs(middles[:, one] - middles[:, other]) - halves[:, one] - halves[:, other]).max(axis=0).T < 0
        found: dict[tuple[int, tuple[int, ...]], float] = {}
        for row in np.flatnonzero(near.any(axis=1)).tolist():
            with LOCK:
                self._pose(poses[row], jaw)
                for a, b in self._pairs[near[row]].tolist():
                    depth = -mujoco().mj_geomDistance(self._model, self._data, a + SPARES, b + SPARES, 0.001, None)
                    if depth > found.get(key := (row, (groups[a], groups[b])), 0.0):
                        found[key] = depth
        return found

    def _pose(self, pose: Array, jaw: float) -> None:
        self._data.qpos[: self._wrist], self._data.qpos[self._wrist :] = pose, jaw * self._follows[0] + self._follows[1]
        mujoco().mj_kinematics(self._model, self._data)

    def _put(self, geom: int, shape: Shape, place: Array) -> None:
        """Makes a spare geom into this shape, so that new obstacles need no new model."""
        self._model.geom_type[geom] = getattr(mujoco().mjtGeom, f"mjGEOM_{shape.kind.upper()}")
        self._model.geom_size[geom] = np.maximum(shape.size, LEAST_SIZE)
        self._data.geom_xpos[geom], self._data.geom_xmat[geom] = place[:3, 3], place[:3, :3].ravel()


def _boxes(frames: Array, bounds: Array) -> tuple[Array, Array]:
    """The middles and half sides of boxes around the shapes, square to the base."""
    middles = np.einsum("psij,sj->psi", frames[..., :3, :3], bounds[:, 0]) + frames[..., :3, 3]
    return middles, np.einsum("psij,sj->psi", np.abs(frames[..., :3, :3]), bounds[:, 1])


def _mjcf(links: Sequence[Link]) -> str:
    """MuJoCo's own URDF reader would refuse DAE meshes, package:// addresses, and links without a sound mass."""

    def text(values: ArrayLike) -> str:
        return " ".join(map(str, np.ravel(values).tolist()))

    def at(place: Array) -> dict[str, str]:
        return {"pos": text(place[:3, 3]), "xyaxes": text(place[:3, :2].T)}

    root = Element("mujoco")
    SubElement(root, "compiler", inertiafromgeom="false", usethread="false")
    SubElement(root, "option", ccd_iterations="200")
    assets, bodies = SubElement(root, "asset"), [SubElement(root, "worldbody")]
    for _ in range(SPARES):
        SubElement(bodies[0], "geom", size="100", contype="0", conaffinity="0")
    for link in links[1:]:
        bodies.append(body := SubElement(bodies[link.parent], "body", at(link.origin)))
        SubElement(body, "inertial", pos="0 0 0", mass="1", diaginertia="1 1 1")
        SubElement(body, "joint", type="slide" if link.slides else "hinge", axis=text(link.axis))
    for link, body in zip(links, bodies, strict=True):
        for shape in link.shapes:
            geom = SubElement(body, "geom", at(shape.place), type=shape.kind)
            if shape.kind == "mesh":
                SubElement(assets, "mesh", name=(name := str(len(assets))), vertex=text(shape.size))
                geom.set("mesh", name)
            else:
                geom.set("size", text(np.maximum(shape.size, LEAST_SIZE)))
    return tostring(root, encoding="unicode")
