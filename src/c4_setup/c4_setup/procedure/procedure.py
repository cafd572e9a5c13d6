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

import math
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from c4_arm.drivers import script
from c4_arm.drivers.interface import DriverFault, Grip, NotCalibrated
from c4_arm.motion.safety import UnsafePath
from c4_arm.moves.goals import Code, PlayMove, Refused
from c4_arm.moves.journal import ArmJournal, Grasp
from c4_arm.moves.routines import Routines, go
from c4_arm.rig import GAMES, Layout, Rig, rig_file, schema
from c4_arm.rig.rig_file import Sections
from c4_graph.errors import UsageError
from c4_graph.journal import Journal
from c4_rules import Kind
from c4_setup.poses import poses, trials
from c4_setup.poses.grid import Implausible, fit
from c4_setup.poses.places import DISPENSER, Place, in_words, places
from c4_setup.procedure.arm import SetupArm
from c4_setup.procedure.camera import SetupCamera
from c4_setup.procedure.progress import Progress, read
from c4_setup.procedure.steps import Interrupted, Report, Step
from c4_setup.terminal.pendant import NotDone
from c4_vision.reading import Picture, Status

__all__ = ["NotDone", "Setup"]


WATCHING = 0.5  # s at each place of the slow pass
TICK = 0.05  # s


class Setup:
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
        `journal` is a real arm's: its latched stop is obeyed, and its count of chips is set right at the end.
        """
        if game not in GAMES or game in GAMES[game].pop_games:
            raise UsageError(f"c4 setup is for connect4 and tictactoe, not {game[:40]!r}; `c4 teach` records pops")
        self._game, self._board, self._name = game, GAMES[game], poses.board_name(game)
        self._given = {node: dict(values) for node, values in {"arm": {}, **sections}.items()}
        self._given["arm"] = schema.without_made_up(self._given["arm"])
        self._machine, self._model = poses.machine(poses.for_play(self._given["arm"], game))
        self._progress = read(progress, game, len(self._machine.joints)) if progress else Progress(game)
        self._report, self._sleep, self._journal = report, pause, journal
        self._arm = SetupArm(self._machine, self._model, self._pause, journal)
        self._sight = SetupCamera(game, sections, frames, self._wait)
        self._jaws = ArmJournal(Journal(None))  # so that a trial that was cut short goes on with the same piece
        self._calibration: Any = None
        self._built: tuple[object, dict[str, Any], Rig] | None = None
        self._found = self._uncalibrated = self._let_go = False
        self._interrupt: threading.Event | None = None  # while a step runs
        self.can_relax = False  # known after `find`

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self._arm.halted |= error is not None
        self.close()

    @property
    def step(self) -> Step:
        """What is to be done next. A new Setup always starts with FIND, and then skips what `progress` has."""
        done = self._progress
        for step, wanted in (
            (Step.FIND, not self._found),
            (Step.CALIBRATE, self._uncalibrated),
            (Step.BOARD, not done.board_seen),
            (Step.SHOW, bool(self.to_show)),
            (Step.PASS, not done.passed),
        ):
            if wanted:
                return step
        return Step.DONE if done.saved else Step.TRIALS if self._untried() else Step.SAVE

    @property
    def progress(self) -> dict[str, Any]:
        """For JSON."""
        return self._progress.plain()

    @property
    def picture(self) -> Picture | None:
        """The last frame that was looked at."""
        return self._sight.picture

    @property
    def to_show(self) -> tuple[Place, ...]:
        """The places that are not yet recorded, in order."""
        return tuple(place for place in places(self._game, self.can_relax) if place.name not in self._progress.shown)

    @property
    def landed(self) -> tuple[int, int]:
        """How many trial pieces the camera saw where they were aimed, and how many were let go."""
        return len(self._learnt().hits), sum(trial.result != trials.EMPTY for trial in self._progress.trials)

    @property
    def sections(self) -> Sections:
        """The whole rig, as `save` would write it, once every place is shown."""
        sections, done = {**self._given, "arm": dict(self._build()[0])}, self._progress
        sections["arm"][f"{self._name}.hides_board"] = self._board.flat or done.hides_board
        if done.camera:
            sections["camera"] = {**sections.get("camera", {}), "source": done.camera}
        return sections

    def board_moved(self) -> None:
        """Starts the short run: the calibration, the camera and the dispenser of the rig are kept."""
        if self._progress.saved:
            self._given = self.sections
        layout = schema.parse(self._given["arm"]).layout_for(self._game)
        if layout is None or DISPENSER not in layout.stations:
            raise NotDone(f"This rig has no dispenser for {self._game} yet, so it needs the whole set-up.")
        kept = {DISPENSER: poses.as_shown(self._model, layout.stations[DISPENSER])}
        self._progress = Progress(self._game, self._progress.camera, short=True, shown=kept)
        self._say("The dispenser is kept. The board must be shown again.")

    def find(self) -> None:
        """Connects to the arm and gets a picture. Nothing moves."""
        with self._running():
            self._say("Looking for the arm.")
            self._end_calibration()
            self._uncalibrated = False
            try:
                self.can_relax = self._arm.connected().can_relax
            except NotCalibrated:
                self._uncalibrated = self.can_relax = True
            self._say("Looking for the camera.", 0.5)
            self._progress.camera = self._sight.find(self._progress.camera)
            self._found = True
            self._say("The arm and the camera answer.")

    def calibrate_middle(self) -> None:
        """The person holds every joint in the middle of its range. The torque goes off."""
        with self._running(Step.CALIBRATE):
            if self._machine.driver != "feetech":
                raise NotDone("c4 cannot calibrate this arm. Use its maker's program, and then start again.")
            from c4_arm.drivers.feetech.calibration import Calibration  # only this arm needs the servos' library

            self._arm.disconnect()
            self._end_calibration()
            self._calibration = Calibration(self._machine.settings["feetech.port"])
            self._calibration.start()
            self._calibration.set_middle()
            self._say(self._calibration.instruction)

    def calibrate_ranges(self, enough: Callable[[], bool]) -> None:
        """The person moves each joint from end to end, until `enough` says that they have finished."""
        with self._running(Step.CALIBRATE):
            if (calibration := self._calibration) is None:
                raise NotDone("Hold the arm in its middle pose first.")
            while not enough():
                calibration.poll()
                left, shares = ", ".join(calibration.unswept), list(calibration.progress.values())
                text = (
                    f"These joints must still be moved from end to end: {left}."
                    if left
                    else "Every joint has reached both of its ends."
                )
                self._say(text, sum(shares) / len(shares))
                self._pause(TICK)
            calibration.finish()
            self._end_calibration()
            self._uncalibrated = self._progress.short = False
            self._progress.show({})  # the same angles are now other places
            self._say(calibration.instruction)

    def check_board(self) -> None:
        """The camera must see a steady board, with room for the trial pieces."""
        with self._running(Step.BOARD):
            self._look_for_room()
            self._progress.board_seen = True
            self._progress.forget_tries()  # a camera that was aimed again may number the board otherwise
            self._say("The camera sees the board.")

    def relax(self) -> None:
        """Turns the torque off. Tell the person to hold the arm first."""
        with self._running(Step.BOARD):
            self._arm.connected().switch_off()
            if not self._let_go:  # it may have been pushed aside for the camera
                self._arm.forget_moves()
            self._let_go = True

    def jog(self, axis: str, amount: float) -> None:
        """Arms, and slowly moves the tool along x, y or z, or a joint by its name, by metres or radians."""
        with self._running(Step.BOARD):
            self._arm.jog(axis, amount)

    def grip(self, closed: bool) -> None:
        """Arms, and closes or opens the gripper, for an arm that is jogged."""
        with self._running(Step.BOARD):
            self._arm.armed(self._machine).grip(Grip.CLOSE if closed else Grip.OPEN)

    def record(self, place: str) -> None:
        """Takes the arm's position as that place, afresh if it had one. Places that cannot be right are refused.

        Those that must then be shown again are back in `to_show`.
        """
        with self._running(Step.BOARD):
            names = [one.name for one in places(self._game, self.can_relax)]
            if place not in names:
                raise NotDone(f"There is no place {place[:40]!r}. There are {', '.join(names)}.")
            self._wait(4 * TICK)  # for a fresh reading
            pose, before = self._arm.connected().position, self._progress.shown.get(place)
            self._arm.poll()
            if not (self._arm.moved or (before and self._arm.same_place(pose, before))):
                raise NotDone(
                    "The arm has not moved. Bring it to this place. If it is there already, take it away and back."
                )
            self._progress.show(self._progress.shown | {place: pose})
            self._progress.short &= place != DISPENSER  # the short run would not try it
            try:
                if not any(one.name in self._board.targets for one in self.to_show):
                    fit(self._model, self._board, self._progress.shown)
                if not self.to_show:
                    self._build()
            except Implausible as refusal:
                again = refusal.again or self._board.targets
                self._progress.show({name: pose for name, pose in self._progress.shown.items() if name not in again})
                self._say(str(refusal))
                raise
            self._arm.forget_moves()
            self._say("That place is recorded.", 1 - len(self.to_show) / len(names))

    def slow_pass(self) -> None:
        """Arms, and goes slowly to the dispenser and the ends of the board, with empty jaws. Hands must be clear."""
        with self._running(Step.PASS):
            rig, layout = self._layout()
            arm = self._arm.armed(rig, slow=True)
            self._progress.passed = False
            self._say("The arm goes to its waiting pose. Stop it if it is about to touch anything.", 0)
            arm.grip(Grip.OPEN)
            self._jaws.note(grasp=Grasp.EMPTY)
            self._arm.to_waiting_pose(rig, layout, self._progress.shown.values())
            self._look_for_room()
            ends = [self._board.targets[index] for index in (0, -1)]
            stations = [*[DISPENSER] * (not self._progress.short), *ends]
            for number, name in enumerate(stations, 1):
                self._say(f"The arm goes to {in_words(name)}.", number / (len(stations) + 1))
                go(rig, layout, arm, layout.stations[name].way_in)
                self._wait(WATCHING)
                self._progress.hides_board |= self._sight.look().status is Status.COVERED
            go(rig, layout, arm, ())
            self._progress.passed = True
            self._say("The slow pass is over.")

    def trial_drops(self) -> None:
        """Plays pieces from the dispenser until the camera has seen enough land, and corrects the poses meanwhile.

        Trials that were cut short go on. Those that were over start afresh.
        """
        with self._running(Step.TRIALS):
            done, count = self._progress, len(trials.wanted(self._board, self._progress.short))
            if not self._untried():
                done.trials, done.saved = [], False
            while untried := self._untried():
                trial = self._try(untried[0], 1 - len(untried) / count)
                done.trials.append(trial)
                try:
                    self._build()
                except Implausible as refusal:
                    done.trials.pop()
                    self._arm.park(*self._layout())
                    done.trials.clear()  # so that it can be tried afresh, as with a dispenser that was empty
                    self._say(str(refusal))
                    raise
                self._say(self._verdict(trial), 1 - len(self._untried()) / count)
            self._arm.park(*self._layout())
            self._say("The trial pieces have landed. Empty the board, and fill the dispenser.")

    def save(self, path: Path) -> Path | None:
        """Writes the rig. A file that was there is kept under a new name, which is returned."""
        with self._running(Step.SAVE):
            if self._journal:
                layout = self._layout()[1]
                self._journal.fill(layout, layout.chips, grasp=Grasp.EMPTY)
            backup = rig_file.save(path, self.sections)
            self._progress.saved = True
            self._say(f"The rig is saved in {path}.")
            return backup

    def idle(self) -> None:
        """Call it a few times a second between steps: it keeps the link alive, and `picture` fresh."""
        with self._running():
            self._arm.poll()
            if self._found:
                self._sight.glance()

    def interrupt(self) -> None:
        """From any thread: the step that is running halts the arm and raises Interrupted."""
        self._arm.halted = True
        if event := self._interrupt:
            event.set()

    def close(self) -> None:
        """An arm that has a rest pose goes there, and its torque goes off. One that was halted stays held up."""
        with closing(self._sight):
            try:
                if not (self._arm.halted or self.to_show) and self._arm.enabled:
                    with suppress(NotDone), self._running():
                        self._arm.park(*self._layout())
            finally:
                self._arm.disconnect()
                self._end_calibration()

    def _try(self, target: int, share: float) -> trials.Trial:
        rig, layout = self._layout()
        arm, learnt, board = self._arm.armed(rig), self._learnt(), self._board
        self._arm.to_waiting_pose(rig, layout, self._progress.shown.values())
        before, number = self._sight.board(), learnt.order.index(target)
        if before[number]:  # of an upright board, the top cell of that column
            raise NotDone("The next trial piece has no room. Empty the board, and go on.")
        self._say(f"A trial piece goes to {board.target} {number + 1}.", share)
        move = PlayMove(0, 0, 0, self._game, Kind.PLACE if board.flat else Kind.DROP, *divmod(number, board.columns))
        held: dict[str, Any] = {"grasp": Grasp.HELD, "source": layout.name} if arm.holding else {}
        self._jaws.fill(layout, 1, **held)
        try:
            Routines(rig, layout, self._jaws, arm, lambda phase: None).run(move)
        except Refused as refusal:
            if refusal.problem.code != Code.GRIPPER_EMPTY:
                raise
            return trials.Trial(target, learnt.shifts[target], trials.EMPTY)
        after = self._sight.board(unlike=before)
        changed = [cell for cell, (was, now) in enumerate(zip(before, after, strict=True)) if was != now]
        if len(changed) > 1 or any(before[cell] for cell in changed):
            raise NotDone("The board changed by more than the trial piece. Keep it and the light still, and go on.")
        return trials.Trial(
            target, learnt.shifts[target], changed[0] % len(board.targets) if changed else trials.MISSED
        )

    def _verdict(self, trial: trials.Trial) -> str:
        if trial.result == trials.EMPTY:
            return "The jaws closed on nothing, so the grip is shifted."
        if isinstance(trial.result, str):
            return "The camera saw no piece arrive, so the aim is shifted."
        shifted = "" if self._learnt().order[trial.result] == trial.target else " The aim is shifted."
        return f"The piece is in {self._board.target} {trial.result + 1}.{shifted}"

    def _learnt(self) -> trials.Corrections:
        grid = fit(self._model, self._board, self._progress.shown)
        return trials.corrections(self._board, grid, self._progress.trials)

    def _untried(self) -> tuple[int, ...]:
        return trials.untried(self._board, self._progress.short, self._learnt())

    def _look_for_room(self) -> None:
        cells = self._sight.board()
        if any(cells if self._board.flat else cells[: -2 * self._board.columns]):
            raise NotDone("Take the pieces off the board, to make room for the trial pieces.")

    def _build(self) -> tuple[dict[str, Any], Rig]:
        done = self._progress
        if self.to_show:
            raise NotDone(f"Not every place has been shown. {self.to_show[0].text}")
        source = (dict(done.shown), replace(self._learnt(), hits=()))
        if not self._built or self._built[0] != source:
            values = poses.build(self._given["arm"], self._game, done.shown, done.trials)
            self._built = (source, values, schema.parse(values))
        return self._built[1:]

    def _layout(self) -> tuple[Rig, Layout]:
        rig = self._build()[1]
        return rig, rig.layouts[self._name]

    def _end_calibration(self) -> None:
        calibration, self._calibration = self._calibration, None
        if calibration:
            calibration.close()

    @contextmanager
    def _running(self, step: Step = Step.FIND) -> Iterator[None]:
        """Whatever goes wrong is raised as NotDone. After a fault, the next step connects again."""
        order = list(Step)
        if order.index(self.step) < order.index(step):
            raise NotDone(f"The step {self.step} must be done first.")
        self._interrupt = threading.Event()
        try:
            yield
        except Interrupted:
            self._arm.halted = True
            raise
        except DriverFault as fault:
            self._arm.disconnect()
            raise NotDone(str(fault)) from None
        except UnsafePath as error:
            raise NotDone(f"Not moving, because {error}.") from None
        except Refused as refusal:
            raise NotDone(refusal.problem.text) from None
        except UsageError as error:
            raise NotDone(f"{str(error)[:1].upper()}{str(error)[1:].removesuffix('.')}.") from None
        finally:
            self._interrupt = None
            if step in (Step.PASS, Step.TRIALS):  # where the arm went by itself is no place that was shown
                self._arm.forget_moves()

    def _pause(self, seconds: float) -> None:
        (self._sleep or script.sleep)(seconds)
        if self._interrupt and self._interrupt.is_set():
            raise Interrupted("The arm has stopped.")

    def _wait(self, seconds: float) -> None:
        """A controller may drop a link that is silent."""
        for _ in range(count := math.ceil(seconds / TICK)):
            self._pause(seconds / count)
            self._arm.poll()

    def _say(self, text: str, share: float = 1.0) -> None:
        self._report(Report(self.step, text, share))
