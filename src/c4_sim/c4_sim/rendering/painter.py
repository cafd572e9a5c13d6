"""Draws scenes with OpenGL. A painter must be made, used and closed on one thread."""

import math
from typing import Any

import cv2
import mujoco
import numpy as np
from numpy.typing import NDArray

from c4_description.table import EPSON_C3, Camera, Workcell
from c4_sim.boards import tables_of
from c4_sim.scene import Piece, Scene
from c4_sim.table import Table
from c4_sim.world.faults import Fault
from c4_sim.world.room import Room

Picture = NDArray[np.uint8]

WIDTH, HEIGHT = 640, 480
MOST_GEOMS = 400
FINE_SAMPLES = 4
BUMP_SHIFT = (0.012, 0.0, 0.0)  # m
BUMP_TURN = (0.015, 0.015, 0.05)  # rad: pitch, yaw and roll
FORMS = {"box": mujoco.mjtGeom.mjGEOM_BOX, "cylinder": mujoco.mjtGeom.mjGEOM_CYLINDER}


def intrinsics(camera: Camera) -> NDArray[np.float64]:
    """The camera matrix. As in OpenCV, whole numbers are the centres of pixels."""
    focal = HEIGHT / 2 / math.tan(math.radians(camera.fovy) / 2)
    return np.array([[focal, 0.0, (WIDTH - 1) / 2], [0.0, focal, (HEIGHT - 1) / 2], [0.0, 0.0, 1.0]])


class Painter:
    def __init__(self, workcell: Workcell = EPSON_C3) -> None:
        self._workcell, self._tables = workcell, tables_of(workcell)
        self._gl = mujoco.GLContext(WIDTH, HEIGHT)
        self._gl.make_current()
        self._table: Table | None = None
        self._contexts: dict[int, Any] = {}  # by samples a pixel
        self._frame = mujoco.MjrRect(0, 0, WIDTH, HEIGHT)
        self._options = mujoco.MjvOption()
        self._camera = mujoco.MjvCamera()
        self._camera.type = mujoco.mjtCamera.mjCAMERA_FIXED
        self._pixels = np.empty((HEIGHT, WIDTH, 3), np.uint8)

    def close(self) -> None:
        self._free_contexts()
        self._gl.free()

    def camera(self, scene: Scene) -> Picture:
        """What the robot's camera sees, in BGR."""
        return self._draw(scene, "camera", [piece for piece in scene.pieces if not piece.unseen])

    def view(self, scene: Scene, fine: bool) -> Picture:
        """The arm at work, for people. A fine picture has smooth edges and takes three times as long."""
        picture = self._draw(scene, "view", list(scene.pieces), FINE_SAMPLES if fine else 0)
        return picture if fine else np.asarray(cv2.GaussianBlur(picture, (3, 3), 0.55))

    def _free_contexts(self) -> None:
        while self._contexts:
            self._contexts.popitem()[1].free()

    def _context(self, samples: int) -> Any:
        if samples not in self._contexts:
            self._room.model.vis.quality.offsamples = samples
            self._contexts[samples] = mujoco.MjrContext(self._room.model, mujoco.mjtFontScale.mjFONTSCALE_50)
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self._contexts[samples])
        return self._contexts[samples]

    def _set_up(self, table: Table) -> None:
        self._free_contexts()
        self._table, self._room = table, Room(self._workcell, table)
        self._scene = mujoco.MjvScene(self._room.model, MOST_GEOMS)
        for flag in ("SHADOW", "REFLECTION", "SKYBOX", "HAZE"):
            self._scene.flags[getattr(mujoco.mjtRndFlag, f"mjRND_{flag}")] = 0

    def _draw(self, scene: Scene, camera: str, pieces: list[Piece], samples: int = 0) -> Picture:
        table = self._tables[scene.game]
        if table is not self._table:
            self._set_up(table)
        model, data = self._room.model, self._room.data
        self._room.pose(scene.joints, scene.hand)
        mujoco.mj_camlight(model, data)
        if Fault.CAMERA_BUMPED in scene.camera_faults:
            lens = data.camera("camera")
            lens.xpos += BUMP_SHIFT
            lens.xmat = (lens.xmat.reshape(3, 3) @ cv2.Rodrigues(np.array(BUMP_TURN))[0]).ravel()
        self._camera.fixedcamid = model.camera(camera).id
        mujoco.mjv_updateScene(model, data, self._options, None, self._camera, mujoco.mjtCatBit.mjCAT_ALL, self._scene)
        stock = [Piece(scene.robot_colour, pose) for pose in table.stock(scene.dispenser_chips - 1)]
        self._add_pieces(table, pieces + stock)
        context = self._context(samples)
        mujoco.mjr_render(self._frame, self._scene, context)
        mujoco.mjr_readPixels(self._pixels, None, self._frame, context)
        return np.asarray(cv2.cvtColor(cv2.flip(self._pixels, 0), cv2.COLOR_RGB2BGR))

    def _add_pieces(self, table: Table, pieces: list[Piece]) -> None:
        for piece in pieces:
            self._add(self._tables.get(piece.game, table), piece)

    def _add(self, table: Table, piece: Piece) -> None:
        for shape in table.shapes(piece.colour):
            rotation, matrix = np.array(piece.pose.rotation), np.empty(9)
            mujoco.mju_quatIntegrate(rotation, np.array([0.0, 0.0, shape.turn]), 1.0)
            form = FORMS.get(shape.form, mujoco.mjtGeom.mjGEOM_MESH)
            size = shape.size
            if shape.form not in FORMS and table is not self._table:  # the mesh went with the last game's scenery
                form, size = FORMS["cylinder"], (table.piece_radius, table.piece_height / 2, 0.0)
            elif shape.form not in FORMS:
                # MuJoCo turns a mesh onto its axes of inertia when it loads it.
                mesh = self._room.model.mesh(shape.form).id
                mujoco.mju_mulQuat(rotation, rotation.copy(), self._room.model.mesh_quat[mesh])
            mujoco.mju_quat2Mat(matrix, rotation)
            geom = self._scene.geoms[self._scene.ngeom]
            mujoco.mjv_initGeom(
                geom, form, np.array(size), np.array(piece.pose.position), matrix, np.array(shape.rgba, np.float32)
            )
            if form == mujoco.mjtGeom.mjGEOM_MESH:
                geom.dataid = 2 * mesh  # the odd numbers are the meshes' hulls
            self._scene.ngeom += 1
