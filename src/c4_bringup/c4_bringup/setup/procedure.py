"""`c4 setup` as blocking steps, which a page or a benchmark calls from one thread.

    with Setup("connect4", {"arm": {"driver": "feetech"}}) as setup:
        setup.find()
        if setup.step is Step.CALIBRATE:
            setup.calibrate_middle()
            setup.calibrate_ranges(enough)
        setup.check_board()
        setup.relax()  # if setup.can_relax; otherwise jog() and grip()
        for place in setup.to_show:
            setup.record(place.name)  # once the person has brought the gripper there
        setup.slow_pass()
        setup.trial_drops()
        setup.save(path)

A step that comes to nothing raises NotDone with a sentence. Nothing is lost, and `step` says what to call next.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, Self

from c4_arm.moves.journal import ArmJournal
from c4_arm.rig.rig_file import Sections
from c4_arm.setup.places import Place
from c4_arm.teach.pendant import NotDone
from c4_vision.reading import Picture

__all__ = ["Interrupted", "NotDone", "Report", "Setup", "Step"]


class Step(StrEnum):
    FIND = "find"
    CALIBRATE = "calibrate"
    BOARD = "board"
    SHOW = "show"
    PASS = "pass"
    TRIALS = "trials"
    SAVE = "save"
    DONE = "done"


class Interrupted(NotDone):
    """The arm has halted, and is held up."""


@dataclass(frozen=True)
class Report:
    step: Step
    text: str  # a sentence for the person
    share: float  # of the step that is done, from 0 to 1


class Setup:
    picture: Picture | None  # the last frame that was looked at
    can_relax: bool  # known after `find`

    def __init__(
        self,
        game: str,
        sections: Mapping[str, Mapping[str, Any]],
        frames: Callable[[], Picture] | None = None,
        *,
        progress: Mapping[str, Any] | None = None,
        report: Callable[[Report], object] = lambda report: None,
        pause: Callable[[float], object] | None = None,
        journal: ArmJournal | None = None,
    ) -> None:
        """Opens nothing. `sections` is a rig as `rig_file.load` gives it; it needs a driver and a model, and no poses.

        `frames` gives the camera's newest picture. Without it, the rig's `camera.source` is opened, or else the first
        webcam that shows a board. `progress` is an earlier Setup's. `report` is called whenever `progress` or the
        thing being done has changed. All waiting is done by `pause`, and the time is read from `drivers.script`.
        """

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def step(self) -> Step:
        """What is to be done next. A new Setup always starts with FIND, and then skips what `progress` has."""
        raise NotImplementedError

    @property
    def progress(self) -> dict[str, Any]:
        """For JSON."""
        raise NotImplementedError

    @property
    def to_show(self) -> tuple[Place, ...]:
        """The places that are not yet recorded, in order."""
        raise NotImplementedError

    @property
    def sections(self) -> Sections:
        """The whole rig, as `save` would write it, once every place is shown."""
        raise NotImplementedError

    def board_moved(self) -> None:
        """Starts the short run: the calibration, the camera and the dispenser of `sections` are kept."""

    def find(self) -> None:
        """Connects to the arm and gets a picture. Nothing moves."""

    def calibrate_middle(self) -> None:
        """The person holds every joint in the middle of its range."""

    def calibrate_ranges(self, enough: Callable[[], bool]) -> None:
        """The person moves each joint from end to end, until `enough` says that they have finished."""

    def check_board(self) -> None:
        """The camera must see a steady board, with room for the trial pieces."""

    def relax(self) -> None:
        """Turns the torque off. Tell the person to hold the arm first."""

    def jog(self, axis: str, amount: float) -> None:
        """Arms, and slowly moves the tool along x, y or z, or a joint by its name, by metres or radians."""

    def grip(self, closed: bool) -> None:
        """Arms, and closes or opens the gripper, for an arm that is jogged."""

    def record(self, place: str) -> None:
        """Takes the arm's position as that place, afresh if it had one. Places that cannot be right are refused."""

    def slow_pass(self) -> None:
        """Arms, and goes slowly to the dispenser and the ends of the board, with empty jaws. Hands must be clear."""

    def trial_drops(self) -> None:
        """Plays pieces from the dispenser until the camera has seen enough land, and corrects the poses meanwhile."""

    def save(self, path: Path) -> Path | None:
        """Writes the rig. A file that was there is kept under a new name, which is returned."""

    def idle(self) -> None:
        """Call it a few times a second between steps: it keeps the link alive, and `picture` fresh."""

    def interrupt(self) -> None:
        """From any thread: the step that is running halts the arm and raises Interrupted."""

    def close(self) -> None:
        """An arm that has a rest pose goes there before its torque goes off."""
