"""The order of the set-up's steps. Each is a method that asks, acts, and returns the step that comes next."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from c4_arm.rig import GAMES, schema
from c4_graph.errors import UsageError
from c4_setup.poses.places import places
from c4_setup.procedure.procedure import NotDone, Setup
from c4_setup.procedure.steps import Interrupted, Report, Step
from c4_setup.wizard import screens
from c4_setup.wizard.dialogue import BACK, NEXT, NOW, STRIDES, Dialogue, Screen, Stopped
from c4_setup.wizard.robot import Robot

COUNTDOWN = 8  # s to get both hands back on the arm

Next = Callable[[], "Next | None"]


class WentBack(Exception):
    """Back was pressed in the middle of a step's work."""


class Wizard:
    def __init__(self, robot: Robot, dialogue: Dialogue) -> None:
        self._robot, self._dialogue = robot, dialogue
        self._linked: Setup | None = None
        self._moved = False  # the short run has been asked for, and has not begun
        self._in_hand = False  # the arm is limp, or the person has stood clear for jogs
        self._problem = ""  # for the next screen
        self.wants_game = False  # at the end of a rehearsal

    def run(self) -> None:
        """Until the person has finished."""
        step: Next | None = self._welcome
        while step:
            try:
                if self._dialogue.stopped:
                    self._in_hand = False
                    self._ask(screens.STOPPED)
                    self._dialogue.clear_stop()
                step = step()
            except Stopped:
                pass
            except (NotDone, UsageError) as error:
                self._complain(error)

    def close(self) -> None:
        """Nothing moves, and an arm whose motors are on stays up."""
        setup, self._linked = self._linked, None
        if setup:
            setup.interrupt()
            setup.close()

    @property
    def _setup(self) -> Setup:
        assert self._linked
        return self._linked

    def _welcome(self) -> Next:
        robot, screen = self._robot, screens.WELCOME
        if robot.progress:
            screen = replace(screens.RESUME, others=screens.RESUME.others + screens.DONE.others * robot.is_set_up)
        elif robot.is_set_up:
            screen = screens.SET_UP_BEFORE
        answer = self._ask(screen)
        self._moved = answer == screens.MOVED or (answer == NEXT and screen is screens.SET_UP_BEFORE)
        robot.begin(resuming=answer == NEXT and bool(robot.progress), moved=self._moved)
        return self._find_camera

    def _find_camera(self, choose: bool = False) -> Next:
        self.close()
        self._dialogue.show(screens.LOOKING)
        try:
            names = self._robot.find_cameras(choose)
        except NotDone as error:
            again = self._ask(replace(screens.NO_CAMERA, problem=str(error))) == NEXT
            return self._find_camera if again else self._welcome
        answer = "0"
        if len(names) > 1:
            choices = tuple((str(index), f"Camera {index + 1}", f"choice_{index}") for index in range(len(names)))
            if (answer := self._ask(replace(screens.WHICH_CAMERA, choices=choices))) == BACK:
                return self._welcome
        self._robot.use_camera(names[int(answer)])
        return self._take_up()

    def _take_up(self) -> Next:
        robot, dialogue = self._robot, self._dialogue
        try:
            self._linked = Setup(
                robot.game,
                robot.sections,
                robot.frame,
                progress=robot.progress,
                report=self._report,
                pause=dialogue.pause,
                journal=robot.journal,
            )
            if self._moved:
                self._linked.board_moved()
        except (NotDone, UsageError) as error:
            self._complain(error)
            return self._welcome
        self._moved = False
        return self._find_arm

    def _find_arm(self) -> Next:
        if self._ask(screens.PLUG_IN) == BACK:
            return self._welcome
        self._in_hand = False
        self._work(screens.PLUG_IN, "Looking for the arm…", self._setup.find)
        return self._due()

    def _due(self) -> Next:
        steps: dict[Step, Next] = {
            Step.FIND: self._find_arm,
            Step.CALIBRATE: self._calibrate,
            Step.BOARD: self._check_board,
            Step.SHOW: self._first_place,
            Step.PASS: self._slow_pass,
            Step.TRIALS: self._trial_drops,
        }
        return steps.get(self._setup.step, self._save)

    def _calibrate(self) -> Next:
        if self._ask_holder(screens.HOLD_TO_CALIBRATE) == BACK:
            return self._find_arm
        self._work(screens.HOLD_TO_CALIBRATE, "Letting go…", self._setup.calibrate_middle)  # the real middle comes next
        return self._middle

    def _middle(self) -> Next:
        if self._ask_holder(screens.MIDDLE) == BACK:
            return self._find_arm
        self._work(screens.MIDDLE, "Keep it still…", self._setup.calibrate_middle)
        return self._ranges

    def _ranges(self) -> Next:
        def enough() -> bool:
            if (answer := self._dialogue.answer()) == BACK:
                raise WentBack
            return answer is not None

        self._dialogue.show(self._with_problem(screens.RANGES))
        try:
            self._setup.calibrate_ranges(enough)
        except WentBack:
            return self._middle
        return self._due()

    def _check_board(self) -> Next:
        others = (("camera", "Use another camera"),) if self._robot.has_other_cameras else ()
        answer = self._ask(replace(screens.SEE_BOARD, others=others))
        if answer != NEXT:
            return self._find_arm if answer == BACK else partial(self._find_camera, choose=True)
        self._work(screens.SEE_BOARD, "Looking at the board…", self._setup.check_board)
        return self._due()

    def _first_place(self) -> Next:
        """The first that is missing; or, if none is, all of them over again."""
        order, missing = places(self._robot.game, self._setup.can_relax), self._setup.to_show
        return partial(self._show, [place.name for place in order].index(missing[0].name) if missing else 0)

    def _show(self, index: int) -> Next:
        setup = self._setup
        order = places(self._robot.game, setup.can_relax)
        if index not in range(len(order)):
            return self._check_board if index < 0 else self._first_place if setup.to_show else self._slow_pass
        if not self._let_go(screens.HOLD):
            return self._check_board
        place = order[index]
        is_new = place.name in [each.name for each in setup.to_show]
        screen = screens.show_place(place, index + 1, len(order))
        if not setup.can_relax:
            joints = schema.parse(self._robot.sections["arm"]).joints
            screen = screens.jog_to_place(screen, tuple(joint.name for joint in joints))
        offers = {screens.HAND: "Let the simulated hand do it"} if self._robot.simulated else {}
        offers |= {} if is_new else {screens.KEEP: "Keep it as it was"}
        screen = replace(screen, others=(*screen.others, *offers.items()))

        answer = self._ask_holder(screen) if setup.can_relax else self._ask(screen)
        if answer in (BACK, screens.KEEP):
            return partial(self._show, index + (-1 if answer == BACK else 1))
        if answer == screens.HAND:
            self._work(screen, "The simulated hand is guiding the arm…", partial(self._robot.guide, place.name))
        elif answer not in (NEXT, NOW):
            self._work(screen, "Moving…", partial(self._jog, answer), moves=True)
            return partial(self._show, index)
        try:
            self._work(screen, "Keep it still…", partial(setup.record, place.name))
        except NotDone as error:  # an earlier place may be the wrong one
            self._complain(error)
            return self._first_place if setup.to_show else partial(self._show, index)
        return self._due() if is_new else partial(self._show, index + 1)

    def _jog(self, answer: str) -> None:
        if answer in (screens.OPEN, screens.CLOSE):
            return self._setup.grip(answer == screens.CLOSE)
        _, axis, sign, stride = answer.split()
        length, angle = STRIDES[stride]
        if axis.isdecimal():
            joint = schema.parse(self._robot.sections["arm"]).joints[int(axis)]
            axis, length = joint.name, angle if joint.unit == "rad" else length
        return self._setup.jog(axis, length if sign == "+" else -length)

    def _slow_pass(self) -> Next:
        if self._ask(screens.SLOW_PASS) == BACK:
            return self._first_place
        self._in_hand = False
        self._work(screens.SLOW_PASS, "Starting…", self._setup.slow_pass, moves=True)
        return self._trial_drops

    def _trial_drops(self) -> Next:
        if self._ask(screens.TRIAL_DROPS) == BACK:
            return self._slow_pass
        self._robot.tidy()
        self._work(screens.TRIAL_DROPS, "Starting…", self._setup.trial_drops, moves=True)
        return self._due()

    def _save(self) -> Next:
        if self._ask(screens.save_rig(self._robot.path, *self._setup.landed)) == BACK:
            return self._trial_drops
        backup = self._robot.save(self._setup)
        return partial(self._done, (f"The old file is kept as {backup}.",) if backup else ())

    def _done(self, notes: tuple[str, ...]) -> Next | None:
        screen = screens.REHEARSED if self._robot.simulated else screens.DONE
        answer = self._ask(replace(screen, command=self._robot.play_command, notes=notes))
        if answer == NEXT and self._robot.simulated:
            self.wants_game = True
            self._dialogue.show(screens.STARTING_GAME)
        if answer != screens.MOVED:
            return None
        self._robot.begin(resuming=False, moved=True)
        self._setup.board_moved()
        return self._due()

    def _let_go(self, warning: Screen) -> bool:
        """Makes the arm ready to be guided or jogged, unless the person goes back."""
        if self._in_hand:
            return True
        if not self._setup.can_relax:
            self._in_hand = self._ask(screens.ALLOW_JOGS) == NEXT
        elif self._ask_holder(warning) != BACK:
            self._work(warning, "Letting go…", self._setup.relax)
            self._in_hand = True
        return self._in_hand

    def _ask_holder(self, screen: Screen) -> str:
        """For someone who needs both hands: the big button starts a countdown, and Back calls that off."""
        while (answer := self._ask(screen)) == NEXT:
            if self._dialogue.ask(screens.counting(screen), self._idle, COUNTDOWN) != BACK:
                return NOW
        return answer

    def _ask(self, screen: Screen) -> str:
        return self._dialogue.ask(self._with_problem(self._worded(screen)), self._idle)

    def _worded(self, screen: Screen) -> Screen:
        return screens.for_board(screen, GAMES[self._robot.game].flat)

    def _with_problem(self, screen: Screen) -> Screen:
        problem, self._problem = self._problem, ""
        return replace(screen, problem=screen.problem or problem)

    def _complain(self, error: Exception) -> None:
        self._problem = f"{str(error)[:1].upper()}{str(error)[1:].rstrip('.')}."
        self._in_hand &= not isinstance(error, Interrupted)

    def _work(self, screen: Screen, doing: str, job: Callable[[], object], moves: bool = False) -> None:
        self._dialogue.show(self._worded(replace(screen, busy=True, button="", notes=(doing,))))
        with self._dialogue.moving() if moves else nullcontext():
            self._dialogue.pause(0)
            job()

    def _idle(self) -> None:
        try:
            if self._linked:
                self._linked.idle()
        except NotDone as error:
            self._dialogue.amend(problem=str(error))

    def _report(self, report: Report) -> None:
        self._dialogue.amend(notes=(report.text,))
        if self._linked:
            self._robot.remember(self._linked.progress)
