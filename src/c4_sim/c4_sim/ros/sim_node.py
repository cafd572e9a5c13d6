"""The simulator on the graph: an arm's controller, a camera, and services that stand in for a person."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from rclpy.qos import QoSProfile, ReliabilityPolicy
from rclpy.time import Time
from sensor_msgs.msg import JointState
from std_msgs.msg import Header
from trajectory_msgs.msg import JointTrajectory

import c4_rules as rules
from c4_description.chess_table import CHESS_WORKCELLS
from c4_description.games import CHESS
from c4_description.table import LOOSE_WORKCELLS, WORKCELLS, Workcell
from c4_graph.checks import match_flaw
from c4_graph.clock import keep_step, steadily
from c4_graph.diagnostics import Diagnostics
from c4_graph.errors import UsageError
from c4_graph.messages import header, problem_message
from c4_graph.node import C4Node
from c4_graph.parameters import declare_journal, declare_settings
from c4_graph.qos import EVENTS, LATCHED
from c4_graph.settings import about
from c4_interfaces import msg
from c4_interfaces.msg import Board, GameState, SimState
from c4_interfaces.srv import InjectFault, MoveHand, Reload, SetBoard
from c4_language import Problem, Refused, Words, say
from c4_rules import COLOUR_NAMES, GAMES
from c4_sim.flaws import Flaws
from c4_sim.ros.pictures import Pictures
from c4_sim.world.cheating import KnownGame
from c4_sim.world.chess_world import ChessWorld
from c4_sim.world.controller import Controller, Waypoint
from c4_sim.world.journal import recall, remember
from c4_sim.world.port import Port
from c4_sim.world.servo_world import ServoWorld
from c4_sim.world.world import World
from c4_sim.world.worlds import make_world

# What joint_trajectory_controller's SystemDefaultsQoS comes to on Fast DDS: a message can be lost or overwritten.
COMMANDS = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
DRIVEN_PERIOD = 10_000_000  # ns between ticks; an SO-101's 100 Hz
LINGER = 0.25  # s for which that goes on after a motion, so that a driver soon measures rest
MOVING_PERIOD = 20_000_000
RESTING_PERIOD = 100_000_000
LONGEST_STEP = 0.25  # s; after a longer stall the world falls behind, where catching up would stall it again
STATE_PERIOD = 0.5  # s
JOURNAL_PERIOD = 0.1  # s between entries that differ only by motion
PACE_WINDOW = 2.0  # s over which the real-time factor is taken
SLOW = 0.9
Game = Literal[*GAMES]  # type: ignore[valid-type]
Arm = Literal[*WORKCELLS]  # type: ignore[valid-type]


@dataclass(frozen=True)
class Settings:
    game: Annotated[Game, about("The game that the table is first set for")] = "connect4"
    colour: Annotated[Literal["red", "yellow"], about("The colour of the robot's chips; red is X")] = "red"
    seed: Annotated[int, about("The random seed for the pictures and for how the person cheats")] = 0
    camera: Annotated[bool, about("Whether to publish the camera's pictures")] = True
    second_camera: Annotated[bool, about("Whether to publish a wide view of the table too, as camera_2")] = False
    harsh: Annotated[bool, about("Whether to add shadows, changing light, blur, late frames and an onlooker")] = False
    frame_rate: Annotated[float, about("The most pictures in a second", 1, 60)] = 15.0
    arm: Annotated[Arm, about("Which arm is simulated, with its table")] = "epson_c3"
    loose: Annotated[bool, about("Whether the pieces lie loose on the table, with no dispenser")] = False
    port: Annotated[str, about("Where to put the link to an SO-101's pseudo-terminal")] = ""
    publish_clock: Annotated[bool, about("Whether to publish the world's time on /clock, for use_sim_time")] = False


def _plug_in(world: ServoWorld, path: str) -> Port:
    if not path:
        raise UsageError("an SO-101 needs the parameter port: the path at which its pseudo-terminal should appear")
    try:
        return Port(world.bus, Path(path))
    except OSError as error:
        raise UsageError(f"cannot make the simulated arm's port: {error}") from None


class SimNode(C4Node):
    def __init__(self) -> None:
        super().__init__("sim")
        settings = declare_settings(self, Settings)
        seed, colour = abs(settings.seed), COLOUR_NAMES[settings.colour].value
        workcells = CHESS_WORKCELLS if settings.game == CHESS else LOOSE_WORKCELLS if settings.loose else WORKCELLS
        workcell = workcells[settings.arm]
        self._clock_topic = None
        if settings.publish_clock:
            from rosgraph_msgs.msg import Clock as ClockMessage

            self._clock_topic = self.create_publisher(ClockMessage, "/clock", EVENTS)
        self._journal = declare_journal(self)
        self._world = self._recall(seed, workcell) or make_world(settings.game, colour, seed, workcell)
        self._port = _plug_in(self._world, settings.port) if isinstance(self._world, ServoWorld) else None
        self._lock: AbstractContextManager[object] = self._port.lock if self._port else nullcontext()
        flaws = Flaws.drawn(seed) if settings.harsh else Flaws()  # only the looks: the rig file knows where things are
        self._world.look = flaws.look
        self._world.seat(seed if settings.harsh else None)
        cameras = settings.camera * (1 + settings.second_camera)
        self._pictures = Pictures(self, self._world, self._header, cameras, settings.frame_rate, flaws, seed)

        self._time = time.time()  # the world's; it starts at the wall's so that a restart never turns it back
        self._ticked = time.monotonic()
        self._pace_from, self._pace = (self._ticked, self._time), 1.0
        self._state_due = self._journal_due = self._report_due = self._driven_until = 0.0
        self._told: dict[str, Any] = {}
        self._written: dict[str, Any] = {}
        self._collisions, self._game = self._world.collisions, GameState()

        self._diagnostics = Diagnostics(self)
        self._joint_states = self.create_publisher(JointState, "joint_states", EVENTS)
        self._state = self.create_publisher(SimState, "sim/state", LATCHED)
        controllers = {} if self._port else {"joint_trajectory": self._world.arm, "gripper": self._world.finger}
        for name, controller in controllers.items():
            topic = f"{name}_controller/joint_trajectory"
            self.create_subscription(JointTrajectory, topic, partial(self._follow, controller), COMMANDS)
        self.create_subscription(GameState, "game/state", self._on_game, LATCHED)
        self._serve(MoveHand, "sim/hand", self._move_hand)
        self._serve(SetBoard, "sim/set_board", self._set_board)
        self._serve(InjectFault, "sim/inject_fault", lambda ask: self._world.inject(ask.name, ask.count, ask.duration))
        self._serve(Reload, "sim/reload", self._reload)
        # Steady even under use_sim_time, since this timer is what makes that time pass.
        self._timer = steadily(self, RESTING_PERIOD / 1e9, self._tick)

    def start(self) -> None:
        self._pictures.start()

    def close(self) -> None:
        self._pictures.close()
        if self._port:
            self._port.close()

    def _recall(self, seed: int, workcell: Workcell) -> World | None:
        entry = self._journal.read()
        try:
            return recall(entry, seed, workcell) if entry else None
        except (KeyError, TypeError, ValueError, Refused) as error:
            self.get_logger().warning(
                f"The simulator's saved state makes no sense, so the table is set afresh: {error!r}"
            )
            return None

    def _header(self, frame: str = "") -> Header:
        if self._clock_topic is None:
            return header(self, frame)
        return Header(stamp=Time(nanoseconds=int(self._time * 1e9)).to_msg(), frame_id=frame)

    def _serve(self, kind: Any, name: str, act: Callable[[Any], None]) -> None:
        def answer(request: Any, response: Any) -> Any:
            response.problem = problem_message(self._attempt(partial(act, request)))
            return response

        self.create_service(kind, name, answer)

    def _attempt(self, act: Callable[[], None]) -> Problem | None:
        self._advance()  # so that time which passed before the request is not spent on it
        try:
            act()
        except Refused as refused:
            return refused.problem
        self._report()
        return None

    def _move_hand(self, ask: MoveHand.Request) -> None:
        move = ask.move
        if move.kind == move.SHIFT:
            self._world.shift_piece(rules.Move.of(move), ask.colour)
        else:
            self._world.move_hand(move.kind, move.row, move.column, ask.colour)

    def _set_board(self, ask: SetBoard.Request) -> None:
        game = ask.game or self._world.game
        table = self._world.tables.get(game)
        if table and ask.board.cells and (ask.board.rows, ask.board.columns) != (table.rows, table.columns):
            raise Refused(Problem("bad_board", say("sim-bad-size", game=game, rows=table.rows, columns=table.columns)))
        self._world.set_board(game, tuple(ask.board.cells), ask.robot_colour or self._world.robot_colour)
        if isinstance(self._world, ChessWorld):
            self._world.lay_out(rules.Board.of(ask.board) if ask.board.cells else rules.rules_for(CHESS).start().board)

    def _reload(self, ask: Reload.Request) -> None:
        """In chess, the person puts right what the robot cannot."""
        world, game = self._world, self._game
        if not isinstance(world, ChessWorld):
            world.reload(ask.count)
            return
        if not world.arm_at_rest:
            raise Refused(Problem(msg.Problem.BUSY, say("sim-not-now")))
        asked, board = game.problem, rules.Board.of(game.board)
        problem = Problem(asked.code, Words.of(asked.sentences, asked.text), asked.cells)
        world.by_hand(world.help(problem, board if game.phase == GameState.CLEARING else None))

    def _follow(self, controller: Controller, message: JointTrajectory) -> None:
        path = [
            Waypoint(p.time_from_start.sec + p.time_from_start.nanosec * 1e-9, tuple(p.positions), tuple(p.velocities))
            for p in message.points
        ]
        if refusal := self._attempt(partial(controller.take, list(message.joint_names), path)):
            self.get_logger().warning(f"A trajectory was ignored. {refusal.text}")

    def _on_game(self, game: GameState) -> None:
        robots_turn = game.phase in (GameState.THINKING, GameState.MOVING)
        persons_turn = game.phase == GameState.OPPONENT_TURN
        self._world.play = KnownGame(tuple(game.board.cells), persons_turn, robots_turn, game.refereed)
        if isinstance(self._world, ChessWorld) and game.game == CHESS and not match_flaw(game):
            self._game = game
            if game.robot_colour != self._world.robot_colour:
                self._attempt(partial(self._world.turn_for, game.robot_colour))

    def _tick(self) -> None:
        self._pictures.check()
        self._advance()
        if self._ticked >= self._report_due:
            self._report()
        arm, finger = self._world.arm, self._world.finger
        joints = JointState(header=self._header(), name=arm.names + finger.names, position=self._world.joints)
        joints.velocity = [*arm.velocities.tolist(), *finger.velocities.tolist()]
        if self._port:  # servos tell only their driver, and not where the arm truly is
            self._port.expect_step(self._timer.timer_period_ns / 1e9)
        else:
            self._joint_states.publish(joints)
        if self._clock_topic:
            self._clock_topic.publish(self._clock_topic.msg_type(clock=joints.header.stamp))

    def _advance(self) -> None:
        now = time.monotonic()
        seconds, self._ticked = now - self._ticked, now
        if self._world.moving or self._port:
            seconds = min(seconds, LONGEST_STEP)
        with self._lock:
            self._world.advance(seconds)
        self._time += seconds
        if now - self._pace_from[0] >= PACE_WINDOW:
            self._pace = (self._time - self._pace_from[1]) / (now - self._pace_from[0])
            self._pace_from = now, self._time

    def _report(self) -> None:
        world = self._world
        self._write_journal()
        self._pictures.show(world.scene())
        self._report_due = self._ticked + 0.75 * MOVING_PERIOD / 1e9
        if world.arm.moving or world.finger.moving:
            self._driven_until = self._ticked + LINGER
        # A command on the port wakes nothing, so it waits for the next tick.
        period = MOVING_PERIOD if world.moving or self._clock_topic or self._port else RESTING_PERIOD
        if self._ticked < self._driven_until:
            period = DRIVEN_PERIOD
        if period != self._timer.timer_period_ns:
            keep_step(self._timer, period)
        if world.collisions != self._collisions:
            self._collisions = world.collisions
            self.get_logger().warning(f"Collision: {world.collisions[-1]}")
        facts = {
            "game": world.game,
            "board": world.cells,
            "dispenser_chips": world.dispenser_chips,
            "stray_chips": min(world.pieces.missed, 0xFFFF),
            "hand_busy": world.hand_busy,
            "collisions": world.collisions,
            "active_faults": [fault.value for fault in world.faults.active],
        }
        if facts != self._told or self._ticked >= self._state_due:
            self._told, self._state_due = facts, self._ticked + STATE_PERIOD - 0.01
            board = Board(rows=world.table.rows, columns=world.table.columns, cells=list(world.cells))
            board.kinds = list(world.board.kinds) if isinstance(world, ChessWorld) else []
            fields = {**facts, "board": board, "faults": [fault.value for fault in world.known_faults]}
            self._state.publish(SimState(header=self._header(), real_time_factor=self._pace, **fields))
            self._diagnose()

    def _write_journal(self) -> None:
        entry = remember(self._world)
        changed = {key for key, value in entry.items() if value != self._written.get(key)}
        only_motion = self._world.moving and changed <= {"joints", "falling", "loose", "aim"}
        due = self._ticked >= self._journal_due
        if (changed and not only_motion) or (due and (changed or self._journal.failure)):
            self._journal.write(entry)
            self._written, self._journal_due = entry, self._ticked + JOURNAL_PERIOD

    def _diagnose(self) -> None:
        collisions = self._world.collisions
        values = {"real_time_factor": round(self._pace, 2), "collisions": len(collisions)}
        if collisions:
            self._diagnostics.warn("collision", f"The {collisions[-1]}. Check the rig's poses.", **values)
        elif self._pace < SLOW:
            self._diagnostics.warn("slow", "The simulator is behind real time. Close other programs.", **values)
        else:
            self._diagnostics.ok("running", **values)
