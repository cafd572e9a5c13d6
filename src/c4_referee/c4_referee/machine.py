"""A machine's side of the protocol, as a pure state machine: a state and a byte give a state and an event."""

from dataclasses import dataclass, field, replace

from c4_language import Problem, Words, say
from c4_referee.codec import PADDING, Frame, Signal, kind_of, spell
from c4_referee.state import Delivery, Event, Meaning, Phase, State
from c4_rules import Colour, Move, Rules, RulesError, Turn


@dataclass(frozen=True, slots=True)
class Machine:
    rules: Rules
    colour: Colour
    frame: Frame = field(default_factory=Frame)

    def idle(self, last_game_id: int = 0) -> State:
        return State(last_game_id, self.rules.start(self.colour))

    def receive(self, state: State, byte: int, now: float) -> tuple[State, Event | None]:
        """Takes any byte in any state. Only padding has no event."""
        if byte in PADDING:
            return state, None
        if byte in (Signal.NEW, Signal.RESUME):
            phase, meaning = (Phase.NEW, Meaning.NEW_GAME) if byte == Signal.NEW else (Phase.RESUMING, Meaning.RESUME)
            fresh = replace(self.idle(state.game_id + 1), phase=phase)
            return fresh, _event(fresh, meaning, byte)
        if byte in (Signal.YOU_FIRST, Signal.OPPONENT_FIRST) and state.phase is Phase.RESUMING:
            first = self.colour if byte == Signal.YOU_FIRST else self.colour.other
            listing = replace(state, phase=Phase.LISTING, position=self.rules.start(first), problem=None)
            return listing, _event(state, Meaning.SETUP_FIRST, byte)
        if byte in (Signal.START, Signal.WAIT) and state.phase in (Phase.NEW, Phase.LISTING):
            return self._begin(state, byte, now)
        if kind_of(byte):
            return self._hear_move(state, byte, now)
        if byte in set(Signal):
            return _reject(state, byte, "unexpected_byte", say("referee-unexpected-byte"))
        return _reject(state, byte, "unknown_byte", say("referee-unknown-byte"))

    def report(self, state: State, game_id: int, ply: int, move: Move, now: float) -> State:
        """Takes the robot's move, and leaves its byte pending. A repeated or abandoned move changes nothing."""
        if (game_id, ply, Phase.OUR_TURN) != (state.game_id, state.position.ply, state.phase):
            return state
        if move not in self.rules.moves(state.position):
            words = say("referee-illegal-report", kind=move.kind.name.lower(), column=move.column + 1)
            return replace(state, problem=Problem("illegal_report", words))
        played = self._next_turn(self._play(state, move), now)
        return replace(played, delivery=Delivery.PENDING, last_byte=self.frame.encode(move, near=True))

    def can_resend(self, state: State) -> bool:
        """Only while ours is the last move: later, the host would take the byte for a new one."""
        return (
            state.delivery is not Delivery.NONE
            and state.phase in (Phase.THEIR_TURN, Phase.OVER)
            and state.history[-1].colour is self.colour
        )

    def _begin(self, state: State, byte: int, now: float) -> tuple[State, Event]:
        ours = byte == Signal.START
        outcome = self.rules.outcome(state.position)
        begun = replace(state, problem=None)
        # The host's word on who moves wins, except that it must not change who made a four by popping.
        if not (outcome and outcome.winner):
            begun = replace(begun, position=replace(state.position, to_move=self.colour if ours else self.colour.other))
        return self._next_turn(begun, now), _event(state, Meaning.START if ours else Meaning.WAIT, byte)

    def _hear_move(self, state: State, byte: int, now: float) -> tuple[State, Event]:
        if state.phase is Phase.RESUMING:
            return _void(state, byte, say("referee-no-mover"))
        # An opponent cannot be answering a move that has not left yet.
        if state.phase not in (Phase.LISTING, Phase.THEIR_TURN) or state.delivery is Delivery.PENDING:
            return _reject(state, byte, "out_of_turn", say("referee-out-of-turn"))
        try:
            move = self.frame.decode(byte, self.rules, state.position, near=state.position.to_move is self.colour)
        except RulesError as error:
            if state.phase is Phase.LISTING:
                return _void(state, byte, error.words)
            return _reject(state, byte, error.code, error.words)
        played = self._play(state, move)
        if state.phase is Phase.LISTING:
            return played, _event(state, Meaning.SETUP_MOVE, byte, move)
        if state.delivery is Delivery.UNCERTAIN:  # an answer is the only acknowledgement there is
            played = replace(played, delivery=Delivery.SENT)
        return self._next_turn(played, now), _event(state, Meaning.THEIR_MOVE, byte, move)

    def _play(self, state: State, move: Move) -> State:
        turn = Turn(state.position.board, state.position.to_move, move)
        position = self.rules.play(state.position, move)
        return replace(state, position=position, history=(*state.history, turn), problem=None)

    def _next_turn(self, state: State, now: float) -> State:
        if self.rules.outcome(state.position):
            return replace(state, phase=Phase.OVER)
        phase = Phase.OUR_TURN if state.position.to_move is self.colour else Phase.THEIR_TURN
        return replace(state, phase=phase, turn_began=now)


def _event(
    state: State, meaning: Meaning, byte: int, move: Move | None = None, problem: Problem | None = None
) -> Event:
    return Event(meaning, byte, state.published_id, state.position.ply, move, problem)


def _came(state: State, byte: int) -> Words:
    return say("referee-came", byte=spell(byte), phase=state.phase, move=state.position.ply + 1)


def _reject(state: State, byte: int, code: str, why: Words) -> tuple[State, Event]:
    problem = Problem(code, say("referee-ignored", came=_came(state, byte), why=why))
    event = _event(state, Meaning.REJECTED, byte, problem=problem)
    # The rest of a bad list must not hide the byte that spoiled it.
    return (state if state.phase is Phase.VOID else replace(state, problem=problem)), event


def _void(state: State, byte: int, why: Words) -> tuple[State, Event]:
    problem = Problem("bad_resume", say("referee-bad-resume", came=_came(state, byte), why=why))
    return replace(state, phase=Phase.VOID, problem=problem), _event(state, Meaning.REJECTED, byte, problem=problem)
