"""Works out /tf and /tf_static from the URDF, the joint states and the camera's pose, as ROS's own nodes would.

They go only into bags. tf2_msgs has no wheel, so they are plain values that rosbags writes by its own definition.
The quaternions are worked by hand, because SciPy's would add 34 MB to the recorder.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import SimpleNamespace
from typing import Any
from xml.etree import ElementTree

from urdf_parser_py.urdf import URDF

from c4_game.recording.topics import (
    CAMERA_INFO,
    CAMERA_POSE,
    DESCRIPTION,
    JOINT_PERIOD,
    JOINTS,
    SECOND,
    TF,
    TF_STATIC,
    Entry,
)

Vector = Sequence[float]  # x, y and z; a quaternion has w after them

X, Y, Z = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)
LONGEST = 1_000_000  # characters in a URDF
PERIOD = int(JOINT_PERIOD * SECOND)


@dataclass(frozen=True)
class Joint:
    parent: str
    child: str
    kind: str
    place: Vector
    turn: Vector
    axis: Vector
    follows: str  # the joint whose position moves it: itself, unless it mimics another
    multiplier: float
    offset: float

    def at(self, position: float) -> tuple[Vector, Vector]:
        """The child's place and rotation in the parent."""
        if self.kind != "prismatic":
            return self.place, _product(self.turn, _about(self.axis, position))
        x, y, z, w = self.turn
        along = _product(_product(self.turn, (*self.axis, 0.0)), (-x, -y, -z, w))[:3]
        return [start + position * share for start, share in zip(self.place, along, strict=True)], self.turn


@lru_cache(maxsize=2)
def joints_in(urdf: str) -> tuple[Joint, ...]:
    """Raises ValueError if the text is no URDF."""
    if len(urdf) > LONGEST:
        raise ValueError(f"its URDF is longer than {LONGEST} characters")
    try:
        # The parser is strict about, or complains of, much that a maker's URDF has and that is not needed here.
        robot = ElementTree.fromstring(urdf)
        robot[:] = robot.findall("joint")
        for joint in robot:
            joint[:] = [part for part in joint if part.tag in ("parent", "child", "origin", "axis", "mimic")]
        return tuple(map(_joint, URDF.from_xml_string(ElementTree.tostring(robot)).joints))
    except Exception as error:  # the parser raises plain Exceptions
        raise ValueError(f"it is not a URDF: {error}") from None


def _joint(joint: Any) -> Joint:
    roll, pitch, yaw = getattr(joint.origin, "rpy", None) or (0.0, 0.0, 0.0)
    x, y, z = getattr(joint.origin, "xyz", None) or (0.0, 0.0, 0.0)
    axis = joint.axis if any(joint.axis or ()) else X  # CAD exports give fixed joints an axis of zeros
    multiplier = getattr(joint.mimic, "multiplier", None)
    return Joint(
        joint.parent,
        joint.child,
        joint.type,
        place=(x, y, z),
        turn=_product(_product(_about(Z, yaw), _about(Y, pitch)), _about(X, roll)),
        axis=[axis[index] / math.hypot(*axis) for index in range(3)],
        follows=joint.mimic.joint if joint.mimic else joint.name,
        multiplier=1.0 if multiplier is None else multiplier,
        offset=getattr(joint.mimic, "offset", None) or 0.0,
    )


class Transforms:
    """For one bag. Stamps are the bag's times, because a viewer looks transforms up by those."""

    def __init__(self) -> None:
        self._joints: tuple[Joint, ...] = ()
        self._positions: dict[str, float] = {}
        self._moved = 0
        self._camera_frame = ""
        self._camera_pose: Any = None

    def after(self, entry: Entry) -> Iterator[Entry]:
        """What follows from this entry."""
        if entry.topic == DESCRIPTION:
            self._joints = joints_in(entry.message.data)
            yield from _entry(TF_STATIC, self._fixed(entry.time), entry)
        elif entry.topic == JOINTS:
            # Viewers interpolate. Without the end of a rest, the arm would seem to creep all through it.
            if entry.time - self._moved > 3 * PERIOD:
                yield from _entry(TF, self._moving(entry.time - PERIOD), entry)
            self._positions.update(zip(entry.message.name, entry.message.position, strict=False))
        else:
            before = self._camera_frame, self._camera_pose
            if entry.topic == CAMERA_INFO:
                self._camera_frame = entry.message.header.frame_id
            elif entry.topic == CAMERA_POSE:
                self._camera_pose = entry.message
            if all(now := (self._camera_frame, self._camera_pose)) and now != before:
                yield from _entry(TF_STATIC, self._fixed(entry.time), entry)
            return
        self._moved = entry.time
        yield from _entry(TF, self._moving(entry.time), entry)

    def _fixed(self, time: int) -> list[SimpleNamespace]:
        """All of them each time, because a latched topic keeps only its last message."""
        fixed = [joint for joint in self._joints if joint.kind == "fixed"]
        if self._camera_frame and (camera := self._camera_pose):
            at, turn = camera.pose.position, camera.pose.orientation
            pose = (at.x, at.y, at.z), (turn.x, turn.y, turn.z, turn.w)
            fixed.append(Joint(camera.header.frame_id, self._camera_frame, "fixed", *pose, X, "", 1.0, 0.0))
        return [_stamped(joint, 0.0, time) for joint in fixed]

    def _moving(self, time: int) -> list[SimpleNamespace]:
        moving = [joint for joint in self._joints if joint.kind in ("revolute", "continuous", "prismatic")]
        known = ((each, self._positions.get(each.follows, math.nan) * each.multiplier + each.offset) for each in moving)
        return [_stamped(joint, position, time) for joint, position in known if math.isfinite(position)]


def _entry(topic: str, transforms: list[SimpleNamespace], cause: Entry) -> Iterator[Entry]:
    if transforms:
        yield Entry(topic, cause.time, SimpleNamespace(transforms=transforms), cause.rank)


def _stamped(joint: Joint, position: float, time: int) -> SimpleNamespace:
    place, turn = (SimpleNamespace(**dict(zip("xyzw", values, strict=False))) for values in joint.at(position))
    stamp = SimpleNamespace(sec=time // SECOND, nanosec=time % SECOND)
    return SimpleNamespace(
        header=SimpleNamespace(stamp=stamp, frame_id=joint.parent),
        child_frame_id=joint.child,
        transform=SimpleNamespace(translation=place, rotation=turn),
    )


def _about(axis: Vector, angle: float) -> Vector:
    return (*(share * math.sin(angle / 2) for share in axis), math.cos(angle / 2))


def _product(one: Vector, other: Vector) -> Vector:
    (ax, ay, az, aw), (bx, by, bz, bw) = one, other
    return (
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    )
