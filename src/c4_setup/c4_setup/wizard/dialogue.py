"""What passes between the set-up, on the thread that drives the arm, and its page, on the server's."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from queue import Empty, SimpleQueue
from typing import Any

from c4_arm.drivers import script
from c4_arm.moves.journal import ArmJournal
from c4_setup.procedure.steps import Interrupted
from c4_ui.controls import BadRequest
from c4_ui.services import Refusal

NEXT, BACK, NOW = "next", "back", "now"  # the big button, Back, and the space bar
IDLE = 0.1  # s between looks at the arm while a question is open
SILENCE = 4.0  # s without a word from the page, after which a moving arm halts
STRIDES = {"long": (0.02, 0.15), "short": (0.004, 0.03), "fine": (0.001, 0.008)}  # a jog, in m and in rad
UNWATCHED = "The arm halted, because this page was closed or lost its link. Keep it in view while the arm moves."


@dataclass(frozen=True)
class Screen:
    stage: str
    heading: str
    text: str
    drawing: str  # a scene of drawings.js
    button: str = ""
    back: bool = True
    moves: bool = False  # the big button sets the arm moving
    space: bool = False  # the space bar answers
    busy: bool = False  # nothing can be pressed but STOP
    last: bool = False  # it stays up when the command has ended
    target: int = 0  # the column or cell in the drawing, from 0
    camera: bool = False
    view: bool = False  # of the simulator, in a rehearsal
    warning: str = ""
    problem: str = ""
    command: str = ""
    notes: tuple[str, ...] = ()
    choices: tuple[tuple[str, str, str], ...] = ()  # the answer, its words, and the name of its live picture
    others: tuple[tuple[str, str], ...] = ()  # lesser buttons: the answer, and its words
    joints: tuple[str, ...] = ()  # these, and the tool, can be jogged

    @property
    def answers(self) -> set[str]:
        if self.busy:
            return set()
        axes = [*"xyz", *range(len(self.joints))] if self.joints else []
        return {
            *(name for name, offered in ((NEXT, self.button), (BACK, self.back), (NOW, self.space)) if offered),
            *(each[0] for each in (*self.choices, *self.others)),
            *(f"jog {axis} {sign} {stride}" for axis in axes for sign in "+-" for stride in STRIDES),
        }


class Stopped(Exception):
    """STOP was pressed while a question was open."""


class Dialogue:
    """`publish` is given the name and value of a part of the page's state, from either thread."""

    def __init__(self, publish: Callable[[str, Any], object], journal: ArmJournal) -> None:
        self._publish, self._journal = publish, journal
        self._lock = threading.RLock()
        self._screen = Screen("", "", "", "", busy=True)
        self._number = time.time_ns() // 1_000_000  # so that a page left from an earlier run answers nothing
        self._answers: SimpleQueue[str] = SimpleQueue()
        self._stop = threading.Event()
        self._moving = False
        self._heard_at = 0.0
        if journal.entry.stopped:
            self._stop.set()

    async def press(self, control: str, fields: object) -> dict[str, Any]:
        if control == "stop":
            self._stop.set()  # first, since the disk may be slow
            self._journal.note(stopped=True)
        elif control == "answer" and isinstance(fields, dict) and isinstance(fields.get("choice"), str):
            with self._lock:
                if fields.get("step") != self._number or fields["choice"] not in self._screen.answers:
                    raise Refusal("stale", "The set-up has moved on. Read the step again.")
                self._answers.put(fields["choice"])
                self.amend(busy=True)
        elif control != "here":
            raise BadRequest("The set-up takes stop, here, and an answer with its step and choice.")
        self._heard_at = time.monotonic()
        return {}

    def watched(self, watched: bool) -> None:
        """The first page has opened, or the last has closed."""
        if not watched:
            self._heard_at = -math.inf

    @property
    def stopped(self) -> bool:
        return self._stop.is_set()

    def clear_stop(self) -> None:
        self._stop.clear()
        self._journal.note(stopped=False)

    def show(self, screen: Screen) -> None:
        with self._lock:
            self._screen, self._answers = screen, SimpleQueue()
            self._number += 1
            self.amend()

    def amend(self, **changes: Any) -> None:
        """Changes the screen, which keeps its number."""
        with self._lock:
            self._screen = replace(self._screen, **changes)
            self._publish("step", {**asdict(self._screen), "number": self._number})

    def answer(self, patience: float = 0.0) -> str | None:
        with suppress(Empty):
            return self._answers.get(timeout=patience)
        return None

    def ask(self, screen: Screen, idle: Callable[[], object], countdown: int = 0) -> str:
        """The answer. A countdown that runs out gives NOW."""
        self.show(screen)
        was_stopped, end = self.stopped, time.monotonic() + countdown
        try:
            while True:
                left = end - time.monotonic()
                self._publish("countdown", max(int(left + 1), 0) if countdown else 0)
                answer = self.answer(IDLE)
                if self.stopped and not was_stopped:
                    raise Stopped
                if answer or (countdown and left <= 0):
                    return answer or NOW
                idle()
        finally:
            self._publish("countdown", 0)

    @contextmanager
    def moving(self) -> Iterator[None]:
        """Meanwhile, a page that can press STOP must be open."""
        self._moving = True
        try:
            yield
        finally:
            self._moving = False

    def pause(self, seconds: float) -> None:
        """Every wait of the arm's goes through here, and the arm halts when it raises."""
        script.sleep(seconds)
        if self.stopped:
            raise Interrupted("STOP was pressed, so that step was not finished.")
        if self._moving and time.monotonic() - self._heard_at > SILENCE:
            raise Interrupted(UNWATCHED)
