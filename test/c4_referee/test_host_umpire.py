"""The host's games against byte strings worked out from the specification, with no code of ours at the other end.

The screen is red's picture: red's byte 1 is its column 7, and yellow's byte 1 is its column 1.
"""

import io

import pytest

from c4_graph.errors import UsageError
from c4_language import Problem
from c4_referee.codec import Frame
from c4_referee.host.game import Opening, Reason, Result
from c4_referee.host.players import BuiltInPlayer, KeyboardPlayer, SerialPlayer
from c4_referee.host.screen import Screen
from c4_referee.host.umpire import Umpire
from c4_referee.line import Link
from c4_referee.state import Delivery
from c4_rules import Colour, Kind, Move, rules_for

RED, YELLOW = Colour


class Script:
    """A line whose machine gives its next reply each time that it is told S or a move."""

    name = "script"

    def __init__(self, replies):
        self.replies = replies.split(b"|")
        self.heard = b""
        self.outages = []

    def __call__(self, tell):
        self.tell = tell
        tell(Link(None))
        return self

    def write(self, data):
        if data.isdigit() and self.outages:
            self.tell(Link(self.outages.pop()))
            return Delivery.PENDING
        self.heard += data
        if data[:1] not in b"NRW" and self.replies:
            self.tell(self.replies.pop(0))
        return Delivery.SENT


class Hall:
    def __init__(self, game="connect4", limit=60.0, **frame):
        self.log = io.StringIO()
        self.umpire = Umpire(rules_for(game), Frame(**frame), limit, Screen(self.log), lambda: None)

    def play(self, red, yellow, *opening):
        seats = {RED: self._side("Owls", red), YELLOW: self._side("Bats", yellow)}
        return self.umpire.play(seats, Opening(*opening))

    def _side(self, name, what):
        if isinstance(what, Script):
            return SerialPlayer(name, self.umpire.screen, what)
        return (
            KeyboardPlayer(name, io.StringIO(what), self.umpire.screen)
            if isinstance(what, str)
            else BuiltInPlayer(name, what)
        )


def test_a_new_game_is_relayed_unchanged_to_the_last_byte():
    hall, red, yellow = Hall(), Script(b"1|1|1"), Script(b"2|2|2|2")
    assert hall.play(red, yellow, YELLOW) == Result(YELLOW, Reason.FOUR, "2727272")
    assert (red.heard, yellow.heard) == (b"NW2222", b"NS111")
    assert "  . Y . . . . R\n  1 2 3 4 5 6 7" in hall.log.getvalue()
    assert "R  Owls: last " in hall.log.getvalue()


@pytest.mark.parametrize(
    ("frame", "listed"),
    [({}, b"7163"), ({"from_right": False}, b"1725"), ({"facing": False}, b"7765")],
)
def test_both_get_the_same_list_in_its_movers_frames(frame, listed):
    red, yellow = Script(b""), Script(b"")
    Hall(limit=0.01, **frame).play(red, yellow, RED, "1123")
    assert (red.heard, yellow.heard) == (b"Rs" + listed + b"S", b"Rw" + listed + b"W")


def test_a_resume_may_be_empty_or_against_the_count():
    red, yellow = Script(b""), Script(b"")
    Hall(limit=0.01).play(red, yellow, YELLOW, "")
    assert (red.heard, yellow.heard) == (b"RwW", b"RsS")
    red = Script(b"6")
    assert Hall().play(red, "", RED, "23232", RED).winner is RED
    assert red.heard == b"Rs63636S"


def test_popout_is_relayed_and_drawn_after_42_turns_a_side():
    red, yellow = Script(b"|".join([b"1|a"] * 21)), Script(b"|".join([b"2|b"] * 21))
    assert Hall("popout").play(red, yellow, RED) == Result(None, Reason.DRAW, "72gb" * 21)
    assert (red.heard, yellow.heard) == (b"NS" + b"2b" * 21, b"NW" + b"1a" * 21)


@pytest.mark.parametrize(
    ("game", "moves", "byte", "why"),
    [("connect4", "222222", b"6", "is full"), ("connect4", "12", b"g", "a pop"), ("popout", "12", b"f", "sender's")],
)
def test_an_illegal_move_forfeits_and_is_not_relayed(game, moves, byte, why):
    hall, yellow = Hall(game), Script(b"")
    assert hall.play(Script(byte), yellow, RED, moves) == Result(YELLOW, Reason.ILLEGAL, moves)
    assert yellow.heard.endswith(b"W")
    assert why in hall.log.getvalue().splitlines()[-1]


def test_overtime_forfeits():
    hall = Hall(limit=0.05)
    assert hall.play(Script(b"3"), Script(b"\r\n"), RED) == Result(RED, Reason.OVERTIME, "5")
    assert "Ruling: Bats sent no move in 0.05 s. Owls wins." in hall.log.getvalue()


def test_noise_and_a_byte_sent_twice_are_shown_and_never_become_moves():
    hall, yellow = Hall(), Script(b"2|2|2")
    red = Script(b"\r\n\x1b11|1\n|" + b"\xff" * 500 + b"1|1")
    assert hall.play(red, yellow, RED).moves == "7272727"
    assert yellow.heard == b"NW1111"
    ignored = [line for line in hall.log.getvalue().splitlines() if line.startswith("Ignored")]
    assert ignored[:2] == [
        "Ignored: Owls sent 0x1B, which is not a move.",
        "Ignored: Owls sent '1' (0x31), out of turn.",
    ]
    assert len(ignored) == 11


def test_a_person_types_the_screens_columns_and_may_slip_or_resign():
    hall, machine = Hall(), Script(b"1|1")
    assert hall.play("9\n\n2\n 3\r\nQ\n", machine, RED) == Result(YELLOW, Reason.RESIGNED, "2737")
    assert machine.heard == b"NW23"  # the only machine is the near one, whatever its colour
    assert "'9' is not a legal move" in hall.log.getvalue()


def test_a_game_that_stops_says_how_to_resume_it():
    hall = Hall()
    with pytest.raises(UsageError, match="input ended"):
        hall.play(Script(b"1|3"), "2\n", RED)
    assert "--resume 725 --first red" in hall.log.getvalue()


def test_a_built_in_player_is_any_callable():
    machine = Script(b"1|1|1")
    result = Hall().play(machine, lambda position: rules_for("connect4").moves(position)[1], YELLOW)
    assert (result.winner, machine.heard) == (YELLOW, b"NW2222")
    assert Hall().play("", lambda _: Move(Kind.DROP, 0, 0), YELLOW).reason is Reason.ILLEGAL


def test_a_move_is_relayed_once_when_the_cable_is_back():
    yellow = Script(b"2|2|2")
    yellow.outages = [None, Problem("port_lost", "down")]
    assert Hall().play(Script(b"1|1|1|1"), yellow, RED).winner is RED
    assert yellow.heard == b"NW1111"


def test_a_line_that_is_gone_stops_a_game_but_not_its_result():
    def gone():
        script = Script(b"")
        script.outages = [Problem("port_closed", "closed")] * 9
        return script

    assert Hall().play(Script(b"6"), gone(), RED, "232323").winner is RED
    with pytest.raises(UsageError, match="gave up waiting for Bats"):
        Hall().play(Script(b"1"), gone(), RED)
