"""LeRobot's SO-101: six Feetech STS3215 servos on one serial bus, as arm and as gripper."""

from c4_arm.drivers.feetech.arm import FeetechArm
from c4_arm.drivers.feetech.bus import BusSettings as BusSettings
from c4_arm.drivers.feetech.gripper import FeetechGripper, JawSettings
from c4_arm.drivers.feetech.servos import JOINTS
from c4_arm.drivers.interface import Arm, Driver, Gripper
from c4_arm.rig import Rig
from c4_graph.errors import UsageError

DEFAULTS = {
    "model": "so101",
    "speed": 0.6,
    "acceleration": 0.5,
    "joints.max_speed": 3.0,  # on 5 V, the 7.4 V servo turns at under 4 rad/s with no load
    "joints.max_acceleration": 20.0,
    "joints.tolerance": 0.008,  # five counts
}


def _check_arm(rig: Rig) -> None:
    if [joint.unit for joint in rig.joints] != ["rad"] * len(JOINTS):
        raise UsageError(f"joints.names must be {len(JOINTS)} turning joints for the feetech driver: servos 1 to 5")


def _check_gripper(rig: Rig) -> None:
    own = rig.settings_of(JawSettings)
    if own.jaw_open < 2 * own.jaw_empty:
        raise UsageError(
            "feetech.jaw_open must be at least twice feetech.jaw_empty, or c4 cannot tell whether the jaws hold a chip"
        )


ARM: Driver[Arm] = Driver(BusSettings, FeetechArm, _check_arm, DEFAULTS)
GRIPPER: Driver[Gripper] = Driver(JawSettings, FeetechGripper, _check_gripper)
