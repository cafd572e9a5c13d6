"""The Firmata drivers against a Mega's slow boot and small buffers, and what a stop means to the OWI."""

import random
from contextlib import ExitStack

import pytest

from c4_arm.drivers.interface import DriverFault, Grip
from c4_arm.emulators.cable import STEP, Fault
from c4_arm.emulators.firmata import FirmataBoard
from c4_arm.motion.hardware import Hardware
from c4_vision.switches.link import SwitchLink
from support.emulated import SteppedRig, example, poll_until

ASK_CAPABILITIES, ASK_VERSION = b"\xf0\x6b\xf7", b"\xf9"


@pytest.fixture
def owi(monkeypatch):
    with ExitStack() as stack:

        def wire(connect=True, **changes):
            emulated = stack.enter_context(SteppedRig(example("owi", **changes), monkeypatch))
            hardware = Hardware(emulated.rig)
            stack.callback(hardware.close)
            if connect:
                hardware.connect()
            return emulated, emulated.arm.device, hardware

        yield wire


def said(board, seconds):
    for _ in range(round(seconds / STEP)):
        board.advance(STEP)
    words, board.outbox = bytes(board.outbox), bytearray()
    return words


def linger(emulated, hardware, seconds):
    """Whether the arm was said to move, at each poll."""
    end, moving = emulated.time + seconds, []
    poll_until(lambda: moving.append(hardware.arm_status.moving) or emulated.time >= end, "time to pass", hardware)
    return moving


def way_in(hardware):
    return hardware.rig.layouts["connect4"].stations["column_1"].way_in


def test_the_emulator_keeps_what_comes_while_it_blinks_until_its_buffer_is_full():
    board = FirmataBoard()
    board.receive(ASK_CAPABILITIES)  # to the bootloader
    assert not said(board, 2.0)
    board.receive(ASK_VERSION * 70)
    assert not said(board, 0.9)
    words = said(board, 0.5)
    assert (words.count(ASK_VERSION), board.overflowed) == (1 + 63, 7)
    assert b"\xf0\x6c" not in words


def test_the_emulator_reads_nothing_during_its_long_reply():
    board = FirmataBoard()
    said(board, 3.1)
    board.receive(ASK_CAPABILITIES + bytes(98))
    assert [len(said(board, 0.1)), len(said(board, 0.1))] == [pytest.approx(573, abs=2), pytest.approx(110, abs=2)]
    assert board.overflowed == 98 - 63


@pytest.mark.parametrize("boot_time", [0.05, 2.0, 2.96, 3.3, 5.5])
@pytest.mark.parametrize("enable", [[2, 3, 4, 5], [44, 45, 46, 5]])
def test_no_byte_is_lost_in_setting_up_moving_or_stopping(owi, monkeypatch, boot_time, enable):
    monkeypatch.setattr("c4_arm.emulators.firmata.BOOT_TIME", boot_time)
    emulated, board, hardware = owi(owi__enable=enable)
    hardware.gripper.start(Grip.CLOSE)
    hardware.arm.follow(way_in(hardware), 1.0, 1.0)
    linger(emulated, hardware, 0.2)
    assert board.driven
    for _ in range(5):
        hardware.stop()
    hardware.rest()
    assert (board.overflowed, board.driven) == (0, False)


def test_setting_up_waits_for_a_reply_that_was_asked_for_twice(owi):
    emulated, board, hardware = owi(connect=False)
    receive = board.receive
    board.receive = lambda data: receive(data.replace(ASK_CAPABILITIES, ASK_CAPABILITIES * 2))
    hardware.connect()
    linger(emulated, hardware, 0.5)
    assert board.overflowed == 0


def test_a_reply_that_noise_spoils_is_asked_for_again(owi):
    emulated, board, hardware = owi(connect=False)
    receive, asked = board.receive, []

    def spoil_the_first(data):
        if ASK_CAPABILITIES in data:
            asked.append(data)
            emulated.arm._faults = {Fault.CORRUPT} if len(asked) == 1 else set()
        receive(data)

    board.receive = spoil_the_first
    hardware.connect()
    assert (len(asked), board.overflowed) == (2, 0)


def test_switches_on_nine_ports_lose_no_byte(monkeypatch):
    pins = list(range(2, 70, 8))
    with SteppedRig({"switches": {"port": "any"}}, monkeypatch) as emulated:
        emulated.arm.device.grounded = {pins[-1]}
        link = SwitchLink(emulated.sections["switches"]["port"], pins)
        link.open()
        for _ in range(10):
            emulated.let_pass(0.02)
            closed = link.read()
        link.close()
    assert (closed, emulated.arm.device.overflowed) == ((False,) * 8 + (True,), 0)


def test_a_board_that_was_left_in_mid_message_and_does_not_restart_is_stopped(owi):
    emulated, board, hardware = owi(connect=False)
    emulated.let_pass(3.1)
    board.connected = lambda: None
    board.run_away()
    board.receive(b"\xf0\x6f")
    hardware.connect()
    assert not board.driven


def test_motion_that_it_did_not_start_is_seen_and_stopped(owi):
    emulated, board, hardware = owi()
    assert not any(linger(emulated, hardware, 1.0))
    board.run_away()
    assert all(linger(emulated, hardware, 1.0)[-25:])
    hardware.stop()
    hardware.rest()
    assert not board.driven
    assert abs(board.motors[0].speed) < 1e-3


@pytest.mark.parametrize("last_heard", [b"", b"\xf0\x6f"], ids=["between messages", "in mid-message"])
def test_a_stop_is_repeated_until_the_joints_rest(owi, last_heard):
    emulated, board, hardware = owi()
    board.run_away()
    board.receive(last_heard)
    board.receive = lambda data: None
    hardware.stop()
    assert all(linger(emulated, hardware, 0.2))
    del board.receive
    hardware.rest()
    assert not board.driven


def test_a_joint_that_turns_on_after_the_cut_is_never_at_rest(owi):
    emulated, board, hardware = owi()
    board._drive = lambda motor: 0.25 * (motor is board.motors[2])  # a bridge that has failed closed
    hardware.stop()
    assert all(linger(emulated, hardware, 2.0))


def test_old_samples_do_not_pass_for_rest(owi):
    emulated, board, hardware = owi()
    emulated.let_pass(1.0)  # these wait, unread
    board._channels.clear()
    hardware.stop()
    assert all(linger(emulated, hardware, 2.0))


def test_a_noisy_potentiometer_is_not_motion(owi):
    emulated, board, hardware = owi()
    noise = random.Random(1)
    board._noise.uniform = lambda *_: noise.uniform(-1.5, 1.5) + 40 * (noise.random() < 0.02)
    hardware.stop()
    hardware.rest()
    assert not any(linger(emulated, hardware, 10.0))


def test_it_stays_at_rest_after_its_own_motion(owi):
    emulated, _, hardware = owi()
    hardware.travel(way_in(hardware))
    assert not any(linger(emulated, hardware, 1.0))


def test_orders_that_a_restarting_board_kept_drive_nothing(owi):
    emulated, board, hardware = owi(owi__timeout=5.0)
    emulated.arm.misbehave(Fault.ALARM)
    emulated.let_pass(2.7)
    hardware.arm.follow(way_in(hardware), 1.0, 1.0)
    with pytest.raises(DriverFault, match="restarted"):
        poll_until(lambda: board.driven, "the fault", hardware)
