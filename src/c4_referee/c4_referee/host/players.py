"""Who can play at the host: a machine on a line, a person at the keyboard, or a built-in player."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import TextIO

from c4_graph.errors import UsageError
from c4_language import Problem
from c4_referee.codec import PADDING, kind_of, spell
from c4_referee.host.game import Forfeit, GameCodec, Reason
from c4_referee.host.screen import Screen
from c4_referee.line import Line, Link
from c4_referee.state import Delivery
from c4_rules import Move, Position, RulesError

Chooser = Callable[[Position], Move]  # it forfeits by raising RulesError

LINE_WAIT = 600.0  # s for a person to find a cable or start a robot
SHOWN = 8  # stray bytes spelled out in a turn; a wrong baud rate brings hundreds
FORFEITS = {"player_timeout": Reason.OVERTIME, "player_illegal_move": Reason.ILLEGAL}


class Player(ABC):
    on_serial = False  # it speaks the protocol, and so plays against the clock

    def __init__(self, name: str) -> None:
        self.name = name

    def prepare(self) -> None:
        """Waits until it can play."""
        return

    def tell(self, data: bytes, *, last: bool = False) -> None:
        """Passes on the protocol's bytes. No result waits for the `last` of a game."""
        return

    @abstractmethod
    def choose(self, codec: GameCodec, position: Position, wait: float) -> Move | None:
        """Its move, or None if there is none yet. Raises Forfeit."""


class BuiltInPlayer(Player):
    def __init__(self, name: str, chooser: Chooser) -> None:
        super().__init__(name)
        self._chooser = chooser

    def choose(self, codec: GameCodec, position: Position, wait: float) -> Move:
        try:
            move = self._chooser(position)
        except RulesError as error:
            raise Forfeit(FORFEITS.get(error.code, Reason.BROKEN), f"failed ({error})") from None
        if move not in codec.rules.moves(position):
            raise Forfeit(Reason.ILLEGAL, "chose a move that is not legal")
        return move


class KeyboardPlayer(Player):
    """A person, who types the columns as the screen shows them, and is asked again after a slip."""

    def __init__(self, name: str, keys: TextIO, screen: Screen) -> None:
        super().__init__(name)
        self._keys = keys
        self._screen = screen

    def choose(self, codec: GameCodec, position: Position, wait: float) -> Move | None:
        legal = " ".join(map(codec.rules.format_move, codec.rules.moves(position)))
        self._screen.say(f"{self.name}, your move ({legal}, or q to resign): ", end="")
        line = self._keys.readline()
        if not line:
            raise UsageError(f"the input ended while {self.name} was to move")
        text = line.strip().lower()
        if text == "q":
            raise Forfeit(Reason.RESIGNED, "resigned")
        try:
            return codec.rules.parse_move(position, text)
        except RulesError as error:
            self._screen.say(error.text)
            return None


class SerialPlayer(Player):
    """A machine. Noise and bytes out of turn are shown and dropped; an illegal move on its turn forfeits."""

    on_serial = True

    def __init__(self, name: str, screen: Screen, connect: Callable[[Callable[[bytes | Link], None]], Line]) -> None:
        super().__init__(name)
        self._screen = screen
        self._news: SimpleQueue[bytes | Link] = SimpleQueue()
        self._unread = bytearray()
        self._strays = 0
        self._down: Problem | None = Problem("port_opening", "The port is opening.")
        self.line = connect(self._news.put)

    def prepare(self) -> None:
        self._listen(0.0)
        self._retry(lambda: self._down is None)

    def tell(self, data: bytes, *, last: bool = False) -> None:
        if not last:
            self._retry(lambda: self._write(data))
        elif not self._write(data):
            self._screen.say(f"{self.name} was not told the last move, because its line is down.")

    def choose(self, codec: GameCodec, position: Position, wait: float) -> Move | None:
        self._listen(0.0 if self._unread else wait)
        while self._unread:
            byte = self._unread.pop(0)
            if not kind_of(byte):
                self._ignore(byte, "which is not a move")
                continue
            try:
                return codec.decode(byte, position)
            except RulesError as error:
                raise Forfeit(Reason.ILLEGAL, f"sent {spell(byte)}, but {error.text}") from None
        return None

    def _write(self, data: bytes) -> bool:
        # Nothing that came before these bytes can be an answer to them.
        self._listen(0.0)
        for byte in self._unread:
            self._ignore(byte, "out of turn")
        self._unread.clear()
        self._strays = 0
        delivery = self.line.write(data)
        if delivery is Delivery.UNCERTAIN:
            self._screen.say(f"{self.name} may not have received {data.decode()!r}; it is not sent twice.")
        return delivery is not Delivery.PENDING

    def _retry(self, done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + LINE_WAIT
        while not done():
            if self._down and (self._down.code == "port_closed" or time.monotonic() > deadline):
                raise UsageError(f"gave up waiting for {self.name}. {self._down.text}")
            self._listen(0.1)

    def _listen(self, wait: float) -> None:
        try:
            batch = [self._news.get(timeout=wait)]
        except Empty:
            return
        for news in batch + [self._news.get() for _ in range(self._news.qsize())]:
            if isinstance(news, Link):
                self._down = news.problem
                self._screen.say(news.problem.text if news.problem else f"{self.line.name} is connected.")
            else:
                self._unread += news.translate(None, PADDING)

    def _ignore(self, byte: int, why: str) -> None:
        self._strays += 1
        if self._strays <= SHOWN:
            self._screen.say(f"Ignored: {self.name} sent {spell(byte)}, {why}.")
        elif self._strays == SHOWN + 1:
            self._screen.say(
                f"Ignored: more from {self.name}. Check that it uses 9600 baud, 8 data bits, no parity and 2 stop bits."
            )
