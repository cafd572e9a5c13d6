"""Everything that the game's state machine knows.

Bags store these values by field name. A field may be added, with a default; any other change needs a
migration in machine/trace.py.
"""

from dataclasses import dataclass, field
from enum import StrEnum

from c4_game.plan import Plan, Stage
from c4_interfaces.action import ArmStep
from c4_interfaces.msg import BoardView, RefereeState
from c4_rules import Board, Colour, Move, Outcome, Position, Rules, Turn, rules_for
from c4_rules.chip_colours import USUAL


class Part(StrEnum):
    """A node that the game depends on."""

    VISION = "vision"
    BRAIN = "brain"
    ARM = "arm"
    REFEREE = "referee"


class Sight(StrEnum):
    STEADY = BoardView.STEADY
    SETTLING = BoardView.SETTLING
    COVERED = BoardView.COVERED
    UNREADABLE = BoardView.UNREADABLE
    DARK = BoardView.DARK
    FROZEN = BoardView.FROZEN
    NO_CAMERA = BoardView.NO_CAMERA


class Wire(StrEnum):
    """Where the referee's game stands."""

    IDLE = RefereeState.IDLE
    SETUP = RefereeState.SETUP
    OUR_TURN = RefereeState.OUR_TURN
    THEIR_TURN = RefereeState.THEIR_TURN
    OVER = RefereeState.OVER
    VOID = RefereeState.VOID


class Errand(StrEnum):
    MOVE = "move"
    PREPARE = ArmStep.Goal.PREPARE
    RETRACT = ArmStep.Goal.RETRACT


@dataclass(frozen=True)
class Problem:
    code: str
    text: str
    cells: tuple[int, ...] = ()


@dataclass(frozen=True)
class Settings:
    game: str = "connect4"
    level: str = "medium"
    robot: Colour = Colour.RED
    robot_first: bool = False
    seed: int = 0
    refereed: bool = False
    camera: bool = True
    think_time: float = 0.0  # s; 0 lets the game choose
    attempts: int = 3  # chips tried before asking for help
    confirm_time: float = 3.0  # s of a clear, unchanged picture that prove a miss


@dataclass(frozen=True)
class View:
    """Vision's last word."""

    sight: Sight = Sight.SETTLING
    board: Board | None = None
    covered: frozenset[int] = frozenset()
    reason: str = ""
    game: str = ""
    colours: tuple[str, ...] = USUAL  # of the chips that are 1 and 2


@dataclass(frozen=True)
class Arm:
    """The arm's last word."""

    busy: bool = False
    releasing: bool = False
    clear: bool = True
    holding: bool = False
    chips: int = 0
    by_hand: bool = False
    hidden: frozenset[int] = frozenset()
    problem: Problem | None = None
    request: Problem | None = None


@dataclass(frozen=True)
class Referee:
    """The referee node's last word."""

    game_id: int = 0
    wire: Wire = Wire.IDLE
    position: Position | None = None
    history: tuple[Turn, ...] = ()
    limit: float = 0.0  # s a turn
    problem: Problem | None = None


@dataclass(frozen=True)
class Goal:
    """Work for the arm. However often the same one is sent, it releases at most one chip."""

    errand: Errand
    game: str
    game_id: int
    ply: int
    attempt: int = 0
    move: Move | None = None
    colour: Colour = Colour.RED


@dataclass(frozen=True)
class Job:
    """The goal that the arm is working on."""

    goal: Goal
    sent: float
    released: bool = False
    cancelled: bool = False


@dataclass(frozen=True)
class State:
    settings: Settings
    game_id: int
    position: Position
    number: int = 0  # games since the start, which varies the seed
    history: tuple[Turn, ...] = ()
    begun: bool = False  # the board was seen as the position has it, or the referee said who starts
    outcome: Outcome | None = None
    plan: Plan | None = None
    turn_began: float = 0.0
    remark: Problem | None = None  # about the robot's last move

    view: View = View()
    view_since: float = 0.0
    arm: Arm = Arm()
    arm_idle_since: float = 0.0
    excused: frozenset[int] = frozenset()  # cells that the arm hid a moment ago
    excused_until: float = 0.0
    vouched: bool = False  # a person says that all the cover is the arm's, until it leaves
    swept: frozenset[int] = frozenset()  # cells that the arm has hidden since the picture was last clear
    hand: frozenset[int] = frozenset()  # cells that something else was last seen to cover
    hand_since: float = 0.0
    referee: Referee = Referee()
    silent: frozenset[Part] = frozenset(Part)
    ready: bool = False  # every part has been heard from

    answer_due: float | None = None
    brain_late: bool = False
    job: Job | None = None
    rest_until: float = 0.0  # a refused goal is not sent again before this
    prepared: bool = False  # this turn's one try at fetching early is over
    move_time: float = 5.0  # s that the arm last took for a move
    fault: Problem | None = None  # a refusal that will not go away by itself

    now: float = field(default=0.0, compare=False)

    @property
    def rules(self) -> Rules:
        return rules_for(self.settings.game)

    @property
    def wording(self) -> Rules:
        """The rules, for sentences: they name the chips by their real colours."""
        return self.rules.in_colours(self.view.colours)

    @property
    def playing(self) -> bool:
        return self.begun and self.outcome is None

    @property
    def robots_turn(self) -> bool:
        return self.playing and self.position.to_move is self.settings.robot

    @property
    def stage(self) -> Stage | None:
        """How far the robot's move has got, if it is the robot's turn."""
        return self.plan.stage if self.plan else Stage.THINKING if self.robots_turn else None

    @property
    def watching(self) -> bool:
        """Whether vision could see a hand now."""
        sees = self.view.sight in (Sight.STEADY, Sight.SETTLING, Sight.COVERED)
        return self.settings.camera and Part.VISION not in self.silent and sees

    @property
    def picture(self) -> Board | None:
        """What the camera shows, if that is fresh, clear and steady."""
        fresh = Part.VISION not in self.silent and self.view.game == self.settings.game
        return self.view.board if fresh and self.view.sight is Sight.STEADY else None

    @property
    def time_left(self) -> float:
        """Seconds until this turn is forfeit."""
        limit = self.referee.limit
        return limit - (self.now - self.turn_began) if limit else float("inf")


def opening(settings: Settings, game_id: int) -> State:
    first = settings.robot if settings.robot_first else settings.robot.other
    return State(settings, game_id, rules_for(settings.game).start(first))
