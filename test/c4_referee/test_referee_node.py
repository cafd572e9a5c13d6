"""The real referee node, between a pseudo-terminal and the graph."""

import signal
import subprocess

import pytest
from std_srvs.srv import Trigger

from c4_graph.messages import move_message
from c4_graph.qos import EVENTS, LATCHED
from c4_interfaces.msg import MoveReport, RefereeEvent, RefereeState, SerialBytes
from c4_rules import Board, Kind, Move
from support.cable import Cable


class RunningReferee:
    """Stands in for the host on the cable, and for the game on the graph."""

    def __init__(self, probe, cable, folder):
        self.probe, self.cable = probe, cable
        self._parameters = {"port": cable.path, "journal_dir": str(folder)}
        self._states = probe.listen(RefereeState, "/left/referee/state", LATCHED)
        self._reports = probe.node.create_publisher(MoveReport, "/left/referee/move", EVENTS)

    def start(self, **parameters):
        self.process = self.probe.start(
            "c4_referee.node", self._parameters | parameters, "/left", stderr=subprocess.PIPE
        )

    def kill(self):
        self.process.kill()
        self.process.wait()

    def state(self, **fields):
        def found():
            return self._states and all(getattr(self._states[-1], name) == value for name, value in fields.items())

        self.probe.until(found, f"a state with {fields}")
        return self._states[-1]

    def report(self, state, row, column, kind=Kind.DROP):
        """As the game does: again with each heartbeat, until the ply has advanced."""
        message = MoveReport(game_id=state.game_id, ply=state.ply, move=move_message(Move(kind, row, column)))
        for _ in range(200):
            heard = len(self._states)
            self._reports.publish(message)
            self._reports.publish(message)
            self.probe.until(lambda heard=heard: len(self._states) > heard, "a heartbeat")
            if self._states[-1].ply > state.ply:
                return
        pytest.fail("the move was never taken")


@pytest.fixture
def referee(probe, tmp_path):
    with Cable(tmp_path / "line") as cable:
        yield RunningReferee(probe, cable, tmp_path)


def test_a_game_with_its_bytes_and_events_on_topics(referee, probe):
    kinds = {"rx": SerialBytes, "tx": SerialBytes, "events": RefereeEvent}
    rx, tx, events = (probe.listen(kind, f"/left/referee/{name}") for name, kind in kinds.items())
    referee.start(colour="yellow")
    assert referee.state(phase="idle", connected=True).game_id == 0
    # The three topics keep nothing for latecomers, so go round until each has been heard.
    while not (rx and tx and events):
        earlier = referee.state().game_id
        referee.cable.send(b"NS")
        probe.until(lambda earlier=earlier: referee.state().game_id != earlier, "a new game")
        referee.report(referee.state(phase="our_turn"), 5, 3)
        assert referee.cable.read() == b"4"

    referee.cable.send(b"N\r\nW?")
    for turn in range(3):
        referee.cable.send(b"2")
        referee.report(referee.state(phase="our_turn", ply=2 * turn + 1), 5 - turn, 2)
        assert referee.cable.read() == b"5"
    referee.cable.send(b"2")
    state = referee.state(phase="over")
    assert Board.of(state.board).text() == "......./......./.R...../.RY..../.RY..../.RY...."
    assert (state.robot_colour, len(state.history), state.turn_limit) == (2, 7, 20.0)

    probe.until(lambda: b"".join(bytes(m.data) for m in rx).endswith(b"N\r\nW?2222"), "the bytes received")
    probe.until(lambda: b"".join(bytes(m.data) for m in tx).endswith(b"4555"), "the bytes sent")
    probe.until(lambda: events[-1].ply == 6, "the last event")
    game = [event for event in events if event.game_id == state.game_id]
    assert [e.kind for e in game] == ["new_game", "wait", "rejected", *["their_move", "our_move"] * 3, "their_move"]
    assert (game[2].problem.code, game[3].move.column, game[4].wire_byte) == ("unknown_byte", 1, ord("5"))
    assert referee.cable.silent()

    referee.process.send_signal(signal.SIGINT)
    assert b"Traceback" not in referee.process.communicate()[1]
    assert referee.process.returncode == 0


def test_kills_and_a_pulled_cable_lose_nothing_and_repeat_nothing(referee, probe):
    settings = {"game": "popout", "column_one": "left", "facing": False, "turn_limit": 300}
    referee.cable.send(b"Rs12S")
    referee.start(**settings)
    first = referee.state(phase="our_turn", turn_limit=300.0)
    referee.report(first, 5, 0, Kind.POP)
    assert referee.cable.read() == b"a"

    referee.kill()
    referee.cable.send(b"3")  # while nobody listens
    referee.start(**settings)
    state = referee.state(phase="our_turn", ply=4, game_id=first.game_id)
    assert Board.of(state.board).text().endswith("/.YY....")
    assert referee.cable.silent()
    assert not probe.call(Trigger, "/left/referee/resend").success

    referee.cable.pull()
    referee.state(connected=False)
    referee.report(state, 5, 5)
    referee.state(delivery="pending")
    referee.kill()
    referee.start(**settings)  # with no port to open
    referee.cable.plug()
    assert referee.cable.read() == b"6"
    referee.state(delivery="sent", connected=True)
    assert referee.cable.silent()


def test_resend_and_a_new_game_that_waited_behind_a_pulled_cable(referee, probe):
    referee.cable.send(b"NS")
    referee.start()
    referee.report(referee.state(phase="our_turn"), 5, 0)
    assert probe.call(Trigger, "/left/referee/resend").success
    assert referee.cable.read(2) == b"77"

    referee.cable.send(b"2")
    state = referee.state(phase="our_turn", ply=2)
    referee.cable.pull()
    assert referee.state(connected=False).problem.code in ("port_lost", "port_missing")
    referee.report(state, 4, 0)
    referee.cable.plug(waiting=b"NW")
    referee.state(phase="their_turn", ply=0, connected=True)
    assert referee.cable.silent()


def test_a_missing_port_stops_the_node_with_advice(referee, tmp_path):
    referee.start(port=str(tmp_path / "ttyUSB9"))
    errors = referee.process.communicate()[1].decode()
    assert referee.process.returncode == 2
    assert "ttyUSB9: plug in the adapter" in errors
    assert "Traceback" not in errors
