"""An SO-101 on its table with no ROS, as flawed as a home-made one. Only its port and its camera are the robot's."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Self

import numpy as np

from c4_description.table import SO101
from c4_rules import Colour
from c4_sim.flaws import Flaws
from c4_sim.rendering import opengl

if TYPE_CHECKING:  # MuJoCo must not be imported before OpenGL has been chosen
    from c4_sim.rendering.painter import Painter, Picture
    from c4_sim.scene import Scene

__all__ = ["Flaws", "SimulatedRig"]

PORT = "simulated_so101"  # the only name that a simulated rig's file may give its port
TICK = 0.01  # s
LONGEST_STEP = 0.25  # s; after a longer stall the world falls behind the clock


class SimulatedRig:
    """A context manager. If `live`, time passes by itself, and whoever uses `world` holds `lock`."""

    port: Path  # a pseudo-terminal for the `feetech` driver. It answers at once, even while time stands still

    def __init__(
        self, game: str, seed: int = 0, flaws: Flaws | None = None, funnel: bool = True, live: bool = False
    ) -> None:
        opengl.choose()
        from c4_sim.rendering.sensor import Sensor
        from c4_sim.world.servo_world import ServoWorld

        flaws = flaws or Flaws()
        self._drawing = SO101 if funnel else replace(SO101, upright=replace(SO101.upright, funnel=None))
        self.world = ServoWorld(game, Colour.RED, seed, flaws.misplace(self._drawing), flaws.zeros)  # the truth
        self.time = 0.0  # s that have passed in it
        self._live, self._rng = live, np.random.default_rng(seed)
        self._sensor = Sensor(lambda scene: self._painter().camera(scene), seed)
        self._made: Painter | None = None

    def __enter__(self) -> Self:
        from c4_sim.world.port import Port

        with ExitStack() as stack:
            self.port = Path(stack.enter_context(TemporaryDirectory(prefix="c4-"))) / PORT
            self._port = Port(self.world.bus, self.port)
            stack.callback(self._port.close)
            self.lock = self._port.lock
            self._drawing_thread = stack.enter_context(ThreadPoolExecutor(1))  # OpenGL wants a single thread
            stack.callback(self._drawing_thread.submit, self._close_painter)
            if self._live:
                ending = threading.Event()
                clock = threading.Thread(target=self._run, args=(ending,), name="world", daemon=True)
                clock.start()
                stack.callback(clock.join)
                stack.callback(ending.set)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def advance(self, seconds: float) -> None:
        with self.lock:
            self._port.answer()
            self.world.advance(seconds)
            self.time += seconds

    def camera(self) -> "Picture":
        """A frame from the robot's webcam, in BGR. Any thread may ask."""
        return self._drawing_thread.submit(self._sensor.frame, self._scene()).result()

    def view(self) -> "Picture":
        """The arm at work, for people."""
        scene = self._scene()
        return self._drawing_thread.submit(lambda: self._painter().view(scene, fine=False)).result()

    def move_board(self, seed: int) -> None:
        """Somebody has put the board back, as far out of its place as `Flaws.drawn` allows."""
        with self.lock:
            self.world.rearrange(Flaws.drawn(seed).misplace(self._drawing))
        self._drawing_thread.submit(self._close_painter)

    def guide(self, place: str, error: float = 0.0) -> None:
        """A person brings the limp arm, with a piece in its jaws, to `dispenser`, `column_N` or `cell_N`.

        They line it up by eye, `error` metres out, and hold it there until the torque comes on. At `rest` they take
        the piece out and lay the arm down. An arm whose torque is on raises `Refused`.
        """
        from c4_sim.person.guide import guide

        with self.lock:
            self.advance(TICK)
            guide(self.world, place, error, self._rng)

    def _scene(self) -> "Scene":
        with self.lock:
            return self.world.scene()

    def _painter(self) -> "Painter":
        from c4_sim.rendering.painter import Painter

        self._made = self._made or Painter(self.world.workcell)
        return self._made

    def _close_painter(self) -> None:
        if self._made:
            self._made.close()
        self._made = None
        self._sensor.forget()

    def _run(self, ending: threading.Event) -> None:
        last = time.monotonic()
        while not ending.wait(TICK):
            before, last = last, time.monotonic()
            self.advance(min(last - before, LONGEST_STEP))
