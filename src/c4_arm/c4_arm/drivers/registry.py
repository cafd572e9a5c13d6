"""The drivers that a rig's file may name. A module is imported only when it is chosen."""

from importlib import import_module
from typing import cast

from c4_arm.drivers.interface import Arm, Driver, Gripper

MANUAL = "manual"  # a person is both arm and gripper, so it has no module here

ARMS = {
    "epson": "c4_arm.drivers.epson",
    "grbl": "c4_arm.drivers.grbl",
    "owi": "c4_arm.drivers.owi",
    "ros2_control": "c4_arm.drivers.ros2_control",
}

GRIPPERS = {
    "grbl": "c4_arm.drivers.grbl",
    "owi": "c4_arm.drivers.owi",
    "servo": "c4_arm.drivers.servo",
    "ros2_control": "c4_arm.drivers.ros2_control",
}


def arm_driver(name: str) -> Driver[Arm]:
    return cast(Driver[Arm], import_module(ARMS[name]).ARM)


def gripper_driver(name: str) -> Driver[Gripper]:
    return cast(Driver[Gripper], import_module(GRIPPERS[name]).GRIPPER)
