"""What is particular to the Epson and Firmata drivers, and to the drivers' keys and wiring."""

import math
import signal
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace

import pytest

from c4_arm.drivers.interface import DriverFault, Grip
from c4_arm.drivers.owi.settings import ArmSettings
from c4_arm.emulators.cable import Fault
from c4_arm.emulators.emulated_rig import EmulatedRig
from c4_arm.emulators.epson import EpsonController
from c4_arm.motion.hardware import Hardware
from c4_arm.rig import rig_file, schema
from c4_graph.errors import UsageError
from support.emulated import CONFIG, SteppedRig, example, poll_until


@pytest.fixture
def wired(monkeypatch):
    """The emulators of an example, and its drivers with `settings` that the emulators know nothing of."""
    with ExitStack() as stack:

        def wire(name, settings=None, device=None, **changes):
            emulated = stack.enter_context(SteppedRig(example(name, **changes), monkeypatch))
            emulated.arm.device = device or emulated.arm.device
            hardware = Hardware(replace(emulated.rig, settings={**emulated.rig.settings, **(settings or {})}))
            stack.callback(hardware.close)
            return emulated, hardware

        yield wire


def arm(hardware):
    hardware.connect()
    hardware.enable()
    return hardware.rig.layouts["connect4"].stations["column_1"].way_in


def test_epson_gets_motors_power_speed_and_acceleration_and_is_left_off(wired):
    emulated, hardware = wired("epson", epson__power="high", epson__password="s3cret", epson__terminator="cr")
    controller = emulated.arm.device
    hardware.travel(arm(hardware))
    assert (controller.motors_on, controller.high_power, controller.speed, controller.acceleration) == (
        True,
        True,
        40,
        20,
    )
    hardware.close()
    emulated.let_pass(0.1)
    assert not controller.motors_on


def test_epson_keeps_to_a_lowered_speed_limit(wired):
    emulated, hardware = wired("epson", joints__max_speed=math.radians(180))
    hardware.travel(arm(hardware))
    assert emulated.arm.device.speed == 10  # 40% of 180 deg/s, in percent of the fastest joint's 720


def test_epson_heartbeat_outlasts_the_idle_timeout_of_an_rc5(wired):
    emulated, hardware = wired("epson", device=EpsonController((0, 0, 0, 0, -1, 0), flags=10, idle_timeout=5.0))
    arm(hardware)
    poll_until(lambda: emulated.time > 12, "time to pass", hardware)
    emulated.let_pass(5.2)
    with pytest.raises(DriverFault, match="lost"):
        poll_until(lambda: emulated.time > 30, "the hang-up", hardware)


@pytest.mark.parametrize(
    ("settings", "state", "words"),
    [
        ({"epson.password": "guess"}, {}, "epson.password is wrong"),
        ({"epson.terminator": "lf", "epson.timeout": 0.5}, {}, "epson.terminator"),
        ({}, {"auto": False}, "not in Auto"),
        ({}, {"safeguard_open": True}, "safeguard"),
    ],
)
def test_epson_says_why_it_cannot_start(wired, settings, state, words):
    emulated, hardware = wired("epson", settings)
    vars(emulated.arm.device).update(state)
    with pytest.raises(DriverFault, match=words):
        arm(hardware)
    assert not emulated.arm.device.motors_on


def test_epson_names_the_controllers_error(wired):
    _, hardware = wired("epson")
    arm(hardware)
    hardware.arm.follow([(3.1, 0, 0, 0, -1, 0)], 0.4, 0.2)
    with pytest.raises(DriverFault, match="error 4001"):
        hardware.rest()


@pytest.mark.parametrize(("fault", "within"), [(Fault.STALL, 0.6), (Fault.SILENCE, 0.4), (Fault.ALARM, 0.4)])
def test_owi_cuts_the_drive_by_itself(wired, fault, within):
    emulated, hardware = wired("owi")
    hardware.arm.follow(arm(hardware), 1.0, 1.0)
    poll_until(lambda: emulated.arm.device.driven, "a motor to start", hardware)
    emulated.arm.misbehave(fault)
    began = emulated.time
    with pytest.raises(DriverFault):
        poll_until(lambda: False, "a fault", hardware)
    emulated.let_pass(0.01)
    assert not emulated.arm.device.driven
    assert emulated.time - began <= within


def test_owi_cannot_cut_the_drive_through_a_pulled_cable_but_does_on_reconnecting(wired):
    emulated, hardware = wired("owi")
    hardware.arm.follow(arm(hardware), 1.0, 1.0)
    poll_until(lambda: emulated.arm.device.driven, "a motor to start", hardware)
    emulated.arm.misbehave(Fault.DROP)
    with pytest.raises(DriverFault, match="lost"):
        hardware.rest()
    assert emulated.arm.device.driven, "the manual warns of this"
    hardware.close()
    emulated.arm.behave()
    emulated.arm.device.connected = lambda: None  # a board that does not restart when its port is opened
    hardware.connect()
    assert not emulated.arm.device.driven


def test_owi_names_a_motor_that_is_wired_backwards(wired):
    emulated, hardware = wired("owi", {"owi.forward": (23, 24, 26, 28), "owi.reverse": (22, 25, 27, 29)})
    with pytest.raises(DriverFault, match="base motor turns the wrong way"):
        hardware.travel(arm(hardware))
    emulated.let_pass(0.01)
    assert not emulated.arm.device.driven


def test_owi_works_with_a_potentiometer_that_counts_down_and_a_servo_on_the_same_board(monkeypatch):
    sections = example("owi", owi__counts_per_rad=[-217, 217, 200, 217], gripper="servo", servo__pin=44)
    values = {key: value for key, value in sections["arm"].items() if not key.startswith("owi.gripper")}
    values |= {"servo.port": values["owi.port"], "servo.open": 1000, "servo.closed": 2000}
    with SteppedRig({"arm": values}, monkeypatch) as emulated:
        hardware = Hardware(emulated.rig)
        way_in = arm(hardware)
        hardware.grip(Grip.CLOSE)
        hardware.travel(way_in)
        hardware.grip(Grip.OPEN)
        hardware.close()
    assert emulated.places("gripper opened") == [pytest.approx(way_in[-1], abs=0.03)]


def test_owi_gripper_feels_whether_it_holds_a_chip(wired):
    emulated, hardware = wired("owi")
    arm(hardware)
    assert [hardware.grip(Grip.CLOSE), hardware.grip(Grip.OPEN)] == [True, False]
    emulated.arm.device.jaws.motor.stops = (0.0, 1.0)
    assert hardware.grip(Grip.CLOSE) is False
    emulated.let_pass(0.01)
    assert not emulated.arm.device.driven


@pytest.mark.parametrize(
    ("name", "settings", "words"),
    [
        ("owi", {"owi.enable": (40, 3, 4, 5)}, "Pin 40 .* has no PWM"),
        ("owi", {"owi.port": "/nonexistent/port"}, "Cannot open owi.port"),
        ("grbl", {"grbl.port": "/nonexistent/port"}, "Cannot open grbl.port"),
        ("epson", {"servo.pin": 100}, "servo.pin"),
    ],
)
def test_wrong_wiring_is_named_on_connecting(wired, name, settings, words):
    with pytest.raises(DriverFault, match=words):
        wired(name, settings)[1].connect()


@pytest.mark.parametrize(("name", "words"), [("owi", "StandardFirmata"), ("grbl", "No GRBL")])
def test_a_port_with_other_firmware_is_named(wired, name, words):
    emulated, hardware = wired(name)
    emulated.arm.misbehave(Fault.SILENCE)
    with pytest.raises(DriverFault, match=words):
        hardware.connect()


@pytest.mark.parametrize(
    ("name", "changes", "key"),
    [
        ("epson", {"epson__password": "a\r\n$Start,0"}, "epson.password"),
        ("epson", {"epson__host": " "}, "epson.host"),
        ("epson", {"servo__open": 90}, "servo.open"),
        ("epson", {"servo__travel_time": 400}, "servo.travel_time"),
        ("grbl", {"grbl__axes": "XX"}, "grbl.axes"),
        ("grbl", {"home": [-185, -10]}, "home"),
        ("owi", {"owi__reverse": [22, 25, 27, 29]}, "owi.reverse"),
        ("owi", {"owi__zero": 100}, "owi.zero"),
        ("owi", {"owi__counts_per_rad": 3.8}, "owi.counts_per_rad"),
        ("owi", {"owi__gripper__open": 485}, "owi.gripper.open"),
    ],
)
def test_a_bad_key_is_refused_by_name(name, changes, key):
    with pytest.raises(UsageError, match=key):
        schema.parse(example(name, **changes)["arm"])


def test_a_driver_reads_typed_settings_with_one_value_for_each_joint():
    values = {key: value for key, value in example("owi", owi__zero=500)["arm"].items() if "counts_per" not in key}
    own = schema.parse(values).settings_of(ArmSettings)
    assert (own.zero, own.counts_per_rad, own.enable) == ((500.0,) * 4, (217.0,) * 4, (2, 3, 4, 5))


def test_a_fault_is_said_in_each_language_and_an_outside_drivers_text_is_kept(wired):
    with pytest.raises(DriverFault) as fault:
        arm(wired("epson", {"epson.password": "guess"})[1])
    assert fault.value.words.text("de").endswith("die Anmeldung mit Code 13 abgelehnt: epson.password ist falsch.")
    assert DriverFault("It { broke }.").words.text("es") == str(DriverFault("It { broke }.")) == "It { broke }."


def test_epson_refuses_a_straight_wrist_and_has_no_default_address():
    values = {key: value for key, value in example("epson")["arm"].items() if not key.startswith("connect4")}
    with pytest.raises(UsageError, match="home has joint 5 at zero"):
        schema.parse(schema.with_poses(values, {"home": (0.0,) * 6}))
    del values["epson.host"]
    with pytest.raises(UsageError, match=r"epson\.host is missing"):
        schema.parse(values)


def test_a_rig_that_cannot_be_wholly_emulated_is_refused():
    with pytest.raises(UsageError, match="ros2_control"), EmulatedRig(example("ros2_control")):
        pass


def test_the_emulators_run_on_their_own_in_real_time():
    command = [sys.executable, "-m", "c4_arm.emulators", str(CONFIG / "grbl.yaml")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as emulators:
        try:
            rig = rig_file.load_rig(emulators.stdout.readline().removeprefix("ready --rig ").strip())
            hardware = Hardware(replace(rig, settings={**rig.settings, "grbl.timeout": 60.0}))
            hardware.connect()
            print("alarm", file=emulators.stdin, flush=True)
            with pytest.raises(DriverFault, match="limit switch"):
                hardware.rest()
            hardware.close()
        finally:
            emulators.send_signal(signal.SIGTERM)
    assert emulators.returncode == 0
