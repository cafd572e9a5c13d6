"""The GRBL driver against the firmware's awkward corners, as the emulator has them."""

from contextlib import ExitStack

import pytest

from c4_arm.drivers.interface import DriverFault, Grip
from c4_arm.emulators.cable import Fault
from c4_arm.emulators.grbl import GrblCarriage
from c4_arm.motion.hardware import Hardware
from support.emulated import SteppedRig, example, poll_until

PULSES = [(Grip.OPEN, "gate_open"), (Grip.PUSH, "popper_out")]
RELEASED = {"joints__max": [0.0, 0.0]}  # as config/grbl.yaml once was


@pytest.fixture
def wired(monkeypatch):
    """The example rig with `changes`, on an emulator with `options`."""
    with ExitStack() as stack:

        def wire(changes=None, **options):
            emulated = stack.enter_context(SteppedRig(example("grbl", **changes or {}), monkeypatch))
            emulated.arm.device = GrblCarriage(**{"start": emulated.rig.home, "travel": 0.35, **options})
            hardware = Hardware(emulated.rig)
            stack.callback(hardware.close)
            return emulated, hardware

        yield wire


def arm(hardware):
    hardware.connect()
    hardware.enable()
    return hardware.rig.layouts["connect4"].stations["column_1"].way_in


def linger(emulated, hardware, seconds):
    end = emulated.time + seconds
    poll_until(lambda: emulated.time >= end, "time to pass", hardware)


def halt(emulated, hardware):
    """Checks that rest is reported soon, and only once it is true."""
    began = emulated.time
    hardware.stop()
    poll_until(lambda: not hardware.arm_status.moving or emulated.time > began + 1.5, "rest", hardware)
    assert not hardware.arm_status.moving
    halted = emulated.arm.device.position
    linger(emulated, hardware, 0.3)
    assert emulated.arm.device.position == halted


@pytest.mark.parametrize("grblhal", [False, True])
def test_it_takes_the_next_jog_after_a_stop_at_any_moment(wired, grblhal):
    emulated, hardware = wired(grblhal=grblhal)
    arm(hardware)
    for ticks in range(36):  # from before the jog's line is read until after its end
        hardware.arm.follow([(-0.02, -0.01)], 1.0, 1.0)
        hardware.arm.poll()
        emulated.let_pass(ticks / 100)
        halt(emulated, hardware)
        assert hardware.position == pytest.approx(emulated.arm.device.position, abs=1e-6)
        hardware.travel([(-0.002, -0.01)])


def test_a_stop_that_overtakes_its_jog_needs_no_further_poll(wired):
    emulated, hardware = wired()
    way_in, before = arm(hardware), emulated.arm.device.position
    hardware.arm.follow(way_in, 1.0, 1.0)
    hardware.arm.poll()
    hardware.stop()
    hardware.close()
    emulated.let_pass(1)
    assert emulated.arm.device.position == before


def test_closing_alone_halts_a_jog(wired):
    emulated, hardware = wired()
    hardware.arm.follow(arm(hardware), 0.1, 1.0)
    linger(emulated, hardware, 0.1)
    hardware.close()
    emulated.let_pass(2)
    assert emulated.arm.device.position[0] > -0.01


@pytest.mark.parametrize("homed", [False, True])
@pytest.mark.parametrize("jog", [False, True])
def test_motion_that_another_client_started_is_seen_and_stopped(wired, homed, jog):
    emulated, hardware = wired()
    hardware.connect()
    if homed:
        hardware.enable()
    emulated.arm.device.run_away(jog=jog)
    linger(emulated, hardware, 0.3)
    assert hardware.arm_status.moving
    halt(emulated, hardware)
    assert hardware.arm_status.needs_enable is not homed
    hardware.enable()
    hardware.travel([emulated.rig.home])
    assert emulated.arm.device.position == pytest.approx(emulated.rig.home)


@pytest.mark.parametrize("homing", [False, True])
def test_a_stop_is_repeated_when_noise_eats_it(wired, homing):
    emulated, hardware = wired()
    device = emulated.arm.device
    if homing:
        hardware.connect()
        hardware.arm.enable()
    else:
        hardware.arm.follow(arm(hardware), 0.1, 1.0)
    linger(emulated, hardware, 0.1)
    device.receive = lambda data: delattr(device, "receive")
    halt(emulated, hardware)
    assert device.position[0] != pytest.approx(-0.001 if homing else -0.08, abs=0.002)


def test_a_stop_ends_homing_that_another_client_started(wired):
    emulated, hardware = wired()
    hardware.connect()
    emulated.arm.device.receive(b"$H\n")
    emulated.let_pass(0.05)
    hardware.stop()
    with pytest.raises(DriverFault, match="silent"):  # GRBL answers nothing while it homes
        hardware.rest()
    emulated.let_pass(2)
    assert emulated.arm.device.position[0] < -0.01


def test_rest_is_confirmed_after_a_limit_switch(wired):
    emulated, hardware = wired()
    way_in, follow = arm(hardware), hardware.arm.follow

    def into_the_switch(*motion):
        follow(*motion)
        linger(emulated, hardware, 0.1)
        emulated.arm.misbehave(Fault.ALARM)

    hardware.arm.follow = into_the_switch
    with pytest.raises(DriverFault, match=r"^GRBL raised alarm 1"):  # with no warning that it has not stopped
        hardware.travel(way_in, 0.1)
    with pytest.raises(DriverFault, match="Alarm state"):
        hardware.poll()


@pytest.mark.parametrize("homing", [False, True])
def test_a_silent_carriage_is_not_said_to_have_stopped_until_it_answers(wired, homing):
    emulated, hardware = wired()
    hardware.connect()
    (hardware.arm.enable if homing else hardware.enable)()
    hardware.poll()
    emulated.arm.misbehave(Fault.SILENCE)
    hardware.stop()
    faults = set()
    for _ in range(200):
        emulated.let_pass(0.02)
        try:
            assert hardware.arm.poll().moving
        except DriverFault as fault:
            faults.add(str(fault))
    assert ["fallen silent" in fault for fault in faults] == [True]
    emulated.arm.behave()
    emulated.let_pass(0.1)
    halt(emulated, hardware)


@pytest.mark.parametrize("seconds", [0, 0.3])
def test_a_stop_ends_homing_at_rest_and_without_a_position(wired, seconds):
    emulated, hardware = wired()
    hardware.connect()
    hardware.arm.enable()
    linger(emulated, hardware, seconds)
    halt(emulated, hardware)
    assert (hardware.arm_status.position, hardware.arm_status.needs_enable) == (None, True)
    assert emulated.arm.device.position[0] < -0.1
    hardware.enable()
    assert hardware.position == pytest.approx((-0.001, -0.001))


@pytest.mark.parametrize("grblhal", [False, True])
@pytest.mark.parametrize(("grip", "output"), PULSES)
def test_a_stop_lets_a_pulse_run_out(wired, grip, output, grblhal):
    emulated, hardware = wired({"grbl__gate_time": 2.0, "grbl__pop_time": 2.0}, grblhal=grblhal)
    arm(hardware)
    hardware.gripper.start(grip)
    linger(emulated, hardware, 0.1)
    halt(emulated, hardware)
    assert getattr(emulated.arm.device, output)
    linger(emulated, hardware, 2)
    assert not getattr(emulated.arm.device, output)
    hardware.rest()


def test_a_pulse_waits_for_a_stop_to_end_and_a_second_stop_keeps_the_chip(wired):
    emulated, hardware = wired()
    arm(hardware)
    opened = []
    emulated.arm.device.announce = opened.append
    hardware.stop()
    hardware.gripper.start(Grip.OPEN)
    halt(emulated, hardware)
    assert opened == []
    hardware.stop()
    hardware.grip(Grip.OPEN)
    assert opened == ["gripper opened"]


def test_a_pulse_that_a_stop_discards_is_not_taken_for_done(wired):
    emulated, hardware = wired()
    arm(hardware)
    emulated.arm.device.run_away()
    hardware.gripper.start(Grip.OPEN)
    hardware.stop()
    with pytest.raises(DriverFault, match="stopped before it ran"):
        hardware.rest()


def test_the_example_can_go_to_both_ends_of_its_range(wired):
    emulated, hardware = wired()
    arm(hardware)
    for corner in zip(*((joint.low, joint.high) for joint in emulated.rig.joints), strict=True):
        hardware.travel([corner])
        assert emulated.arm.device.position == pytest.approx(corner)


@pytest.mark.parametrize(
    ("downwards", "pose", "words"),
    [
        (False, (-0.1, 0.0), r"reach .* joints.max .* -0\.001"),
        (True, (-0.35, -0.05), r"across .* joints.min .* -0\.349"),
    ],
)
def test_a_rig_that_allows_the_switch_works_but_is_not_driven_into_it(wired, downwards, pose, words):
    emulated, hardware = wired(RELEASED, homes_downwards=downwards)
    way_in = arm(hardware)
    hardware.travel(way_in)
    with pytest.raises(DriverFault, match=words):
        hardware.travel([emulated.rig.home, pose])
    emulated.let_pass(0.5)
    assert emulated.arm.device.position == pytest.approx(way_in[-1])


def test_without_hard_limits_a_pose_on_the_switch_still_works(wired):
    emulated, hardware = wired(RELEASED, hard_limits=False)
    arm(hardware)
    hardware.travel([(0.0, 0.0)])
    assert emulated.arm.device.position == pytest.approx((0, 0))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"homing": False}, r"\$22=1"),
        ({"reports_work_position": True}, r"\$10=1"),
        ({"startup_line": "G0X-5"}, r"\$N0="),
    ],
)
def test_names_the_setting_to_change(wired, options, words):
    with pytest.raises(DriverFault, match=words):
        arm(wired(**options)[1])


def test_refusing_a_jog_is_a_fault(wired):
    _, hardware = wired(travel=0.05, start=[-0.01, -0.01])
    with pytest.raises(DriverFault, match="beyond its travel"):
        hardware.travel(arm(hardware))


@pytest.mark.parametrize(("grip", "output"), [(Grip.OPEN, "gate_open"), (Grip.PUSH, "popper_out")])
def test_ends_a_pulse_itself_when_the_cable_is_pulled(wired, grip, output):
    emulated, hardware = wired()
    arm(hardware)
    hardware.gripper.start(grip)
    emulated.let_pass(0.05)
    assert getattr(emulated.arm.device, output)
    emulated.arm.misbehave(Fault.DROP)
    emulated.let_pass(0.4)
    assert not getattr(emulated.arm.device, output)
