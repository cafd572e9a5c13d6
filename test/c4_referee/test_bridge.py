"""A pulled cable, or a kill at any moment, keeps the game and never writes a byte twice."""

from contextlib import suppress

import pytest

from c4_graph.journal import Journal
from c4_language import Problem
from c4_referee.bridge import Bridge
from c4_referee.machine import Machine
from c4_referee.state import Delivery, Phase
from c4_rules import Colour, Kind, Move, rules_for
from support.full_disk import full_disk

MOVE = Move(Kind.DROP, 5, 1)  # the picture's column 2, so our byte 6
DOWN = Problem("port_lost", "down")


class Killed(Exception):
    pass


class Rig(Journal):
    """A journal and a wire that kill the process after a given number of steps."""

    def __init__(self, folder):
        super().__init__(folder / "referee.json", warn=lambda _: None)
        self.wire = b""
        self.steps = None

    def step(self):
        if self.steps is not None:
            self.steps -= 1
            if self.steps < 0:
                self.steps = None
                raise Killed

    def write(self, entry):
        self.step()
        super().write(entry)

    def send(self, data):
        self.step()
        self.wire += data
        return Delivery.SENT

    def boot(self, game="connect4"):
        bridge = Bridge(Machine(rules_for(game), Colour.RED), "port", self, 0)
        bridge.link_problem = None
        return bridge

    def move(self, bridge):
        bridge.report(1, 1, MOVE, 2.0)
        bridge.deliver(self.send, 2.0)


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path)
    rig.boot().receive(b"NW3", 1.0)
    return rig


@pytest.mark.parametrize(
    ("steps", "wire", "delivery"),
    [(0, b"6", "sent"), (1, b"6", "sent"), (2, b"", "uncertain"), (3, b"6", "uncertain"), (4, b"6", "sent")],
)
def test_a_kill_at_each_step_of_sending(rig, steps, wire, delivery):
    rig.steps = steps
    with suppress(Killed):
        rig.move(rig.boot())
    rig.steps = None
    bridge = rig.boot()
    rig.move(bridge)  # the game repeats its report
    assert (rig.wire, bridge.state.delivery) == (wire, delivery)
    assert bridge.state.position.board.text().endswith("/.RY....")


def test_the_clock_runs_on_through_a_restart(rig):
    bridge = rig.boot()
    assert (bridge.elapsed(8.0), bridge.problem(21.0, 20.0)) == (7.0, None)
    assert bridge.problem(21.5, 20.0).code == "overtime"


def test_a_move_waits_for_the_cable(rig):
    bridge = rig.boot()
    bridge.link_problem = DOWN
    rig.move(bridge)
    assert (rig.wire, bridge.state.delivery, bridge.problem(2.0, 20.0)) == (b"", Delivery.PENDING, DOWN)
    assert not bridge.resend()
    assert bridge.receive(b"4", 3.0)[0].problem.code == "out_of_turn"
    bridge.link_problem = None
    assert bridge.deliver(lambda _: Delivery.PENDING, 3.0) is None  # it fell out again
    assert (bridge.deliver(rig.send, 3.0).ply, bridge.deliver(rig.send, 3.0), rig.wire) == (1, None, b"6")


@pytest.mark.parametrize("byte", [b"N", b"R"])
def test_n_or_r_cancels_a_waiting_move(rig, byte):
    bridge = rig.boot()
    bridge.report(1, 1, MOVE, 2.0)
    bridge.receive(byte, 3.0)
    assert (bridge.deliver(rig.send, 3.0), bridge.resend(), rig.wire) == (None, False, b"")


def test_an_uncertain_byte_is_shown_and_resent_only_when_asked(rig):
    bridge = rig.boot()
    assert not bridge.resend()
    bridge.report(1, 1, MOVE, 2.0)
    bridge.deliver(lambda _: Delivery.UNCERTAIN, 2.0)
    assert bridge.deliver(rig.send, 3.0) is None
    problem = bridge.problem(3.0, 20.0)
    assert (problem.code, "'6' (0x36)" in problem.text) == ("delivery_uncertain", True)
    assert bridge.resend()
    bridge.deliver(rig.send, 4.0)
    assert (rig.wire, bridge.problem(4.0, 20.0), bridge.state.position.ply) == (b"6", None, 2)


def test_the_opponents_answer_settles_the_doubt(rig):
    bridge = rig.boot()
    bridge.report(1, 1, MOVE, 2.0)
    bridge.deliver(lambda _: Delivery.UNCERTAIN, 2.0)
    bridge.receive(b"4", 3.0)
    assert (bridge.state.delivery, bridge.problem(3.0, 20.0), bridge.resend()) == (Delivery.SENT, None, False)


def test_another_games_or_a_damaged_journal_is_not_taken_up(rig):
    assert rig.boot().state.phase is Phase.OUR_TURN
    assert rig.boot("popout").state.phase is Phase.IDLE
    rig.write({**rig.read(), "moves": "9"})
    assert rig.boot().state.phase is Phase.IDLE


def test_a_byte_that_cannot_be_written_down_waits_for_room_on_the_disk(rig):
    bridge = rig.boot()
    with full_disk():
        rig.move(bridge)
    assert (rig.wire, bridge.problem(2.0, 60).code) == (b"", "journal_unwritable")
    rig.move(bridge)
    rig.move(rig.boot())
    assert (rig.wire, bridge.problem(2.0, 60)) == (b"6", None)


def test_a_game_that_the_journal_fell_behind_is_not_taken_up(rig, tmp_path):
    bridge = rig.boot()
    bridge.report(1, 1, MOVE, 2.0)
    with full_disk():
        bridge.receive(b"N", 3.0)
    bridge = Rig(tmp_path).boot()
    rig.move(bridge)
    assert (rig.wire, bridge.state.phase) == (b"", Phase.IDLE)
    assert "send N or R" in bridge.problem(4.0, 60).text


def test_a_problem_keeps_its_languages_through_a_restart(rig):
    rig.boot().receive(b"3", 2.0)
    spanish = "'3' (0x33) llegó en nuestro turno, como jugada 2, y se ha ignorado: es una jugada fuera de turno."
    assert rig.boot().state.problem.words.text("es") == spanish


def test_a_journal_of_the_release_opens_with_its_problem(tmp_path):
    (tmp_path / "referee.json").write_text(
        """{"version": 1, "entry": {
        "rig": {"port": "port", "game": "connect4", "colour": 1, "from_right": true, "facing": true},
        "game_id": 1, "phase": "our_turn", "moves": "3", "movers": [2], "to_move": 1, "turn_began": 1.0,
        "delivery": "", "last_byte": 0, "problem": {"code": "out_of_turn", "text": "It was ignored."}}}"""
    )
    state = Rig(tmp_path).boot().state
    assert (state.phase, state.position.ply) == (Phase.OUR_TURN, 1)
    assert (state.problem.code, state.problem.text) == ("out_of_turn", "It was ignored.")
