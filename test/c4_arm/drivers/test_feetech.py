"""What the SO-101's driver does beyond the contract, against the emulated bus; and that bus against another client."""

import math
import subprocess
import sys
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from c4_arm.drivers.feetech import port, servos
from c4_arm.drivers.feetech.calibration import Calibration, Step
from c4_arm.drivers.interface import DriverFault, Grip, NotCalibrated
from c4_arm.emulators import feetech as emulator
from c4_arm.emulators.feetech import COUNT, TRAVEL, FeetechBus, SimpleMechanics
from c4_arm.emulators.wire import Mischief, SerialWire
from c4_arm.motion.hardware import Hardware
from c4_arm.moves import goals
from c4_arm.moves.operator import Operator
from c4_arm.rig import rig_file, schema
from c4_bringup.commands.doctor import servos as doctor
from c4_bringup.commands.doctor.finding import Patient
from c4_graph.journal import Journal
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
    bench.arm.misbehave(Mischief.STALL)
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
    operator = Operator(rig, Journal(None))
    operator.start()
    with closing(operator):
        assert operator.reset() is None
        if case == "stop":
            assert operator.stop() is None
        if case == "fault":
            bench.arm.misbehave(Mischief.ALARM)
        if case in ("fault", "sent"):
            operator.do(goals.Step("go_to", "connect4", 0, 6))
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
    arm = SimpleNamespace(device=str(bench.arm.path), vid=0x1A86, pid=0x55D3)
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
    lines = [str(line) for line in doctor.check(Patient(bench.sections, "", "connect4", "", "", ""))]
    assert [line.split()[0] for line in lines] == ["ok", "FAIL", "FAIL", "ok", "ok", "ok"]
    assert "7.4 V" in lines[0]
    assert "too hot" in lines[1]
    assert "c4 setup" in lines[2]
    assert torques(bench) == [0] * 6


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
    with SerialWire(bus, tmp_path / "port") as wire:
        command = [sys.executable, "-c", OTHER_CLIENT, str(wire.path)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    lows = [servo.word(emulator.MIN) for servo in bus.servos]
    assert (done.stderr, done.stdout) == ("", f"True;{[31] * 6};{lows}\n")
    assert bus.position[4] == pytest.approx((1000 - 2047.5) * COUNT, abs=2 * COUNT)
    assert bus.servos[5].memory[emulator.TORQUE] == 1
