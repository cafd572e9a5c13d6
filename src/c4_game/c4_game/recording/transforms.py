"""Works out /tf and /tf_static from the URDF and the joint states, as robot_state_publisher would.

They go only into bags. tf2_msgs has no wheel, so they are plain values that rosbags writes by its own definition.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from types import SimpleNamespace
from typing import Any
from xml.etree import ElementTree

import numpy as np
from scipy.spatial.transform import Rotation
from urdf_parser_py.urdf import URDF

from c4_game.recording.topics import DESCRIPTION, JOINT_PERIOD, JOINTS, SECOND, TF, TF_STATIC, Entry

LONGEST = 1_000_000  # characters in a URDF
PERIOD = int(JOINT_PERIOD * SECOND)


@lru_cache(maxsize=2)
def joints_in(urdf: str) -> tuple[Any, ...]:
    """Raises ValueError if the text is no URDF."""
    if len(urdf) > LONGEST:
        raise ValueError(f"its URDF is longer than {LONGEST} characters")
    try:
        # The parser is strict about, or complains of, much that a maker's URDF has and that is not needed here.
        robot = ElementTree.fromstring(urdf)
        robot[:] = robot.findall("joint")
        for joint in robot:
            joint[:] = [part for part in joint if part.tag in ("parent", "child", "origin", "axis", "mimic")]
        joints = tuple(URDF.from_xml_string(ElementTree.tostring(robot)).joints)
        for joint in joints:
            _stamped(joint, 0.0, 0)  # which raises if its numbers make no sense
        return joints
    except Exception as error:  # the parser raises plain Exceptions
        raise ValueError(f"it is not a URDF: {error}") from None


class Transforms:
    """For one bag. Stamps are the bag's times, because a viewer looks transforms up by those."""

    def __init__(self) -> None:
        self._joints: tuple[Any, ...] = ()
        self._positions: dict[str, float] = {}
        self._moved = 0

    def after(self, entry: Entry) -> Iterator[Entry]:
        """What follows from this entry."""
        if entry.topic == DESCRIPTION:
            self._joints = joints_in(entry.message.data)
            fixed = [_stamped(joint, 0.0, entry.time) for joint in self._joints if joint.type == "fixed"]
            yield from _entry(TF_STATIC, fixed, entry)
        elif entry.topic == JOINTS:
            # Viewers interpolate. Without the end of a rest, the arm would seem to creep all through it.
            if entry.time - self._moved > 3 * PERIOD:
                yield from _entry(TF, self._moving(entry.time - PERIOD), entry)
            self._positions.update(zip(entry.message.name, entry.message.position, strict=False))
        else:
            return
        self._moved = entry.time
        yield from _entry(TF, self._moving(entry.time), entry)

    def _moving(self, time: int) -> list[SimpleNamespace]:
        moving = [joint for joint in self._joints if joint.type in ("revolute", "continuous", "prismatic")]
        known = ((joint, self._position(joint)) for joint in moving)
        return [_stamped(joint, position, time) for joint, position in known if math.isfinite(position)]

    def _position(self, joint: Any) -> float:
        if not (mimic := joint.mimic):
            return self._positions.get(joint.name, math.nan)
        multiplier = 1.0 if mimic.multiplier is None else mimic.multiplier
        return float(self._positions.get(mimic.joint, math.nan) * multiplier + (mimic.offset or 0.0))


def _entry(topic: str, transforms: list[SimpleNamespace], cause: Entry) -> Iterator[Entry]:
    if transforms:
        yield Entry(topic, cause.time, SimpleNamespace(transforms=transforms), cause.rank)


def _stamped(joint: Any, position: float, time: int) -> SimpleNamespace:
    """The child's place and rotation in the parent."""
    place = np.reshape(getattr(joint.origin, "xyz", None) or (0.0, 0.0, 0.0), 3)
    turn = Rotation.from_euler("xyz", getattr(joint.origin, "rpy", None) or (0.0, 0.0, 0.0))
    given = joint.axis if any(joint.axis or ()) else (1.0, 0.0, 0.0)  # CAD exports give fixed joints an axis of zeros
    axis = np.divide(given, math.hypot(*given))
    if joint.type == "prismatic":
        place = place + position * turn.apply(axis)
    else:
        turn = turn * Rotation.from_rotvec(position % math.tau * axis)
    xyz, xyzw = (SimpleNamespace(**dict(zip("xyzw", each, strict=False))) for each in (place, turn.as_quat()))
    stamp = SimpleNamespace(sec=time // SECOND, nanosec=time % SECOND)
    return SimpleNamespace(
        header=SimpleNamespace(stamp=stamp, frame_id=joint.parent),
        child_frame_id=joint.child,
        transform=SimpleNamespace(translation=xyz, rotation=xyzw),
    )
