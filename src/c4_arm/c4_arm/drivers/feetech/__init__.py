"""LeRobot's SO-101: six Feetech STS3215 servos on one serial bus, as arm and as gripper."""

from c4_arm.drivers.feetech.arm import FeetechArm
from c4_arm.drivers.feetech.bus import Bus
from c4_arm.drivers.feetech.gripper import FeetechGripper
from c4_arm.drivers.feetech.port import AUTOMATIC
from c4_arm.drivers.feetech.servos import JOINTS
from c4_arm.drivers.interface import Arm, Driver, Gripper, Wiring
from c4_arm.keys import Key
from c4_arm.rig import Rig
from c4_graph.errors import UsageError

PORT = {"feetech.port": Key(str, "The controller board's serial port, such as /dev/ttyACM0, or auto", AUTOMATIC)}


def _bus(rig: Rig, wiring: Wiring) -> Bus:
    return wiring.shared("feetech", lambda: Bus(rig.settings["feetech.port"]))


def _check_arm(rig: Rig) -> None:
    if [joint.unit for joint in rig.joints] != ["rad"] * len(JOINTS):
        raise UsageError(f"joints.names must be {len(JOINTS)} turning joints for the feetech driver: servos 1 to 5")


def _check_gripper(rig: Rig) -> None:
    if rig.settings["feetech.jaw_open"] < 2 * rig.settings["feetech.jaw_empty"]:
        raise UsageError(
            "feetech.jaw_open must be at least twice feetech.jaw_empty, or c4 cannot tell whether the jaws hold a chip"
        )


ARM: Driver[Arm] = Driver(
    keys=PORT,
    make=lambda rig, wiring: FeetechArm(rig, _bus(rig, wiring)),
    check=_check_arm,
    defaults={
        "model": "so101",
        "speed": 0.6,
        "acceleration": 0.5,
        "joints.max_speed": 3.0,  # on 5 V, the 7.4 V servo turns at under 4 rad/s with no load
        "joints.max_acceleration": 20.0,
        "joints.tolerance": 0.008,  # five counts
    },
)
GRIPPER: Driver[Gripper] = Driver(
    keys={
        **PORT,
        "feetech.jaw_open": Key(float, "How far the jaw opens, measured from shut", 0.35, (0.05, 1.9), unit="rad"),
        "feetech.jaw_empty": Key(
            float, "How near to shut the jaw must close to count as empty", 0.035, (0.005, 0.9), unit="rad"
        ),
        "feetech.jaw_torque": Key(
            float, "The force of the grip, as a fraction of the servo's maximum", 0.2, (0.05, 0.5)
        ),
    },
    make=lambda rig, wiring: FeetechGripper(rig, _bus(rig, wiring)),
    check=_check_gripper,
)
