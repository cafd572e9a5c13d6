"""The GRBL driver against the firmware's awkward corners, as the emulator has them."""

from contextlib import ExitStack

import pytest

from c4_arm.drivers.interface import DriverFault, Grip
from c4_arm.emulators.grbl import GrblCarriage
from c4_arm.emulators.wire import Mischief
from c4_arm.motion.hardware import Hardware
from support.emulated import SteppedRig, example, poll_until

PULSES = [(Grip.OPEN, "gate_open"), (Grip.PUSH, "popper_out")]
RELEASED = {"joints__max": [0.0, 0.0]}  # as config/grbl.yaml once was


@pytest.fixture
def wired(monkeypatch):
    """The example rig with `changes`, on an emulator with `options`."""
    with ExitStack() as stack:

        def wire(changes=None, **options):
            bench = stack.enter_context(SteppedRig(example("grbl", **changes or {}), monkeypatch))
            bench.arm.device = GrblCarriage(**{"start": bench.rig.home, "travel": 0.35, **options})
            hardware = Hardware(bench.rig)
            stack.callback(hardware.close)
            return bench, hardware

        yield wire


def arm(hardware):
    hardware.connect()
    hardware.enable()
    return hardware.rig.layouts["connect4"].stations["column_1"].way_in


def linger(bench, hardware, seconds):
    end = bench.time + seconds
    poll_until(lambda: bench.time >= end, "time to pass", hardware)


def halt(bench, hardware):
    """Checks that rest is reported soon, and only once it is true."""
    began = bench.time
    hardware.stop()
    poll_until(lambda: not hardware.arm_status.moving or bench.time > began + 1.5, "rest", hardware)
    assert not hardware.arm_status.moving
    halted = bench.arm.device.position
    linger(bench, hardware, 0.3)
    assert bench.arm.device.position == halted


@pytest.mark.parametrize("grblhal", [False, True])
def test_it_takes_the_next_jog_after_a_stop_at_any_moment(wired, grblhal):
    bench, hardware = wired(grblhal=grblhal)
    arm(hardware)
    for ticks in range(36):  # from before the jog's line is read until after its end
        hardware.arm.follow([(-0.02, -0.01)], 1.0, 1.0)
        hardware.arm.poll()
        bench.let_pass(ticks / 100)
        halt(bench, hardware)
        assert hardware.position == pytest.approx(bench.arm.device.position, abs=1e-6)
        hardware.travel([(-0.002, -0.01)])


def test_a_stop_that_overtakes_its_jog_needs_no_further_poll(wired):
    bench, hardware = wired()
    way_in, before = arm(hardware), bench.arm.device.position
    hardware.arm.follow(way_in, 1.0, 1.0)
    hardware.arm.poll()
    hardware.stop()
    hardware.close()
    bench.let_pass(1)
    assert bench.arm.device.position == before


def test_closing_alone_halts_a_jog(wired):
    bench, hardware = wired()
    hardware.arm.follow(arm(hardware), 0.1, 1.0)
    linger(bench, hardware, 0.1)
    hardware.close()
    bench.let_pass(2)
    assert bench.arm.device.position[0] > -0.01


@pytest.mark.parametrize("homed", [False, True])
@pytest.mark.parametrize("jog", [False, True])
def test_motion_that_another_client_started_is_seen_and_stopped(wired, homed, jog):
    bench, hardware = wired()
    hardware.connect()
    if homed:
        hardware.enable()
    bench.arm.device.run_away(jog=jog)
    linger(bench, hardware, 0.3)
    assert hardware.arm_status.moving
    halt(bench, hardware)
    assert hardware.arm_status.needs_enable is not homed
    hardware.enable()
    hardware.travel([bench.rig.home])
    assert bench.arm.device.position == pytest.approx(bench.rig.home)


@pytest.mark.parametrize("homing", [False, True])
def test_a_stop_is_repeated_when_noise_eats_it(wired, homing):
    bench, hardware = wired()
    device = bench.arm.device
    if homing:
        hardware.connect()
        hardware.arm.enable()
    else:
        hardware.arm.follow(arm(hardware), 0.1, 1.0)
    linger(bench, hardware, 0.1)
    device.receive = lambda data: delattr(device, "receive")
    halt(bench, hardware)
    assert device.position[0] != pytest.approx(-0.001 if homing else -0.08, abs=0.002)


def test_a_stop_ends_homing_that_another_client_started(wired):
    bench, hardware = wired()
    hardware.connect()
    bench.arm.device.receive(b"$H\n")
    bench.let_pass(0.05)
    hardware.stop()
    with pytest.raises(DriverFault, match="silent"):  # GRBL answers nothing while it homes
        hardware.rest()
    bench.let_pass(2)
    assert bench.arm.device.position[0] < -0.01


def test_rest_is_confirmed_after_a_limit_switch(wired):
    bench, hardware = wired()
    hardware.arm.follow(arm(hardware), 0.1, 1.0)
    linger(bench, hardware, 0.1)
    bench.arm.misbehave(Mischief.ALARM)
    with pytest.raises(DriverFault, match=r"^GRBL raised alarm 1"):  # with no warning that it has not stopped
        hardware.rest()
    with pytest.raises(DriverFault, match="Alarm state"):
        hardware.poll()


@pytest.mark.parametrize("homing", [False, True])
def test_a_silent_carriage_is_not_said_to_have_stopped_until_it_answers(wired, homing):
    bench, hardware = wired()
    hardware.connect()
    (hardware.arm.enable if homing else hardware.enable)()
    hardware.poll()
    bench.arm.misbehave(Mischief.SILENCE)
    hardware.stop()
    faults = set()
    for _ in range(200):
        bench.let_pass(0.02)
        try:
            assert hardware.arm.poll().moving
        except DriverFault as fault:
            faults.add(str(fault))
    assert ["fallen silent" in fault for fault in faults] == [True]
    bench.arm.behave()
    bench.let_pass(0.1)
    halt(bench, hardware)


@pytest.mark.parametrize("seconds", [0, 0.3])
def test_a_stop_ends_homing_at_rest_and_without_a_position(wired, seconds):
    bench, hardware = wired()
    hardware.connect()
    hardware.arm.enable()
    linger(bench, hardware, seconds)
    halt(bench, hardware)
    assert (hardware.arm_status.position, hardware.arm_status.needs_enable) == (None, True)
    assert bench.arm.device.position[0] < -0.1
    hardware.enable()
    assert hardware.position == pytest.approx((-0.001, -0.001))


@pytest.mark.parametrize("grblhal", [False, True])
@pytest.mark.parametrize(("grip", "output"), PULSES)
def test_a_stop_lets_a_pulse_run_out(wired, grip, output, grblhal):
    bench, hardware = wired({"grbl__gate_time": 2.0, "grbl__pop_time": 2.0}, grblhal=grblhal)
    arm(hardware)
    hardware.gripper.start(grip)
    linger(bench, hardware, 0.1)
    halt(bench, hardware)
    assert getattr(bench.arm.device, output)
    linger(bench, hardware, 2)
    assert not getattr(bench.arm.device, output)
    hardware.rest()


def test_a_pulse_waits_for_a_stop_to_end_and_a_second_stop_keeps_the_chip(wired):
    bench, hardware = wired()
    arm(hardware)
    opened = []
    bench.arm.device.announce = opened.append
    hardware.stop()
    hardware.gripper.start(Grip.OPEN)
    halt(bench, hardware)
    assert opened == []
    hardware.stop()
    hardware.grip(Grip.OPEN)
    assert opened == ["gripper opened"]


def test_a_pulse_that_a_stop_discards_is_not_taken_for_done(wired):
    bench, hardware = wired()
    arm(hardware)
    bench.arm.device.run_away()
    hardware.gripper.start(Grip.OPEN)
    hardware.stop()
    with pytest.raises(DriverFault, match="discarded"):
        hardware.rest()


def test_the_example_can_go_to_both_ends_of_its_range(wired):
    bench, hardware = wired()
    arm(hardware)
    for corner in zip(*((joint.low, joint.high) for joint in bench.rig.joints), strict=True):
        hardware.travel([corner])
        assert bench.arm.device.position == pytest.approx(corner)


@pytest.mark.parametrize(
    ("downwards", "pose", "words"),
    [
        (False, (-0.1, 0.0), r"reach .* joints.max .* -0\.001"),
        (True, (-0.35, -0.05), r"across .* joints.min .* -0\.349"),
    ],
)
def test_a_rig_that_allows_the_switch_works_but_is_not_driven_into_it(wired, downwards, pose, words):
    bench, hardware = wired(RELEASED, homes_downwards=downwards)
    way_in = arm(hardware)
    hardware.travel(way_in)
    with pytest.raises(DriverFault, match=words):
        hardware.travel([bench.rig.home, pose])
    bench.let_pass(0.5)
    assert bench.arm.device.position == pytest.approx(way_in[-1])


def test_without_hard_limits_a_pose_on_the_switch_still_works(wired):
    bench, hardware = wired(RELEASED, hard_limits=False)
    arm(hardware)
    hardware.travel([(0.0, 0.0)])
    assert bench.arm.device.position == pytest.approx((0, 0))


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
    bench, hardware = wired()
    arm(hardware)
    hardware.gripper.start(grip)
    bench.let_pass(0.05)
    assert getattr(bench.arm.device, output)
    bench.arm.misbehave(Mischief.DROP)
    bench.let_pass(0.4)
    assert not getattr(bench.arm.device, output)
