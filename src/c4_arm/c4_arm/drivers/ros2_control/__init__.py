"""The keys of the driver for any ros2_control arm or gripper. ROS is imported only when one is made."""

import re
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from c4_arm.drivers.interface import Arm, Driver, Gripper, Wiring
from c4_arm.rig import DriverSettings, Rig
from c4_graph.errors import UsageError
from c4_graph.settings import about

ROS_NAME = re.compile(r"/?[A-Za-z_]\w*(/[A-Za-z_]\w*)*", re.ASCII)
NAMES = ("ros2_control.joint_states", "ros2_control.controller", "ros2_control.gripper_controller")
GAP = "in the joint's own unit, metres or radians"

Interface = Literal["auto", "action", "topic"]


@dataclass(frozen=True, kw_only=True)
class LinkSettings(DriverSettings):
    section = "ros2_control"
    joint_states: Annotated[str, about("The topic of measured positions")] = "joint_states"
    timeout: Annotated[
        float, about("How long the arm may be silent or stalled before that is a fault", 0.1, 60, "s")
    ] = 1.0


@dataclass(frozen=True)
class ArmSettings(LinkSettings):
    controller: Annotated[str, about("The joint trajectory controller's name")] = "joint_trajectory_controller"
    interface: Annotated[Interface, about("Whether the arm's controller is reached by its action or its topic")] = (
        "auto"
    )


@dataclass(frozen=True)
class GripperSettings(LinkSettings):
    gripper_joint: Annotated[str, about("The gripper's joint in joint_states")]
    gripper_open: Annotated[float, about(f"The gripper's position when open, {GAP}", -3.2, 3.2)]
    gripper_closed: Annotated[float, about(f"The gripper's position when closed on nothing, {GAP}", -3.2, 3.2)]
    gripper_controller: Annotated[str, about("The gripper's controller, which may be the arm's")] = "gripper_controller"
    gripper_interface: Annotated[Interface, about("Whether the gripper is reached by an action or a topic")] = "auto"
    gripper_empty: Annotated[
        float, about("How near to closed the gripper must be to count as empty; 0 turns that check off", 0, 1)
    ] = 0.0
    gripper_time: Annotated[float, about("How long the gripper takes to close", 0.05, 10, "s")] = 0.5
    gripper_effort: Annotated[
        float,
        about("The most effort that a gripper action may use; 0 leaves it to the controller's max_effort", 0, 500),
    ] = 0.0


def in_namespace(rig: Rig, namespace: str) -> Rig:
    """With its relative names as a node in that namespace would resolve them."""
    prefix = f"/{namespace.strip('/')}".rstrip("/")
    relative = [key for key in NAMES if not rig.settings.get(key, "/").startswith("/")]
    return replace(rig, settings={**rig.settings, **{key: f"{prefix}/{rig.settings[key]}" for key in relative}})


def _arm(rig: Rig, wiring: Wiring) -> Arm:
    from c4_arm.drivers.ros2_control.arm import Ros2ControlArm

    return Ros2ControlArm(rig, wiring)


def _gripper(rig: Rig, wiring: Wiring) -> Gripper:
    from c4_arm.drivers.ros2_control.gripper import Ros2ControlGripper

    return Ros2ControlGripper(rig, wiring)


def _check_names(rig: Rig) -> None:
    for key in NAMES:
        if key in rig.settings and not ROS_NAME.fullmatch(rig.settings[key]):
            raise UsageError(f"{key} is {rig.settings[key]!r}, but a ROS name has only letters, digits, _ and /")


def _check_gripper(rig: Rig) -> None:
    _check_names(rig)
    own = rig.settings_of(GripperSettings)
    if own.gripper_open == own.gripper_closed:
        raise UsageError("ros2_control.gripper_open and ros2_control.gripper_closed must differ")
    if own.gripper_empty >= abs(own.gripper_open - own.gripper_closed) / 2:
        raise UsageError("ros2_control.gripper_empty must be less than half of the gripper's travel, in the same unit")


ARM = Driver(ArmSettings, _arm, _check_names)
GRIPPER = Driver(GripperSettings, _gripper, _check_gripper)
