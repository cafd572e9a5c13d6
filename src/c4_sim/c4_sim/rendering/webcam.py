"""When a webcam's pictures are taken: before their stamps, over the time that the shutter is open, and not always."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import itemgetter
from random import Random

from c4_sim.flaws import Flaws
from c4_sim.rendering.exposure import Exposure
from c4_sim.rendering.sensor import Sensor
from c4_sim.scene import Picture, Scene

Past = tuple[tuple[float, Scene], ...]  # each scene with the time from which it held

MEMORY = 0.5  # s
STALLS = 5.0  # s; there is one at some moment in each such time
WAVER = 0.1  # of the latency, either way
SPREAD = 0.3  # of the exposure, from its middle to each of the two moments that are drawn


@dataclass(frozen=True)
class Frame:
    picture: Picture  # in BGR
    stamp: float  # when the computer got it. While the camera stalls, frames have one stamp
    taken: float  # the truth: the middle of its exposure


def noted(past: Past, time: float, scene: Scene) -> Past:
    return (*past[_index(past, time - MEMORY) :], (time, scene))


class Webcam:
    def __init__(
        self, draw: Callable[[Scene], Picture], flaws: Flaws, seed: int, number: int = 0, into: Picture | None = None
    ) -> None:
        self._sensor = Sensor(draw, seed + 1000 * number, into, Exposure(seed) if flaws.changing_light else None)
        self._flaws, self._name = flaws, f"webcam {seed} {number}"

    def frame(self, past: Past, now: float) -> Frame:
        flaws, stamp, latency = self._flaws, now, self._flaws.latency
        if flaws.stall:
            rng = Random(f"{self._name} stall {now // STALLS}")
            start = now - now % STALLS + rng.uniform(0, STALLS - flaws.stall)
            start = round(start, 6)  # the same for every frame of the stall
            stamp = start if start <= now < start + flaws.stall * rng.uniform(0.5, 1) else now
        if latency:
            latency *= 1 + Random(f"{self._name} {stamp}").uniform(-WAVER, WAVER)
        taken = stamp - latency
        first, last = (past[_index(past, taken + side * SPREAD * flaws.shutter)][1] for side in (-1, 1))
        scene = last if first == last else replace(last, before=first)
        return Frame(self._sensor.frame(scene, taken), stamp, taken)


def _index(past: Past, time: float) -> int:
    return max(bisect_right(past, time, key=itemgetter(0)) - 1, 0)
