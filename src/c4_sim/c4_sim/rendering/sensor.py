"""Turns a drawing into what a webcam would deliver: a little soft, a little noisy, and sometimes faulty."""

from collections.abc import Callable
from itertools import cycle

import cv2
import numpy as np

from c4_sim.rendering.exposure import Exposure
from c4_sim.scene import HEIGHT, WIDTH, Picture, Scene
from c4_sim.world.faults import Fault

NOISE = 2  # grey levels either way, and twice that under automatic exposure
NOISE_FRAMES = 11
DARK = 0.03  # of the light is left


class Sensor:
    def __init__(
        self, draw: Callable[[Scene], Picture], seed: int, into: Picture | None = None, exposure: Exposure | None = None
    ) -> None:
        """With `into`, each frame overwrites that memory."""
        self._draw, self._exposure = draw, exposure
        self._into = None if into is None else into.reshape(HEIGHT, WIDTH, 3)
        self._most = most = 2 * NOISE if exposure else NOISE
        noise = np.random.default_rng(seed).integers(0, 2 * most + 1, (HEIGHT + NOISE_FRAMES, WIDTH, 3), np.uint8)
        self._noise = cycle(noise[start : start + HEIGHT] for start in range(NOISE_FRAMES))
        self._scene: Scene | None = None
        self._frame: Picture | None = None

    def frame(self, scene: Scene, time: float = 0.0) -> Picture:
        """Only a scene that has changed is drawn again."""
        if Fault.CAMERA_FROZEN in scene.camera_faults and self._frame is not None:
            return self._frame
        light = DARK if Fault.CAMERA_DARK in scene.camera_faults else scene.light
        if scene != self._scene:
            self._scene, self._clean = scene, np.asarray(cv2.GaussianBlur(self._draw(scene), (3, 3), 0.7), np.uint8)
            if not self._exposure:
                cv2.addWeighted(self._clean, light, self._clean, 0, -self._most, self._clean)
        if self._exposure:
            lit = self._exposure.expose(self._clean, time, light)
            self._frame = np.asarray(cv2.addWeighted(lit, 1, next(self._noise), 1, -self._most, self._into))
        else:
            self._frame = np.asarray(cv2.add(self._clean, next(self._noise), self._into))
        return self._frame
