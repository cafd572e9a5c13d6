"""An SO-101 on its table with no ROS, as flawed as a home-made one. Only its port and its camera are the robot's."""

from pathlib import Path
from typing import Self

from c4_sim.flaws import Flaws
from c4_sim.rendering.painter import Picture
from c4_sim.world.world import World

__all__ = ["Flaws", "SimulatedRig"]


class SimulatedRig:
    """Call `c4_sim.rendering.opengl.choose()` before importing this, if you will ask for pictures."""

    port: Path  # a pseudo-terminal for the `feetech` driver. It answers at once, even while time stands still
    world: World  # the truth, for scoring and for playing the person. If `live`, hold `lock` to use it

    def __init__(
        self, game: str, seed: int = 0, flaws: Flaws | None = None, funnel: bool = True, live: bool = False
    ) -> None:
        """If `live`, time passes by itself. The robot's pieces are red."""

    def __enter__(self) -> Self:
        raise NotImplementedError

    def __exit__(self, *_: object) -> None:
        raise NotImplementedError

    def advance(self, seconds: float) -> None:
        """Lets time pass, which `time` counts."""

    def camera(self) -> Picture:
        """A frame from the robot's webcam, in BGR. Any thread may ask."""
        raise NotImplementedError

    def view(self) -> Picture:
        """The arm at work, for people."""
        raise NotImplementedError

    def move_board(self, seed: int) -> None:
        """Somebody has put the board back, as far out of its place as `Flaws.drawn` allows."""

    def guide(self, place: str, error: float = 0.0) -> None:
        """A person brings the limp arm, with a piece in its jaws, to `dispenser`, `column_N` or `cell_N`.

        They line it up by eye, to within `error` metres, and hold it there until the torque comes on. At `rest`
        they take the piece out and lay the arm down.
        """
