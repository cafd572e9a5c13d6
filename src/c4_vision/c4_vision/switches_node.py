"""The switches node: reed switches stand in for the camera on `board`, or check what vision says."""

import math
import threading
import time
from contextlib import closing
from dataclasses import dataclass
from typing import Annotated

from c4_graph import clock
from c4_graph.checks import ignore
from c4_graph.diagnostics import Diagnostics
from c4_graph.messages import header, sentence_messages
from c4_graph.node import C4Node
from c4_graph.parameters import declare_settings
from c4_graph.qos import LATCHED, NEWEST
from c4_graph.run import run
from c4_graph.settings import about
from c4_interfaces.msg import Board, BoardView, GameState
from c4_language import Words, say
from c4_rules import GAMES
from c4_vision.errors import words_for
from c4_vision.switches.cells import CELLS, DEBOUNCE_S, GAME, PATIENCE_S, SIDE, Debouncer, Owners, Turn, disagreement
from c4_vision.switches.link import PINS, SwitchLink

READ_PERIOD, PUBLISH_PERIOD, RETRY = 0.02, 0.1, 1.0  # s
PIECES = (Board.RED, Board.YELLOW)
NO_TROUBLE, CHANGING = Words(), say("vision-switches-changing")


@dataclass(frozen=True)
class Settings:
    port: Annotated[str, about("The Arduino's serial port")] = ""
    pins: Annotated[tuple[int, ...], about("The pins of cells 1 to 9, in reading order")] = tuple(PINS)
    debounce: Annotated[float, about("Seconds that the switches must hold still", 0, 5)] = DEBOUNCE_S
    cross_check: Annotated[
        bool, about("Whether the switches check the camera's reading on vision/board, instead of replacing the camera")
    ] = False


class SwitchesNode(C4Node):
    """A thread keeps the link, because opening it restarts the Arduino and takes seconds."""

    def __init__(self) -> None:
        super().__init__("switches")
        self._settings = declare_settings(self, Settings)
        self._link = SwitchLink(self._settings.port, self._settings.pins)

        self._felt: tuple[tuple[bool, ...], bool, Words] = ((), False, NO_TROUBLE)  # taken, steady, trouble
        self._game, self._owners = GAME, Owners()
        self._turn: Turn | None = None
        self._agreed = BoardView()
        self._differing_since = math.inf
        self._stop = threading.Event()
        self._diagnostics = Diagnostics(self)
        self._views = self.create_publisher(BoardView, "board", NEWEST)
        if self._settings.cross_check:  # With no timer: `board` must fall silent when vision does.
            self.create_subscription(BoardView, "vision/board", self._check, NEWEST)
        else:
            self.create_subscription(GameState, "game/state", self._on_game, LATCHED)
            clock.every(self, PUBLISH_PERIOD, self._stand_in)

    def start(self) -> None:
        threading.Thread(target=self._read, daemon=True).start()

    def close(self) -> None:
        self._stop.set()

    def _read(self) -> None:
        while not self._stop.is_set():
            debouncer = Debouncer(self._settings.debounce)
            try:
                with closing(self._link) as link:
                    link.open()
                    while not self._stop.wait(READ_PERIOD):
                        if closed := link.read():
                            debouncer.sense(closed, time.monotonic())
                        self._felt = (debouncer.taken or self._felt[0], debouncer.steady, NO_TROUBLE)
            except Exception as error:  # If the thread ended, its last board would stand for ever.
                self._felt = (self._felt[0], False, words_for(error, "vision-switches-failed"))
            self._link = SwitchLink(self._settings.port, self._settings.pins)
            self._stop.wait(RETRY)

    def _on_game(self, state: GameState) -> None:
        if state.game not in GAMES:
            ignore(self, "game/state", f"c4 has no game {state.game[:40]!r}")
            return
        sound = state.robot_colour in PIECES and (not state.board.cells or _fits(state.board))
        if state.game == GAME and not sound:
            ignore(self, "game/state", f"its board or its robot's colour is not one of {GAME}")
            return
        self._game = state.game
        placing = state.phase in (GameState.MOVING, GameState.CONFIRMING)
        self._turn = Turn(tuple(state.board.cells), state.robot_colour, placing) if state.game == GAME else None

    def _stand_in(self) -> None:
        taken, steady, trouble = self._felt
        view = BoardView(header=header(self), game=self._game, status=BoardView.STEADY)
        if self._game != GAME:
            trouble = say("vision-switches-other-game")
        elif taken:
            view.board = Board(rows=SIDE, columns=SIDE, cells=self._owners.cells(taken, self._turn))
            view.confidence = [1.0] * len(taken)
        if trouble:
            _set_status(view, BoardView.UNREADABLE, trouble)
        elif not steady:
            _set_status(view, BoardView.SETTLING, CHANGING)
        self._publish(view, trouble)

    def _check(self, view: BoardView) -> None:
        taken, steady, trouble = self._felt
        if view.game != GAME:
            self._publish(view, NO_TROUBLE)
            return
        if view.status == BoardView.STEADY and not _fits(view.board):
            ignore(self, "vision/board", f"its board is not one of {GAME}")
            return
        differing = NO_TROUBLE
        if view.status == BoardView.STEADY:
            differing = disagreement(view.board.cells, taken) if steady else NO_TROUBLE
            if steady and not differing:
                self._agreed = view
            else:
                _set_status(view, BoardView.SETTLING, CHANGING)
        now = clock.now(self)
        self._differing_since = min(self._differing_since, now) if differing else math.inf
        if now - self._differing_since >= PATIENCE_S:
            trouble = differing
        if trouble and view.status == BoardView.SETTLING:
            _set_status(view, BoardView.UNREADABLE, trouble)
        view.board, view.confidence = self._agreed.board, self._agreed.confidence
        self._publish(view, trouble)

    def _publish(self, view: BoardView, trouble: Words) -> None:
        self._views.publish(view)
        if trouble:
            self._diagnostics.error("switches_unreadable", str(trouble))
        else:
            self._diagnostics.ok()


def _set_status(view: BoardView, status: str, reason: Words) -> None:
    view.status, view.reason, view.sentences = status, str(reason), sentence_messages(reason)


def _fits(board: Board) -> bool:
    return (board.rows, board.columns, len(board.cells)) == (SIDE, SIDE, CELLS) and max(board.cells) <= max(PIECES)


def main() -> None:
    run(SwitchesNode, shared_memory=False)


if __name__ == "__main__":
    main()
