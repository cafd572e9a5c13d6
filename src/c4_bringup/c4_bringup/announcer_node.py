"""Prints the `ready` and `result` lines, starts rematches, and exits after the games that were asked for."""

import math
import os
import sys
import time
from dataclasses import dataclass
from typing import Annotated, TextIO

from rcl_interfaces.msg import Log
from rclpy.clock import Clock, ClockType
from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import String

from c4_graph.diagnostics import Diagnostics
from c4_graph.node import C4Node
from c4_graph.parameters import declare_journal, declare_settings
from c4_graph.qos import LATCHED
from c4_graph.run import run
from c4_graph.settings import about
from c4_interfaces.msg import GameState, SimState
from c4_interfaces.msg import Problem as Code
from c4_interfaces.srv import NewGame
from c4_language import Problem, Words, say, terminal_language

PAUSE = 1.0  # s for which a finished game stays on show
MOMENT = 1.0  # s
PATIENCE = 15.0  # s after which a slow start is explained, and a missing camera is left to the page to name
WARMING_UP = (Code.STARTING, Code.CAMERA_MISSING, Code.VISION_SILENT)
ASK_AGAIN = 5.0  # s, should the request for a rematch be lost
RECENT_LOG = QoSProfile(depth=10, durability=DurabilityPolicy.TRANSIENT_LOCAL)


@dataclass(frozen=True)
class Settings:
    games: Annotated[int, about("How many games to play before exiting. With 0, the robot keeps playing", 0, 10**9)] = 0
    rematch: Annotated[bool, about("Whether to start a new game when one ends")] = False
    leads: Annotated[bool, about("Whether the game node runs on this machine. Each machine has an announcer")] = True
    simulated: Annotated[bool, about("Whether to wait for the simulator before saying `ready`")] = False
    page_camera: Annotated[bool, about("Whether the browser is the camera, which somebody must first open")] = False
    camera_here: Annotated[bool, about("Whether the camera node runs here, and so warns in this terminal")] = False


class AnnouncerNode(C4Node):
    def __init__(self) -> None:
        super().__init__("announcer")
        self._settings = declare_settings(self, Settings)
        self._simulator_due = self._settings.simulated
        self._journal = declare_journal(self)
        self._told = self._journal.read() or {"ready": False, "results": 0, "game_id": 0}
        self._address = ""
        self._trouble = Words()
        self._camera_missing = self._camera_has_warned = False
        self._tell_at = math.inf
        self._act_at = 0.0
        self._patient_until = time.monotonic() + PATIENCE  # a person waits in real time, even under use_sim_time
        Diagnostics(self)
        self._new_game = self.create_client(NewGame, "game/new")
        self.create_subscription(String, "ui/address", self._page_is_up, LATCHED)
        self.create_subscription(GameState, "game/state", self._follow, LATCHED)
        if self._settings.camera_here:
            self.create_subscription(Log, "/rosout", self._hear_log, RECENT_LOG)
        if self._simulator_due:
            self._simulator = self.create_subscription(SimState, "sim/state", self._simulator_is_up, LATCHED)
        if self.get_parameter("use_sim_time").value:
            self._clock_due = self.create_timer(
                PATIENCE, self._miss_clock, clock=Clock(clock_type=ClockType.STEADY_TIME)
            )

    def _miss_clock(self) -> None:
        self._clock_due.cancel()
        if not self.get_clock().now().nanoseconds:
            _tell(say("announcer-no-clock"))

    def _simulator_is_up(self, _: SimState) -> None:
        self._simulator_due = False
        self.destroy_subscription(self._simulator)

    def _hear_log(self, line: Log) -> None:
        self._camera_has_warned |= f"/{line.name.replace('.', '/')}" == f"{self.get_namespace().rstrip('/')}/camera"

    def _page_is_up(self, message: String) -> None:
        self._address = message.data

    def _announce(self, line: str, **told: object) -> None:
        self._told.update(told)
        self._journal.write(self._told)
        _print(line, sys.stdout)  # programs read these lines, so they are in no language

    def _follow(self, state: GameState) -> None:
        now = time.monotonic()
        overdue = now > self._patient_until
        if not self._told["ready"] and state.ready and self._address and not self._simulator_due:
            warming_up = state.problem.code in WARMING_UP or state.notice.code in WARMING_UP
            if overdue or not warming_up or self._waits_for_page(state):
                self._announce(f"ready {self._address}", ready=True)
        if self._told["ready"] or overdue:
            self._relay(state, now)
        if self._told["ready"]:
            self._count(state, now)

    def _waits_for_page(self, state: GameState) -> bool:
        return self._settings.page_camera and Code.CAMERA_MISSING in (state.problem.code, state.notice.code)

    def _relay(self, state: GameState, now: float) -> None:
        """Repeats in the terminal what the page says, unless it passes in a moment."""
        problem = Problem.of(state.problem) or Problem.of(state.notice)
        words = problem.words if problem else Words()
        if self._waits_for_page(state):
            words = say("announcer-open-page")
        camera_missing = problem is not None and problem.code == Code.CAMERA_MISSING
        if self._camera_missing and not camera_missing:
            self._camera_has_warned = False
        self._camera_missing = camera_missing
        if words != self._trouble:
            self._trouble, self._tell_at = words, now + MOMENT
        if words and now >= self._tell_at:
            self._tell_at = math.inf
            if not (camera_missing and self._camera_has_warned):  # its own warning names the cause
                _tell(words)

    def _count(self, state: GameState, now: float) -> None:
        over = state.phase == GameState.OVER
        if over and state.game_id != self._told["game_id"] and not self._enough():
            results = self._told["results"] + 1
            self._announce(f"result {state.result} {state.moves}", game_id=state.game_id, results=results)
            self._act_at = now + PAUSE
        if now < self._act_at:
            return
        if self._enough():
            raise SystemExit(0)
        if over and self._settings.rematch and self._settings.leads:
            self._act_at = now + ASK_AGAIN
            self._new_game.call_async(NewGame.Request())

    def _enough(self) -> bool:
        return bool(0 < self._settings.games <= self._told["results"])


def _tell(words: Words) -> None:
    _print(words.text(terminal_language()), sys.stderr)


def _print(line: str, stream: TextIO) -> None:
    try:
        print(line, file=stream, flush=True)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough, which ends the graph. Python must not fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise SystemExit(0) from None


def main() -> None:
    run(AnnouncerNode, shared_memory=False)


if __name__ == "__main__":
    main()
