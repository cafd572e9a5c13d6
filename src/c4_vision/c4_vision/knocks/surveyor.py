"""Keeps a scene true. When the board shifts in the picture, the background tells whether it or the camera moved."""

import math
from dataclasses import replace

import numpy as np

from c4_geometry.camera import Array, Camera
from c4_language import Problem, say
from c4_vision.knocks.fitting import fit_board, fit_camera
from c4_vision.knocks.landmarks import FEWEST, find_again
from c4_vision.knocks.scene import WIDTH, Scene, corner_pixels, small
from c4_vision.pixels import Floats, Picture
from c4_vision.reading import Reading, Status

SAME = 0.35  # pixels of the small picture, by which the corners seem to move through noise alone
MISFIT = 0.75  # the same, between where they are seen and where a knock would have put them
LEAST_MOVE = 0.0025  # m
AGREEMENT = 0.85  # of the landmarks that agree with each other, which must agree with the board too
FRAMES = 3  # that are averaged after a knock
RECHECK = 3.0  # s between looks while nothing seems to change

BOTH_MOVED = Problem("camera_moved", say("vision-both-moved"))
BOARD_TILTED = Problem("board_moved", say("vision-board-tilted"))
CANNOT_TELL = Problem("board_moved", say("vision-something-moved"))


class Surveyor:
    """It reads no clock. `scene` is replaced only after a knock, so a board that has not moved keeps its pose."""

    def __init__(self, at_setup: Scene, table: float, last: Scene | None = None) -> None:
        self._at_setup, self._table = at_setup, table
        self.scene = last or at_setup
        self.camera: Camera = self.scene.camera  # ahead of the scene's, if it was knocked while the board is hidden
        self.problem: Problem | None = None
        self.has_seen = False  # the board, since the start
        self._centres: Floats | None = None  # as last looked into
        self._sightings: list[Array] = []
        self._explained: Array | None = None  # the last sighting that was looked into, if all was well
        self._looked = -math.inf

    @property
    def suspects_knock(self) -> bool:
        """True after the first of the looks that make sure."""
        return len(self._sightings) == 1

    def see(self, picture: Picture, reading: Reading, stamp: float) -> bool:
        """False while it is making sure of a knock, and the board must not yet count as steady."""
        if picture.shape[1::-1] != self.camera.size:
            return True
        due = abs(stamp - self._looked) >= RECHECK
        if reading.status is not Status.OK or reading.centres is None:
            self._centres, self._sightings = None, []
            if due and reading.status in (Status.COVERED, Status.CUT_OFF, Status.NO_BOARD):
                self._looked = stamp
                self._follow_background(picture)
            return True
        if not (due or self._centres is None or np.abs(reading.centres - self._centres).max() > 1):
            return True
        pixels = corner_pixels(picture, reading, self.camera)
        if self._shows(self.scene, pixels) or (
            self._explained is not None and self._apart(self._explained, pixels) < SAME
        ):
            self.problem = None
            if self.scene.picture is None:
                self.scene = replace(self.scene, picture=small(picture))
        else:
            recent = [one for one in self._sightings if self._apart(one, pixels) < MISFIT]
            self._centres, self._sightings = None, [*recent, pixels]
            if len(self._sightings) < FRAMES:
                return self.problem is not None
            pixels = np.mean(self._sightings, axis=0)
            self.problem = self._explain(small(picture), pixels)
            self._explained = None if self.problem else pixels
        self._centres, self._sightings, self._looked = reading.centres, [], stamp
        self.camera, self.has_seen = self.camera if self.problem else self.scene.camera, True
        return True

    def _explain(self, picture: Picture, pixels: Array) -> Problem | None:
        scene = self.scene
        if self._shows(scene, pixels):
            return None
        if self._shows(self._at_setup, pixels):
            self.scene = replace(self._at_setup, picture=picture)
            return None
        marks = find_again(scene, picture)
        slid = replace(scene, corners=fit_board(scene.camera, scene.corners, pixels), picture=picture)
        fits = self._shows(slid, pixels, MISFIT)
        slight = np.linalg.norm(slid.corners - scene.corners, axis=1).max() <= LEAST_MOVE
        if marks.are_still:
            self.scene = slid if fits and not slight else scene
            return None if fits else BOARD_TILTED
        if len(marks.before) < 2 * FEWEST:  # No two fits of a grid are quite the same.
            return None if fits and slight else CANNOT_TELL
        camera, agree = fit_camera(scene, self._table, marks, pixels)
        moved = replace(scene, camera=camera, picture=picture)
        alone = fit_camera(scene, self._table, marks, None)[1]  # many more would agree if the board misled the fit
        if agree < max(2 * FEWEST, len(marks.before) / 2, AGREEMENT * alone) or not self._shows(moved, pixels, MISFIT):
            return BOTH_MOVED
        self.scene = moved
        return None

    def _follow_background(self, picture: Picture) -> None:
        """The guard needs the camera's pose to let the arm go on, and it may be the arm that hides the board."""
        marks = find_again(self.scene, small(picture))
        if marks.are_still:
            self.camera = self.scene.camera
        elif len(marks.before) >= 2 * FEWEST:
            camera, agree = fit_camera(self.scene, self._table, marks, None)
            shift = self._apart(camera.project(self.scene.corners), self.camera.project(self.scene.corners))
            if agree >= max(2 * FEWEST, len(marks.before) / 2) and shift > 2 * MISFIT:
                self.camera = camera

    def _shows(self, scene: Scene, pixels: Array, within: float = SAME) -> bool:
        return self._apart(scene.camera.project(scene.corners), pixels) < within

    def _apart(self, one: Array, other: Array) -> float:
        return float(np.sqrt(((one - other) ** 2).sum(axis=1).mean())) * WIDTH / self.camera.size[0]
