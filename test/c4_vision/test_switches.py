"""The reed switches: debouncing, whose piece it is, and the node against an emulated Arduino."""

import pytest

from c4_arm.emulators.cable import Fault, SerialCable
from c4_arm.emulators.firmata import FirmataBoard
from c4_graph.errors import UsageError
from c4_graph.qos import LATCHED, NEWEST
from c4_interfaces.msg import Board, BoardView, GameState
from c4_language import Words
from c4_serial import firmata
from c4_vision.switches.cells import Debouncer, Owners, Turn, disagreement
from c4_vision.switches.link import PINS, SwitchLink

X, O = 1, 2  # noqa: E741


def taken(*cells):
    return tuple(cell in cells for cell in range(1, 10))


def test_a_bouncing_contact_and_a_sliding_magnet_are_not_moves():
    debouncer, believed = Debouncer(0.2), set()
    closed = [()] * 30 + [(5,), ()] * 10 + [(4,)] * 10 + [(5,)] * 30 + [()] * 5 + [(5,)] * 30
    for step, cells in enumerate(closed):
        debouncer.sense(taken(*cells), step * 0.01)
        believed.add(debouncer.taken)
        assert debouncer.steady == (debouncer.taken == taken(*cells))
    assert believed == {(), taken(), taken(5)}
    assert debouncer.taken == taken(5)


def test_a_piece_belongs_to_whoever_is_playing_and_keeps_its_side():
    owners, first = Owners(), (X, 0, 0, 0, 0, 0, 0, 0, 0)
    assert owners.cells(taken(1), Turn(robot=O)) == first
    assert owners.cells(taken(1, 2), Turn(first, O))[1] == X, "played twice, while the robot thinks"
    assert owners.cells(taken(1, 2), Turn(first, O, robot_placing=True))[1] == X
    assert owners.cells(taken(1, 5), Turn(first, O, robot_placing=True))[:5] == (X, 0, 0, 0, O)
    assert owners.cells(taken(1, 3, 5), Turn(first, O, robot_placing=True))[:5] == (X, 0, X, 0, O), "a quick reply"


def test_after_a_restart_the_games_board_says_whose_they_are():
    owners, board = Owners(), (O, 0, 0, 0, X, 0, 0, 0, O)
    owners.cells(taken(1, 5, 9), None)
    assert owners.cells(taken(1, 5, 9), Turn(board, X)) == board
    assert owners.cells(taken(5, 9), Turn(board, X))[0] == 0


def test_a_disagreement_names_its_cells():
    assert not disagreement((X, O, 0, 0, 0, 0, 0, 0, 0), taken(1, 2))
    text = str(disagreement((X, O, 0, 0, 0, 0, 0, 0, 0), taken(1, 8, 9)))
    assert "camera sees a piece in cell 2;" in text
    assert "switches feel a piece in cell 8, 9." in text


@pytest.mark.parametrize(
    ("port", "pins"), [("", PINS), ("p", PINS[:8]), ("p", [2] * 9), ("p", [1, *PINS[1:]]), ("p", 4)]
)
def test_bad_settings_are_refused(port, pins):
    with pytest.raises(UsageError, match="pins" if port else "port"):
        SwitchLink(port, pins)


@pytest.mark.parametrize("mischief", [Fault.SPLIT, Fault.CORRUPT])
def test_a_bad_line_delays_a_piece_but_invents_none(tmp_path, monkeypatch, mischief):
    with SerialCable(FirmataBoard(), tmp_path / "port", live=False) as wire:
        ticks = []
        monkeypatch.setattr(firmata, "sleep", lambda _: ticks.append(wire.tick()))
        monkeypatch.setattr(firmata, "monotonic", lambda: len(ticks) * 0.01)
        link, debouncer = SwitchLink(str(wire.path), PINS), Debouncer()
        link.open()
        wire.misbehave(mischief)
        for count in range(10):
            wire.device.grounded = set(PINS[:count])
            for _ in range(60):
                firmata.sleep(0.01)
                debouncer.sense(link.read() or (), firmata.monotonic())
                assert sum(debouncer.taken) <= count
            assert debouncer.taken == taken(*range(1, count + 1))
        link.close()


@pytest.fixture
def wire(tmp_path, monkeypatch):
    monkeypatch.setattr("c4_arm.emulators.firmata.BOOT_TIME", 0.05)
    with SerialCable(FirmataBoard(), tmp_path / "port") as running:
        yield running


def test_the_node_stands_in_for_the_camera_and_outlives_a_pulled_cable(probe, wire):
    views = probe.listen(BoardView, "board", NEWEST)
    state = GameState(game="tictactoe", robot_colour=X, phase=GameState.OPPONENT_TURN)
    states = probe.node.create_publisher(GameState, "game/state", LATCHED)
    states.publish(state)
    probe.start("c4_vision.switches_node", {"port": str(wire.path), "debounce": 0.05})

    def shows(*cells):
        return lambda: views and views[-1].status == BoardView.STEADY and tuple(views[-1].board.cells) == cells

    probe.until(shows(*[0] * 9), "an empty board")
    wire.device.grounded = {10}
    probe.until(shows(*[0] * 8, O), "the person's piece")
    wire.misbehave(Fault.DROP)
    probe.until(lambda: views[-1].status == BoardView.UNREADABLE and "port" in views[-1].reason, "the complaint")
    wire.device.grounded = {2, 10}
    wire.behave()
    probe.until(shows(O, *[0] * 7, O), "both pieces")


def test_the_node_passes_on_only_what_the_switches_confirm(probe, wire):
    views = probe.listen(BoardView, "board", NEWEST)
    seen = [X, *[0] * 8]
    camera = probe.node.create_publisher(BoardView, "vision/board", NEWEST)
    view = BoardView(game="tictactoe", status=BoardView.STEADY)
    probe.node.create_timer(
        0.05, lambda: camera.publish(setattr(view, "board", Board(rows=3, columns=3, cells=seen)) or view)
    )
    wire.device.grounded = {2}
    probe.start("c4_vision.switches_node", {"port": str(wire.path), "cross_check": True})
    probe.until(lambda: views and views[-1].status == BoardView.STEADY, "agreement")
    seen[4] = O
    probe.until(lambda: views[-1].status == BoardView.UNREADABLE and "cell 5" in views[-1].reason, "the disagreement")
    assert "sieht eine Figur auf Feld 5." in Words.of(views[-1].sentences, "").text("de")
    assert not any(one.board.cells and one.board.cells[4] for one in views)
    wire.device.grounded = {2, 6}
    probe.until(lambda: views[-1].status == BoardView.STEADY and list(views[-1].board.cells) == seen, "agreement again")
