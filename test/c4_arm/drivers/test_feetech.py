"""What the SO-101's driver does beyond the contract, against the emulated bus; and that bus against another client."""

import math
import re
import subprocess
import sys
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from c4_arm.drivers.feetech import port, servos
from c4_arm.drivers.feetech.calibration import Calibration, Step
from c4_arm.drivers.feetech.sag import Sag
from c4_arm.drivers.interface import DriverFault, Grip, NotCalibrated
from c4_arm.emulators import feetech as emulator
from c4_arm.emulators.cable import Fault, SerialCable
from c4_arm.emulators.feetech import COUNT, TRAVEL, FeetechBus, SimpleMechanics
from c4_arm.motion.hardware import Hardware
from c4_arm.moves import goals
from c4_arm.moves.runner import GoalRunner
from c4_arm.rig import rig_file, schema
from c4_arm.rig.safety import along
from c4_graph.journal import Journal
from c4_setup.doctor import servos as doctor
from c4_setup.doctor.finding import Checkup
from support.emulated import SteppedRig, poll_until

FAR = (0.5, 0.6, -0.5, 0.0, 0.3)  # stretched out, where it sags most


@pytest.fixture(scope="module")
def sections():
    return rig_file.load(Path(__file__).with_name("feetech.yaml"))


@pytest.fixture
def bench(sections, monkeypatch):
    with SteppedRig(sections, monkeypatch) as emulated, ExitStack() as stack:

        def connect(enable=True):
            hardware = stack.enter_context(closing(Hardware(emulated.rig)))
            hardware.connect()
            if enable:
                hardware.enable()
            return hardware

        emulated.connect, emulated.bus = connect, emulated.arm.device
        yield emulated


def replace_bus(bench, **options):
    bench.bus = bench.arm.device = FeetechBus(bench.bus.mechanics, **options)


def linger(bench, hardware, seconds):
    end = bench.time + seconds
    poll_until(lambda: bench.time >= end, "time to pass", hardware)


def record(bench):
    trail, advance = [], bench.bus.advance
    bench.bus.advance = lambda seconds: (advance(seconds), trail.append(bench.bus.position))
    return trail


def torques(bench):
    return [servo.memory[emulator.TORQUE] for servo in bench.bus.servos]


def test_the_drivers_name_is_enough_for_a_rig():
    rig = schema.parse({"driver": "feetech"})
    assert (rig.gripper, rig.settings["feetech.port"]) == ("feetech", "auto")
    assert rig.model.joints == rig.joints
    assert [joint.name for joint in rig.joints] == [servos.NAMES[servo] for servo in servos.JOINTS]
    for servo, joint in enumerate(rig.joints[:4], 1):
        assert servos.SPANS[servo] == pytest.approx((joint.high - joint.low) / COUNT, abs=2)


def test_angles_come_from_the_calibration_in_the_servos(bench):
    errors = (0.02, -0.03, 0.01, 0.0, 0.17)
    replace_bus(bench, zero_errors=errors)
    expected = [angle + error for angle, error in zip(bench.bus.position, errors, strict=True)]
    assert bench.connect(enable=False).position == pytest.approx(expected, abs=1.5 * COUNT)


def test_sag_is_expected_from_where_the_arm_stopped_and_not_from_a_corner_that_it_passed():
    sag, out, lift = Sag(), np.array([0, 1.0, 0, 0, 0]), np.array([0, -0.04, 0, 0, 0])
    sag.learn(0.2 * out, 0 * lift, at_rest=False)
    sag.learn(0 * out, lift, at_rest=True)
    assert sag.expected(0.15 * out + (1, 0, 0, 0, 1)) is lift  # the pan and the roll change no weight
    assert sag.expected(0.4 * out) is None


def test_it_does_not_sink_past_the_end_of_a_way_that_it_has_never_gone(bench):
    hardware = bench.connect()
    hardware.travel([(0.0, -1.0, 1.0, 0.5, 0.0)])
    trail = record(bench)
    hardware.travel([(0.5, 0.45, -0.5, 0.0, 0.3), FAR])
    assert max(pose[1] for pose in trail) < FAR[1] + 0.01


def test_a_long_turn_at_full_drive_does_not_trip_the_overload_protection(bench):
    hardware, joints = bench.connect(), bench.bus.mechanics
    advance = joints.advance

    def on_a_weak_supply(seconds, commands):
        before = joints.angles[4]
        advance(seconds, commands)
        joints.loads[4] = np.clip((joints.angles[4] - before) / seconds, -1, 1)  # full drive at 1 rad/s

    joints.advance = on_a_weak_supply
    for roll in (1.6, -1.6):
        hardware.travel([(0.0, -1.0, 1.0, 0.5, roll)], 0.35)
        assert bench.bus.position[4] == pytest.approx(roll, abs=0.01)


def test_sag_is_made_up_for_through_corrupt_replies(bench):
    replace_bus(bench, corrupt=0.1, seed=1)
    hardware = bench.connect()
    hardware.travel([FAR])
    linger(bench, hardware, 0.5)
    assert bench.bus.position == pytest.approx(FAR, abs=0.005)
    shoulder = bench.bus.servos[1]
    assert (shoulder.word(emulator.POSITION) - shoulder.word(emulator.GOAL)) * COUNT > 0.02, "it does sag"


def test_an_arm_guided_by_hand_is_followed_and_taken_up_with_no_jump(bench):
    hardware = bench.connect()
    hardware.grip(Grip.CLOSE)
    hardware.relax()
    assert torques(bench) == [0, 0, 0, 0, 0, 1]
    bench.bus.mechanics.angles[:5] = FAR  # far from the goals that the servos still have
    linger(bench, hardware, 0.2)
    hardware.halt()
    assert torques(bench)[:5] == [0] * 5
    assert hardware.position == pytest.approx(FAR, abs=2 * COUNT)
    with pytest.raises(DriverFault, match="torque is off"):
        hardware.travel([bench.rig.home])
    trail = record(bench)
    hardware.enable()
    assert max(math.dist(place, FAR) for place in trail) < 0.05
    assert bench.bus.position == pytest.approx(FAR, abs=0.008)
    assert hardware.holding


def test_stops_and_new_connections_do_not_let_it_sink(bench):
    hardware = bench.connect()
    hardware.travel([FAR])
    for _ in range(4):
        hardware.halt()
        hardware.close()
        hardware = bench.connect()
    assert torques(bench) == [1] * 6
    assert bench.bus.position == pytest.approx(FAR, abs=0.008)


def test_a_blocked_arm_stops_pushing_before_it_trips(bench):
    hardware = bench.connect()
    bench.arm.misbehave(Fault.STALL)
    with pytest.raises(DriverFault, match=r"shoulder_lift \(servo 2\) stalled"):
        hardware.travel([FAR])
    assert all(abs(s.word(emulator.GOAL) - s.word(emulator.POSITION)) * COUNT < 0.06 for s in bench.bus.servos)


@pytest.mark.parametrize(
    ("address", "value", "words"),
    [
        (emulator.ID, 9, r"no answer from wrist_flex \(servo 4\)\."),
        (emulator.TEMPERATURE, 66, r"wrist_flex \(servo 4\) is too hot, at 66"),
        (emulator.STATUS, emulator.OVERLOAD_ERROR, r"wrist_flex \(servo 4\) is overloaded"),
        (emulator.VOLTAGE, 120, r"wrist_flex \(servo 4\) has the wrong voltage, 12.0 V"),
        (emulator.TORQUE, 0, r"torque went off in wrist_flex \(servo 4\)"),
    ],
)
def test_an_ailing_servo_is_named(bench, address, value, words):
    hardware = bench.connect()
    bench.bus.servos[3].memory[address] = value
    with pytest.raises(DriverFault, match=words):
        linger(bench, hardware, 2)


def test_the_jaw_holds_without_tripping_and_knows_when_it_is_empty(bench):
    bench.bus.servos[5].memory[emulator.TRIP_TORQUE] = 15  # below the usual squeeze
    hardware = bench.connect()
    assert hardware.grip(Grip.CLOSE) is True
    linger(bench, hardware, 2.5)
    assert hardware.holding is True
    bench.bus.mechanics.chip = None  # it slips out
    linger(bench, hardware, 0.3)
    assert hardware.holding is False
    assert [hardware.grip(Grip.OPEN), hardware.grip(Grip.CLOSE)] == [False, False]


def test_the_jaw_is_ajar_only_after_a_chip_and_opens_wide_after_a_miss(bench):
    hardware, mechanics = bench.connect(), bench.bus.mechanics

    def opening(*grips):
        assert [hardware.grip(grip) for grip in grips][-1] is False
        linger(bench, hardware, 0.3)
        return mechanics.angles[emulator.JAW] - TRAVEL[emulator.JAW][0]

    assert opening(Grip.AJAR) == pytest.approx(0.35, abs=0.01)
    assert opening(Grip.CLOSE, Grip.AJAR, Grip.AJAR) == pytest.approx(0.0875 + 0.17, abs=0.01)
    assert len(bench.places("gripper opened")) == 1
    mechanics.chip = None
    assert opening(Grip.CLOSE, Grip.AJAR) == pytest.approx(0.35, abs=0.01)


@pytest.mark.parametrize("lag", [0.04, 0.12])
def test_rounded_corners_save_time_and_keep_to_the_lines(bench, lag):
    hardware, home, took = bench.connect(), bench.rig.home, []
    bench.bus.mechanics.LAG, bench.bus.supply = lag, math.inf  # the emulator takes lag for load
    way = [*bench.rig.layouts["connect4"].stations["dispenser"].way_in, FAR, home]
    hardware.travel(way)
    for rounded in (False, True):
        trail, began = record(bench), bench.time
        hardware.travel(way, rounded=rounded)
        took.append(bench.time - began)
    assert took[1] < took[0] - 0.1
    assert np.abs(np.array(trail)[:, None] - along([home, *way], 0.002)).max(axis=2).min(axis=1).max() < 3 * 0.008


def test_a_corner_that_takes_up_a_joints_play_is_reached_more_nearly(bench):
    hardware, home, peaks = bench.connect(), bench.rig.home, []
    for rounded in (False, False, True):
        trail = record(bench)
        hardware.travel([(0.9, *home[1:]), (0.89, -0.5, *home[2:])], rounded=rounded)
        assert bench.bus.position[0] == pytest.approx(0.89, abs=0.008)
        peaks.append(min(math.dist(place, (0.9, *home[1:])) for place in trail))
        hardware.travel([home])
    assert peaks[2] < min(peaks[1], 0.006)


def test_a_jaw_that_stays_tripped_asks_for_a_power_cycle(bench):
    bench.bus.servos[5].memory[emulator.STATUS] = emulator.OVERLOAD_ERROR
    with pytest.raises(DriverFault, match=r"gripper \(servo 6\) is overloaded.*off and on"):
        bench.connect()


@pytest.mark.parametrize("calibrated", [False, True])
def test_a_guided_calibration_lasts_and_gives_true_angles(bench, calibrated):
    replace_bus(bench, calibrated=calibrated, zero_errors=[0.3] * 4, corrupt=0.05)
    if not calibrated:
        with pytest.raises(NotCalibrated, match="c4 setup"):
            bench.connect()
    angles = bench.bus.mechanics.angles
    before = [bytes(servo.eeprom) for servo in bench.bus.servos]
    with closing(Calibration(bench.rig.settings["feetech.port"])) as calibration:
        with pytest.raises(DriverFault, match="not the next step"):
            calibration.finish()
        calibration.start()
        angles[:] = [0.1, -0.2, 0.15, -0.1, 0.0, 0.5]  # by eye
        bench.let_pass(0.02)
        calibration.set_middle()
        for index in (0, 1, 2, 3, 5):
            with pytest.raises(DriverFault, match=r"stop to stop.*gripper"):
                calibration.finish()
            for end in TRAVEL[index]:
                angles[index] = end
                bench.let_pass(0.02)
                calibration.poll()
        assert [bytes(servo.eeprom) for servo in bench.bus.servos] == before
        saved = calibration.finish()
        assert calibration.step is Step.DONE
    assert saved["wrist_roll"] == {"id": 5, "drive_mode": 0, "homing_offset": 1989, "range_min": 0, "range_max": 4095}
    bench.bus.power_cycle()
    angles[:5] = FAR
    bench.let_pass(0.02)
    assert bench.connect(enable=False).position == pytest.approx(FAR, abs=2 * COUNT)


@pytest.mark.parametrize(
    ("case", "words"),
    [("rest", ""), ("no rest", "no rest pose"), ("stop", "after a stop"), ("fault", "a fault"), ("sent", "was sent")],
)
def test_on_exit_the_torque_goes_off_only_at_rest(bench, capsys, case, words):
    rig = replace(bench.rig, rest=None) if case == "no rest" else bench.rig
    station = rig.layouts["connect4"].stations["column_7"]
    bench.bus.mechanics.angles[:5] = station.at
    bench.let_pass(0.02)
    runner = GoalRunner(rig, Journal(None))
    runner.start()
    with closing(runner):
        assert runner.reset() is None
        if case == "stop":
            assert runner.stop() is None
        if case == "fault":
            bench.arm.misbehave(Fault.ALARM)
        if case in ("fault", "sent"):
            runner.do(goals.Step("go_to", "connect4", 0, 6))
        trail = record(bench)
    said = capsys.readouterr().err
    if case == "rest":
        assert (said, torques(bench)) == ("", [0] * 6)
        assert bench.bus.position == pytest.approx(rig.rest, abs=0.01)
        assert all(min(math.dist(place, pose) for place in trail) < 0.04 for pose in (station.over, rig.home))
    else:
        assert "still holding itself up" in said
        assert words in said
        assert torques(bench) == [1] * 6
        assert bench.bus.position == pytest.approx(station.at, abs=0.02)


def test_the_port_is_found_only_among_the_boards_own_kind(bench, monkeypatch, tmp_path):
    arm = SimpleNamespace(device=str(bench.arm.path), vid=0x1A86, pid=0x55D3, serial_number=None)
    leader = SimpleNamespace(device=str(tmp_path / "leader"), vid=0x1A86, pid=0x55D3)
    arduino = SimpleNamespace(device=str(tmp_path / "arduino"), vid=0x1A86, pid=0x7523)
    plugged = [arduino]
    monkeypatch.setattr(port.list_ports, "comports", lambda: plugged)
    bench.rig = replace(bench.rig, settings={**bench.rig.settings, "feetech.port": "auto"})
    with pytest.raises(DriverFault, match=r"No SO-101.*arduino, name that as feetech\.port"):
        bench.connect()
    plugged += [arm, leader]
    with pytest.raises(DriverFault, match="Several ports") as fault:
        bench.connect()
    assert arm.device in str(fault.value)
    assert leader.device in str(fault.value)
    plugged.remove(leader)
    assert bench.connect(enable=False).position == pytest.approx(bench.rig.home, abs=2 * COUNT)
    with pytest.raises(port.PortInUse):
        bench.connect()


def test_the_doctor_reports_each_servo(bench):
    bench.bus.servos[1].memory[emulator.TEMPERATURE] = 68
    bench.bus.servos[2].put(emulator.MAX, 2000)
    lines = [str(line) for line in doctor.check(Checkup(bench.sections, "", "connect4", "", "", ""))]
    assert [line.split()[0] for line in lines] == ["ok", "FAIL", "FAIL", "ok", "ok", "ok"]
    assert "firmware 3.10 and 5.0 V" in lines[0]
    assert "too hot" in lines[1]
    assert "c4 setup" in lines[2]
    assert torques(bench) == [0] * 6


def test_noisy_samples_do_not_stop_the_arm_and_true_heat_among_them_does(bench):
    hardware, seen, as_read = bench.connect(), [], bench.bus._as_read
    bench.bus._as_read = lambda servo: (seen.append(as_read(servo)), seen[-1])[1]
    for _ in range(5):
        hardware.travel([FAR, bench.rig.home])
    assert max(memory[emulator.TEMPERATURE] for memory in seen) > 90
    for error in (emulator.HEAT_ERROR, emulator.VOLTAGE_ERROR, emulator.CURRENT_ERROR, emulator.OVERLOAD_ERROR):
        assert any(memory[emulator.STATUS] & error for memory in seen)
    bench.bus.servos[1].memory[emulator.TEMPERATURE] = 66
    with pytest.raises(DriverFault, match=r"shoulder_lift \(servo 2\) is too hot, at 66"):
        hardware.travel([FAR])
    assert math.dist(bench.bus.position, FAR) > 1, "it stopped early"


@pytest.mark.parametrize("sample", range(1, 7))
def test_one_noisy_sample_fails_neither_the_doctor_nor_arming(bench, sample):
    reads, as_read = [], bench.bus._as_read

    def spoil(servo):
        memory = as_read(servo)
        reads.append(servo)
        if reads.count(servo) == sample + 1:
            memory[emulator.TEMPERATURE] = 90
        return memory

    bench.bus._as_read = spoil
    lines = [str(line) for line in doctor.check(Checkup(bench.sections, "", "connect4", "", "", ""))]
    assert ["at 31 degrees" in line for line in lines] == [True] * 6
    hardware = bench.connect(enable=False)
    reads.clear()
    hardware.enable()
    assert torques(bench) == [1] * 6


def test_the_wrong_voltage_names_the_supplies_that_the_docs_do(bench):
    bench.bus.servos[0].memory[emulator.VOLTAGE] = 120
    with pytest.raises(DriverFault, match=r"12\.0 V.*7\.4 V servos.*5 V and 4 A.*12 V servos.*12 V and 5 A"):
        bench.connect()
    assert torques(bench) == [0] * 6
    page = (Path(__file__).parents[3] / "docs/so101.md").read_text()
    assert re.search(r"\| 7\.4 V.*5 V and 4 A.*\n\| 12 V.*12 V and 5 A", page)


@pytest.mark.parametrize("deaf", [0.0, emulator.BOOT])
@pytest.mark.parametrize("index", [0, emulator.JAW])
def test_a_servo_that_restarts_in_mid_move_is_named_and_never_runs_without_its_limits(bench, index, deaf):
    hardware, servo = bench.connect(), bench.bus.servos[index]
    limits, found = (servo.word(emulator.SPEED), servo.word(emulator.TORQUE_LIMIT)), set()
    hardware.arm.follow([FAR], 0.3, 0.3)
    hardware.gripper.start(Grip.CLOSE)
    linger(bench, hardware, 0.06)
    servo.restart(deaf)
    advance = bench.bus.advance

    def watch(seconds):
        if servo.memory[emulator.TORQUE]:
            found.add((servo.word(emulator.SPEED), servo.word(emulator.TORQUE_LIMIT)))
        advance(seconds)

    bench.bus.advance = watch
    with pytest.raises(DriverFault, match=rf"restarted \w+ \(servo {index + 1}\).*5 V and 4 A"):
        hardware.rest()
    hardware.close()
    bench.let_pass(0.1)
    assert found == (set() if deaf else {limits}), "only a goal that was already on its way may reach it"
    bench.connect().travel([FAR])
    assert bench.bus.position == pytest.approx(FAR, abs=0.008)


def test_a_supply_that_is_too_weak_restarts_a_servo_that_bears_the_weight(bench):
    hardware = bench.connect()
    bench.bus.supply = 1.0
    with pytest.raises(DriverFault, match=r"restarted (shoulder_lift|elbow_flex)"):
        hardware.travel([FAR])


def test_factory_servos_are_set_as_lerobot_sets_them_and_only_once(bench):
    each, jaw = bench.bus.servos, bench.bus.servos[5]

    def settings():
        limits = jaw.word(emulator.MAX_TORQUE), jaw.word(emulator.MAX_CURRENT), jaw.memory[emulator.TRIP_TORQUE]
        return {(one.memory[emulator.P_GAIN], round(one.acceleration * COUNT, 1)) for one in each}, limits

    bench.connect(enable=False).close()
    assert settings() == ({(32, 7.7)}, (1000, 500, 80)), "looking changes nothing"
    bench.connect().close()
    assert settings() == ({(16, 39.0)}, (500, 250, 25))
    assert [one.memory[emulator.LOCK] for one in each] == [1] * 6
    saves = [one.saves for one in each]
    bench.bus.power_cycle()
    each[0].memory[emulator.LOCK] = 0  # as LeRobot leaves it
    each[1].memory[emulator.P_GAIN] = 40  # by another program
    bench.connect()
    assert settings() == ({(16, 39.0)}, (500, 250, 25))
    assert [one.saves - before for one, before in zip(each, saves, strict=True)] == [0, 1, 0, 0, 0, 0]


def test_an_emulated_cap_counts_once_the_acceleration_is_written_after_it():
    def turned(*writes):
        bus = FeetechBus()
        for data in (*writes, [emulator.GOAL, 0, 12]):
            bus.servos[0].write(bytes(data))
        for _ in range(10):
            bus.advance(0.01)
        return bus.position[0]

    cap, acceleration = [emulator.ACCELERATION_CAP, 254], [emulator.ACCELERATION, 254]
    assert turned(acceleration, cap) == turned() < turned(cap, acceleration) / 4


@pytest.mark.parametrize(
    ("minors", "words"),
    [
        ((10, 10, 9, 10, 10, 10), r": elbow_flex \(servo 3\) has 3\.9\. Update.*3\.10 or later.*FD"),
        ((9,) * 6, r"servo 1\) has 3\.9.*servo 6\) has 3\.9\. Update"),
        ((11, 11, 11, 11, 11, 10), r": gripper \(servo 6\) has 3\.10\. Update.*3\.11 or later"),
        ((9, 9, 9, 9, 9, None), r"servo 5\) has 3\.9\. Update"),  # one reply never gets through
    ],
)
def test_old_or_mixed_firmware_is_refused_with_its_cure(bench, minors, words):
    for servo, minor in zip(bench.bus.servos, minors, strict=True):
        servo.memory[emulator.MINOR], servo.plugged = minor or 0, minor is not None
    with pytest.raises(DriverFault, match=words):
        bench.connect()


def hold_up(bench, seconds):
    """The emulator gets no time for that long, and then finds all that was sent."""
    end, tick = bench.time + seconds, bench.arm.tick
    bench.arm.tick = lambda: bench.time >= end and tick()


def test_a_busy_computer_is_not_a_silent_bus_and_a_silent_bus_is_soon_reported(bench):
    hardware = bench.connect()
    hardware.arm.follow([FAR], 0.6, 0.5)
    hardware.gripper.start(Grip.CLOSE)
    hold_up(bench, 3.7)
    linger(bench, hardware, 0.2)
    bench.time += 3  # the driver gets no time either
    hardware.rest()
    assert bench.bus.position == pytest.approx(FAR, abs=0.008)
    bench.arm.misbehave(Fault.SILENCE)
    with pytest.raises(DriverFault, match="No servo answers"):
        linger(bench, hardware, 1.2)


def test_a_simulator_is_waited_for_and_no_cable_is_blamed(bench, tmp_path):
    link = tmp_path / schema.SIMULATED_PORT
    bench.rig = replace(bench.rig, settings={**bench.rig.settings, "feetech.port": str(link)})
    with pytest.raises(DriverFault, match="simulator is not running"):
        bench.connect()
    link.symlink_to(bench.arm.path)
    hold_up(bench, 5)
    hardware = bench.connect()
    assert torques(bench) == [1] * 6
    bench.arm.misbehave(Fault.SILENCE)
    with pytest.raises(DriverFault, match="simulator does not answer"):
        linger(bench, hardware, 9)


OTHER_CLIENT = """
import sys, time, rustypot
bus, ids = rustypot.Sts3215PyController(sys.argv[1], 1_000_000, 30.0), [1, 2, 3, 4, 5, 6]
print(bus.ping(3), bus.sync_read_present_temperature(ids), bus.sync_read_raw_min_angle_limit(ids), sep=";")
bus.sync_write_raw_goal_position([1, 5], [2500, 1000])
bus.write_torque_enable(6, True)
while bus.sync_read_raw_present_position([1, 5]) != [2500, 1000]:
    time.sleep(0.02)
"""


def test_an_independent_client_reads_and_moves_the_emulated_bus(tmp_path):
    """In a process of its own, since it may hold the interpreter while it waits for the wire's thread."""
    pytest.importorskip("rustypot")
    bus = FeetechBus(SimpleMechanics())
    with SerialCable(bus, tmp_path / "port") as wire:
        command = [sys.executable, "-c", OTHER_CLIENT, str(wire.path)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    lows = [servo.word(emulator.MIN) for servo in bus.servos]
    assert (done.stderr, done.stdout) == ("", f"True;{[31] * 6};{lows}\n")
    assert bus.position[4] == pytest.approx((1000 - 2047.5) * COUNT, abs=2 * COUNT)
    assert bus.servos[5].memory[emulator.TORQUE] == 1
