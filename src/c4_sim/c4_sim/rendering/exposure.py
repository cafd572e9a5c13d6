"""A room whose light drifts and is switched, and a webcam's automatic exposure, which follows it late."""

import math
from random import Random

import cv2
import numpy as np

from c4_sim.scene import HEIGHT, WIDTH, Picture

SWITCHED = 20.0  # s; the light changes at once, at some moment in each such time
LEVELS = (0.65, 1.3)
DRIFT = 0.1  # of the light, either way
UNEVEN = 0.12  # from the picture's middle to its edge
TINT = 0.06
VIGNETTE = 0.15  # of the light is lost in the corners
REACTION = 0.5  # s
GAINS = (0.5, 2.2)
UNIT = 128  # stands for 1 in a picture of gains


class Exposure:
    """Cameras with one seed are in one room."""

    def __init__(self, seed: int) -> None:
        rng = Random(f"exposure {seed}")
        self._seed, self._wanted, self._period = seed, rng.uniform(125, 165), rng.uniform(25, 60)
        self._spell: int | None = None
        self._time: float | None = None
        self._gain = self._settles_at = 1.0

    def expose(self, picture: Picture, time: float, light: float) -> Picture:
        count, since = divmod(time / SWITCHED, 1)
        spell = int(count) + (since > Random(f"switch {self._seed} {count}").random())
        if spell != self._spell:
            self._switch(spell)
        light *= self._level * (1 + DRIFT * math.sin(math.tau * time / self._period))
        brightness = light * float(picture[4::16, 4::16].mean())
        settles_at = min(max(self._wanted / max(brightness, 1.0), GAINS[0]), GAINS[1])
        if self._time is None or time - self._time > 2 * REACTION:  # it went on adjusting while nobody asked
            self._gain = settles_at
        else:
            self._gain += (self._settles_at - self._gain) * -math.expm1(-max(time - self._time, 0.0) / REACTION)
        self._time, self._settles_at = time, settles_at
        return np.asarray(cv2.multiply(picture, self._gains, scale=light * self._gain / UNIT))

    def _switch(self, spell: int) -> None:
        """Another lamp, or a blind: the light has a new strength and colour, and comes more from one side."""
        rng = Random(f"light {self._seed} {spell}")
        self._spell, self._level = spell, rng.uniform(*LEVELS)
        x, y = np.meshgrid(np.linspace(-1, 1, 16), np.linspace(-1, 1, 12))
        spread = 1 + UNEVEN * (rng.uniform(-1, 1) * x + rng.uniform(-1, 1) * y) - VIGNETTE * (x * x + y * y) / 2
        colour = 1 + rng.uniform(-TINT, TINT) * np.array([-1, 0, 1])
        self._gains = cv2.resize((UNIT * spread[..., None] * colour).astype(np.uint8), (WIDTH, HEIGHT))
