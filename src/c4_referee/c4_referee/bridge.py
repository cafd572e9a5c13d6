"""Keeps a machine's game in its journal and writes its bytes, in the order that makes a kill at any moment safe."""

from collections.abc import Callable
from dataclasses import replace

from c4_graph.journal import Journal
from c4_language import Problem, say
from c4_referee.codec import spell
from c4_referee.journal_entry import from_entry, to_entry
from c4_referee.machine import Machine
from c4_referee.state import Delivery, Event, Meaning, Phase, State
from c4_rules import Move


class Bridge:
    def __init__(self, machine: Machine, port: str, journal: Journal, last_game_id: int) -> None:
        self.machine = machine
        self._port = port
        self._journal = journal
        kept = from_entry(machine, port, journal.read())
        self.restarted = kept is not None
        self.state = kept or machine.idle(last_game_id)
        if kept and journal.outdated:  # its byte may belong to a game that the host has since ended
            self.state = replace(machine.idle(last_game_id), problem=Problem("game_lost", say("referee-game-lost")))
        self.link_problem: Problem | None = Problem("port_opening", say("referee-port-opening", port=port))

    @property
    def connected(self) -> bool:
        return self.link_problem is None

    @property
    def unwritten(self) -> bool:
        """The journal lacks the state, so nothing is sent."""
        return bool(self._journal.failure)

    def receive(self, data: bytes, now: float) -> list[Event]:
        state, events = self.state, []
        for byte in data:
            state, event = self.machine.receive(state, byte, now)
            if event:
                events.append(event)
        self._change_to(state)
        return events

    def report(self, game_id: int, ply: int, move: Move, now: float) -> None:
        self._change_to(self.machine.report(self.state, game_id, ply, move, now))

    def resend(self) -> bool:
        """Makes our last byte pending again, if it may be sent. Behind a pulled cable an answer may be waiting."""
        if allowed := self.connected and self.machine.can_resend(self.state):
            self._change_to(replace(self.state, delivery=Delivery.PENDING))
        return allowed

    def deliver(self, write: Callable[[bytes], Delivery], now: float) -> Event | None:
        """Writes a pending byte, and gives its event if it may have left."""
        state = self.state
        if state.delivery is not Delivery.PENDING or not self.connected:
            return None
        # Written down first: whoever finds this after a kill cannot know, and so must not write unasked.
        self._change_to(replace(state, delivery=Delivery.UNCERTAIN, turn_began=now))
        if self.unwritten:
            self.state = state
            return None
        self._change_to(replace(self.state, delivery=write(bytes([state.last_byte]))))
        if self.state.delivery is Delivery.PENDING:
            return None
        return Event(Meaning.OUR_MOVE, state.last_byte, state.game_id, state.position.ply - 1, state.history[-1].move)

    def elapsed(self, now: float) -> float:
        playing = self.state.phase in (Phase.OUR_TURN, Phase.THEIR_TURN)
        return max(0.0, now - self.state.turn_began) if playing else 0.0

    def problem(self, now: float, turn_limit: float) -> Problem | None:
        """What most needs a person's attention."""
        if self.link_problem:
            return self.link_problem
        if self.unwritten:
            return Problem("journal_unwritable", say("referee-journal-unwritable", error=self._journal.failure))
        if self.state.delivery is Delivery.UNCERTAIN:
            return Problem("delivery_uncertain", say("referee-delivery-uncertain", byte=spell(self.state.last_byte)))
        if not self.state.problem and self.state.phase is Phase.OUR_TURN and self.elapsed(now) > turn_limit:
            return Problem("overtime", say("referee-overtime", seconds=f"{turn_limit:g}"))
        return self.state.problem

    def keep(self) -> None:
        self._journal.write(to_entry(self.machine, self._port, self.state))

    def _change_to(self, state: State) -> None:
        if state != self.state:
            self.state = state
            self.keep()
