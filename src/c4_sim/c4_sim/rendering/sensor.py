"""Turns a drawing into what a webcam would deliver: a little soft, a little noisy, and sometimes faulty."""

from collections.abc import Callable
from itertools import cycle

import cv2
import numpy as np

from c4_sim.rendering.painter import HEIGHT, WIDTH, Picture
from c4_sim.scene import Scene
from c4_sim.world.faults import Fault

NOISE = 2  # grey levels either way
NOISE_FRAMES = 11
DARK = 0.03  # of the light is left


class Sensor:
    def __init__(self, draw: Callable[[Scene], Picture], seed: int, into: Picture | None = None) -> None:
        """With `into`, each frame overwrites that memory."""
        self._draw = draw
        self._into = None if into is None else into.reshape(HEIGHT, WIDTH, 3)
        noise = np.random.default_rng(seed).integers(0, 2 * NOISE + 1, (HEIGHT + NOISE_FRAMES, WIDTH, 3), np.uint8)
        self._noise = cycle(noise[start : start + HEIGHT] for start in range(NOISE_FRAMES))
        self._scene: Scene | None = None
        self._frame: Picture | None = None

    def forget(self) -> None:
        """The furniture has moved, so an equal scene no longer looks the same."""
        self._scene = None

    def frame(self, scene: Scene) -> Picture:
        """Only a scene that has changed is drawn again."""
        if Fault.CAMERA_FROZEN in scene.camera_faults and self._frame is not None:
            return self._frame
        if scene != self._scene:
            light = DARK if Fault.CAMERA_DARK in scene.camera_faults else 1.0
            soft = cv2.GaussianBlur(self._draw(scene), (3, 3), 0.7)
            self._scene, self._clean = scene, cv2.addWeighted(soft, light, soft, 0, -NOISE)
        self._frame = np.asarray(cv2.add(self._clean, next(self._noise), self._into))
        return self._frame
