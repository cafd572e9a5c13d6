"""The person at the table, who plays the robot, helps it when it asks, and keeps the score by the simulator's truth."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from benchmarks.rig.robot import Robot, any_move
from benchmarks.rig.score import Score, Turn
from c4_game import events
from c4_game.machine import problems
from c4_game.plan import Plan
from c4_interfaces.msg import Problem as Code
from c4_sim.world.world import World

THINKING = 2.0  # s
WARY = 0.15  # m; nobody reaches for a cell that a moving gripper is this near to
PATIENCE = 90.0  # s without a move, after which the game is given up


class Opponent:
    def __init__(
        self, robot: Robot, world: World, games: int, score: Score, knocks: Sequence[Callable[[], object]]
    ) -> None:
        """One of the `knocks` comes with each of the person's chips but the first, in every game."""
        self._knocks, self._chips = knocks, 0
        self._robot, self._world, self._games_left, self._score = robot, world, games, score
        self._luck = Random(f"person {score.seed}")
        self._playing = self._helped = self._moved = False
        self._at = (0, 0)  # game_id and ply
        self._since = self._began = self._chip_in = 0.0
        self._cells = world.cells
        self._over_at: float | None = None  # while the robot clears the board
        self._plan: Plan | None = None
        self._wanted: tuple[int, ...] = ()  # the board once the robot's move is made as it meant it
        robot.arm.ask_reset()

    @property
    def commentary(self) -> str:
        state = self._robot.state
        move = f" at {state.rules.format_move(state.plan.move)}, try {state.plan.attempt + 1}" if state.plan else ""
        return f"ply {state.position.ply}: {self._robot.arm_said.phase or state.stage or 'waiting'}{move}"

    def tick(self, now: float) -> None:
        state, world = self._robot.state, self._world
        if self._over_at is not None:
            self._await_clearing(now, self._over_at)
            return
        if not self._playing:
            if self._games_left:
                self._next_game(now)
            return
        if world.cells != self._cells and not self._plan:
            self._cells, self._chip_in = world.cells, now
            if 0 < self._chips <= len(self._knocks):
                self._knocks[self._chips - 1]()
            self._chips += 1
        if (state.game_id, state.position.ply) != self._at:
            self._score_turn(now - self._chip_in)
            self._at, self._since, self._moved = (state.game_id, state.position.ply), now, False
            self._cells = world.cells
        if not state.begun:
            self._began = now
        if state.plan:
            self._plan, self._wanted = state.plan, state.rules.play(state.position, state.plan.move).board.cells
        problem = problems.problem(state)
        if state.outcome and state.settings.loose and world.cells == state.position.board.cells:
            self._over_at = now
        elif state.outcome:
            self._end("" if world.cells == state.position.board.cells else "The game's board is not the real one.")
        elif now - self._since > PATIENCE:
            self._score_turn(None)
            self._end(f"The game stuck at {self.commentary}. {problem.text if problem else ''}")
        elif problem and problem.code == Code.DISPENSER_EMPTY:
            self._help(problem.text)
            self._refill()
        elif not (self._moved or world.hand_busy or not state.arm.clear):
            if problem and problem.code == Code.NEED_HELP and state.plan and not state.arm.busy:
                self._help(problem.text)
                move, colour = state.plan.move, state.settings.robot
            elif state.playing and not state.robots_turn and now - max(self._since, self._began) >= THINKING:
                move, colour = any_move(state.rules, state.position, self._luck), state.settings.robot.other
            else:
                return
            near = math.dist(
                world.room.tip, world.table.cell_pose(move.row * world.table.columns + move.column).position
            )
            if state.settings.loose and near < WARY and not world.arm_at_rest:
                return
            self._moved = True
            if world.cells == state.position.board.cells:
                world.move_hand(move.kind, move.row, move.column, colour)

    def _await_clearing(self, now: float, since: float) -> None:
        state = self._robot.state
        if state.playing or now - since > 2 * PATIENCE or (state.prepared and state.outcome):
            self._over_at = None
            cleared = state.playing and not any(self._world.cells)
            self._end("" if cleared else f"The board was not cleared in {now - since:.0f} s. {state.remark or ''}")

    def _score_turn(self, seconds: float | None) -> None:
        if plan := self._plan:
            self._score.turns.append(Turn(plan.attempt == 0 and self._world.cells == self._wanted, seconds))
        self._plan = None

    def _help(self, why: str) -> None:
        self._helped = True
        self._score.troubles.append(why)

    def _refill(self) -> None:
        self._world.reload(0)
        self._robot.arm.reload(0)

    def _end(self, trouble: str) -> None:
        if trouble:
            self._help(trouble)
        self._score.games_alone += not self._helped
        self._playing, self._games_left = False, self._games_left - 1
        if not self._games_left:
            self._robot.arm.close()
        elif trouble:
            self._robot.arm.ask_reset()

    def _next_game(self, now: float) -> None:
        """The board is emptied and the dispenser filled, as before any game. The robot starts every other one."""
        robot, settings = self._robot, self._robot.state.settings
        if not settings.loose or self._helped:
            self._world.set_board(settings.game, (), settings.robot)
            self._refill()
        robot.tell(events.NewGame(replace(settings, robot_first=bool(self._score.turns) and not settings.robot_first)))
        self._playing, self._helped, self._moved, self._chips = True, False, False, 0
        self._at, self._since, self._chip_in, self._cells = (robot.state.game_id, 0), now, now, self._world.cells
