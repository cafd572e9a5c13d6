"""What every driver promises, tried against its emulator. Truth is the emulator's, never the driver's."""

import math
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from c4_arm.drivers.interface import DriverFault, Grip
from c4_arm.emulators.cable import Fault
from c4_arm.motion.hardware import Hardware, NotStopped
from c4_arm.rig import rig_file
from c4_arm.testing.plant import PATIENCE, Plant, SteppedRig, poll_until


def way_in(plant):
    return plant.rig.layouts["connect4"].stations["column_1"].way_in


def is_at(plant, pose):
    """A driver allows one tolerance; its sensor's noise may add half as much again."""
    return all(abs(a - b) <= 1.5 * j.tolerance for j, a, b in zip(plant.rig.joints, plant.position, pose, strict=True))


def linger(plant, hardware, seconds):
    end = plant.now() + seconds
    poll_until(lambda: plant.now() >= end, "time to pass", hardware)


def set_off(plant, hardware):
    """Returns early in a slow motion."""
    hardware.arm.follow(way_in(plant), plant.crawl, 0.2)
    poll_until(lambda: not is_at(plant, plant.rig.home), "the arm to set off", hardware)


def take_chip(plant, hardware):
    dispenser = plant.rig.layouts["connect4"].stations.get("dispenser")
    hardware.travel(dispenser.way_in if dispenser else ())
    assert hardware.grip(Grip.CLOSE) is not False
    hardware.travel([plant.rig.home])


def stays_at_rest(plant, hardware):
    halted = plant.position
    linger(plant, hardware, 0.5)
    return all(abs(a - b) <= j.tolerance / 2 for j, a, b in zip(plant.rig.joints, plant.position, halted, strict=True))


def misbehave(plant, fault):
    if fault not in plant.mishaps:
        pytest.skip(f"its link has no such mishap as {fault}")
    plant.misbehave(fault)


class DriverContract:
    """Derive a class whose name starts with Test, and give it a `rig`."""

    rig: Path | str  # a rig's file that names the driver, with a home and Connect 4 poses
    feedback = True  # False if the controller cannot tell that the arm is held, as with steppers

    @pytest.fixture
    def plant(self, monkeypatch):
        with SteppedRig(rig_file.load(Path(self.rig)), monkeypatch) as emulated:
            yield Plant(emulated)

    @pytest.fixture
    def connect(self, plant):
        with ExitStack() as stack:

            def connect():
                hardware = Hardware(plant.rig)
                stack.callback(hardware.close)
                hardware.connect()
                return hardware

            yield connect

    @pytest.fixture
    def armed(self, plant, connect):
        hardware = connect()
        hardware.enable()
        hardware.travel([plant.rig.home])
        return hardware

    def test_connecting_moves_nothing(self, plant, connect):
        before = plant.position
        linger(plant, connect(), 0.3)
        assert plant.position == before
        assert len(plant.releases) == 0

    def test_closing_needs_no_connection_and_can_be_repeated(self, plant, connect):
        hardware = Hardware(plant.rig)
        hardware.stop()
        hardware.close()
        hardware.close()
        again = connect()
        again.enable()
        assert is_at(plant, again.position)

    @pytest.mark.parametrize("fault", [None, Fault.SPLIT])
    def test_arrival_is_reported_only_once_the_arm_is_there(self, plant, armed, fault):
        if fault:
            misbehave(plant, fault)
        armed.arm.follow(way_in(plant), 0.4, 0.2)
        assert armed.arm.poll().moving
        poll_until(lambda: not armed.arm_status.moving, "arrival", armed)
        assert is_at(plant, way_in(plant)[-1])
        assert is_at(plant, armed.position)

    def test_it_keeps_to_the_straight_lines_between_waypoints(self, plant, armed):
        corners, trail = [plant.position, *way_in(plant)], []
        armed.arm.follow(way_in(plant), 0.2, 0.2)
        poll_until(lambda: trail.append(plant.position) or not armed.arm_status.moving, "arrival", armed)
        tolerances = [joint.tolerance for joint in plant.rig.joints]

        def off_line(point, start, end):
            point, end = (
                [(x - a) / t for x, a, t in zip(pose, start, tolerances, strict=True)] for pose in (point, end)
            )
            share = min(max(sum(p * e for p, e in zip(point, end, strict=True)) / math.hypot(*end) ** 2, 0), 1)
            return max(abs(p - share * e) for p, e in zip(point, end, strict=True))

        assert max(min(off_line(point, *corners[i : i + 2]) for i in range(2)) for point in trail) <= 3

    def test_a_stop_halts_it_and_forgets_the_rest(self, plant, armed):
        set_off(plant, armed)
        armed.halt()
        halted = plant.position
        linger(plant, armed, 0.3)
        assert is_at(plant, halted)
        assert is_at(plant, armed.position)
        assert not any(is_at(plant, pose) for pose in way_in(plant))
        armed.travel(way_in(plant))
        assert is_at(plant, way_in(plant)[-1])

    def test_a_stop_takes_hold_within_100_ms_with_no_further_poll(self, plant, armed):
        if plant.real_time:
            pytest.skip("its emulator keeps real time, which load would stretch")
        set_off(plant, armed)
        armed.stop()
        plant.let_pass(0.1)
        halted = plant.position
        plant.let_pass(0.5)
        assert plant.position == pytest.approx(halted, abs=min(joint.tolerance for joint in plant.rig.joints) / 10)

    @pytest.mark.parametrize("polls", [0, 1, 2, 4])
    def test_a_stop_wins_however_soon_it_follows_the_order(self, plant, armed, polls):
        armed.arm.follow(way_in(plant), plant.crawl, 0.2)
        for _ in range(polls):
            armed.poll()
        armed.halt()
        halted = plant.position
        linger(plant, armed, 0.2)
        assert is_at(plant, halted)
        assert not is_at(plant, way_in(plant)[-1])

    @pytest.mark.parametrize("enabled", [False, True])
    def test_a_stop_halts_a_motion_that_this_process_did_not_start(self, plant, connect, enabled):
        hardware = connect()
        if enabled:
            hardware.enable()
        linger(plant, hardware, 0.3)
        start = plant.position
        plant.run_away()
        poll_until(lambda: hardware.arm_status.moving and plant.position != start, "the motion to show", hardware)
        hardware.halt()
        assert stays_at_rest(plant, hardware)

    def test_a_new_driver_halts_what_a_killed_one_left_running(self, plant, connect):
        start = plant.position
        plant.run_away()
        deadline = plant.now() + PATIENCE
        while plant.position == start:
            assert plant.now() < deadline, "the emulator's run_away moved nothing"
            plant.let_pass(0.05)
        hardware = connect()
        hardware.halt()
        assert stays_at_rest(plant, hardware)

    def test_a_stop_may_be_pressed_again_and_again(self, plant, armed):
        set_off(plant, armed)
        for _ in range(10):
            armed.stop()
            armed.poll()
        armed.halt()
        assert stays_at_rest(plant, armed)
        armed.travel([plant.rig.home])
        assert is_at(plant, plant.rig.home)

    @pytest.mark.parametrize("pose", [0, -1])
    def test_a_stop_holds_the_arm_near_where_it_was_whichever_way_it_went(self, plant, armed, pose):
        ends = [plant.rig.home, way_in(plant)[0]]
        armed.travel([ends[pose]])
        armed.arm.follow([ends[-1 - pose]], plant.crawl, 0.2)
        poll_until(lambda: not is_at(plant, ends[pose]), "the arm to set off", armed)
        before = plant.position
        armed.halt()
        assert math.dist(plant.position, before) < math.dist(*ends) / 2
        assert math.dist(plant.position, ends[-1 - pose]) < math.dist(*ends)

    def test_a_stop_that_cannot_be_measured_is_said_not_to_have_happened(self, plant, armed):
        set_off(plant, armed)
        plant.misbehave(Fault.SILENCE)
        with pytest.raises(NotStopped, match="NOT stopped"):
            armed.halt()

    def test_closing_in_mid_motion_halts_it(self, plant, armed):
        set_off(plant, armed)
        armed.stop()
        armed.close()
        plant.let_pass(0.3)
        halted = plant.position
        plant.let_pass(0.3)
        assert is_at(plant, halted)
        assert not is_at(plant, way_in(plant)[-1])

    @pytest.mark.parametrize("fault", [Fault.SILENCE, Fault.DROP, Fault.ALARM])
    def test_a_mishap_is_a_fault_and_a_new_driver_recovers(self, plant, connect, armed, fault):
        set_off(plant, armed)
        misbehave(plant, fault)
        with pytest.raises(DriverFault) as raised:
            armed.rest()
        assert "driver-waited" not in dict(raised.value.words.plain), "the driver itself must notice"
        armed.close()
        plant.let_pass(0.1)
        plant.behave()
        plant.let_pass(0.1)
        again = connect()
        again.enable()
        again.travel([plant.rig.home])
        assert is_at(plant, plant.rig.home)

    def test_corrupt_replies_never_pass_for_arrival(self, plant, armed):
        plant.misbehave(Fault.CORRUPT)
        with suppress(DriverFault):
            for pose in (*way_in(plant), plant.rig.home):
                armed.arm.follow([pose], 0.4, 0.2)
                poll_until(lambda: not armed.arm_status.moving, "arrival or a fault", armed)
                assert is_at(plant, pose)

    def test_a_held_arm_does_not_arrive(self, plant, armed):
        if not self.feedback:
            pytest.skip("without feedback, a controller counts on when the arm is held")
        plant.misbehave(Fault.STALL)
        with pytest.raises(DriverFault, match=r"stalled|did not arrive|stopped short"):
            armed.travel(way_in(plant))

    def test_one_chip_goes_for_each_one_taken(self, plant, armed):
        for chips in (1, 2):
            take_chip(plant, armed)
            armed.stop()
            linger(plant, armed, 0.2)
            assert len(plant.releases) == chips - 1
            armed.grip(Grip.OPEN)
            assert len(plant.releases) == chips
            armed.grip(Grip.OPEN)
            assert len(plant.releases) == chips

    def test_a_held_chip_outlasts_a_new_connection(self, plant, connect, armed):
        take_chip(plant, armed)
        armed.close()
        again = connect()
        again.enable()
        linger(plant, again, 0.3)
        assert len(plant.releases) == 0

    def test_a_silent_gripper_is_not_taken_to_have_let_go(self, plant, armed):
        take_chip(plant, armed)
        plant.misbehave(Fault.SILENCE, gripper=True)
        with pytest.raises(DriverFault):
            armed.grip(Grip.OPEN)
