"""Builds a Model from a URDF: its joints, its tool, and spheres that stand for its body."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from xml.etree import ElementTree

import numpy as np

from c4_description import ARMS, TOOL_FRAME
from c4_geometry import urdf
from c4_geometry.joints import Joint
from c4_geometry.kinematics import Array, Chain, Model, transform
from c4_graph.errors import UsageError

TIME_TO_FULL_SPEED = 0.1  # s; assumed, because a URDF has no accelerations
TOLERANCE = 0.001  # rad or m
FINGER_RADIUS = 0.005  # m
LINK_RADIUS = 0.07  # of the arm's length, for a link whose shape is not known
MAX_LENGTH = 10.0  # m; more than this is in the wrong unit
MAX_SPHERES = 3_000
FLANGES = ("flange", "tool0")
FLANGE_ENDINGS = (*FLANGES, "link8", "link_eef")  # the last two are Franka's and UFACTORY's
LEAST_TOOL = 0.01  # m
ADDED_TOOL = "c4_finger_tips"


@dataclass(frozen=True)
class Fitting:
    """What a rig says beside the URDF. What it leaves empty is guessed, or taken from the URDF."""

    base_link: str = ""
    tool_link: str = ""
    link_radius: float | None = None
    tool_length: float | None = None
    tool_radius: float = 0.032
    finger_length: float = 0.05
    has_tool: bool = False  # it gives one of the last three


def load_model(name: str, fitting: Fitting | None = None) -> Model:
    """By a shipped model's name, a path or a package:// address."""
    try:
        return _build(urdf.read(urdf.find(name)), fitting or Fitting(), name.lower() in ARMS)
    except UsageError as error:
        raise UsageError(f"model is {name!r}: {error}") from None


@lru_cache(maxsize=8)
def _build(data: bytes, fitting: Fitting, shipped: bool) -> Model:
    root = urdf.document(data)
    robot = urdf.parse(root)
    path, jaw = urdf.chain(robot, fitting.base_link, fitting.tool_link)
    moving = [joint for joint in path if joint.type != "fixed"]
    base, tip = path[0].parent, path[-1].child

    # The joint that carries each link, and the link's place in that joint's frame. Joints beside the chain stay at 0.
    places, origins = {base: (-1, np.eye(4))}, []
    for joint in urdf.below(robot, base):
        carrier, place = places[joint.parent]
        places[joint.child] = (carrier, place @ _origin(joint, joint.name))
        if joint in moving:
            origins.append(places[joint.child][1])
            places[joint.child] = (carrier + 1, np.eye(4))

    hand = [joint.child for joint in path[path.index(moving[-1]) :]]
    flange = next((name for name in FLANGES if name in hand), hand[0])
    tool = places[tip][1]
    offset, along = (tool - places[flange][1])[:3, 3], tool[:3, 2]
    beside = math.hypot(*offset) >= LEAST_TOOL > abs(offset @ along)
    bare_wrist = _is_last_solid_link(robot, hand[0]) and flange == hand[0] and tip not in (TOOL_FRAME, "tcp")
    if jaw or (bare_wrist and beside):  # no frame's Z points along the tool, so the wrist's axis does
        outwards = places[jaw.child][1][:3, 3] if jaw else offset
        along = _axis(moving[-1]) * math.copysign(1, _axis(moving[-1]) @ outwards)
    length = round(float(offset @ along), 9)
    named_flange = tip.endswith(FLANGE_ENDINGS) and flange not in FLANGES
    at_flange = math.hypot(*offset) < LEAST_TOOL or named_flange or (bare_wrist and not fitting.tool_link)
    has_gripper = bool(fitting.tool_length) or (not jaw and (not at_flange or _has_solid_gripper(robot, hand[0])))
    if fitting.tool_length not in (None, length):
        extra, length = (fitting.tool_length - length) * (along @ tool[:3, :3]), fitting.tool_length
        tool = tool @ transform(extra.tolist())
        tip = _lengthen(root, path[-1], extra, in_place=tip != flange and not jaw)

    turns = np.array([joint.type != "prismatic" for joint in moving])
    chain = Chain(np.array(origins), np.array([_twist(joint) for joint in moving]), turns, tool)
    fingers = min(fitting.finger_length, max(length, 0.0))
    # A shipped arm with a flange is sold without a gripper: the one in its URDF is only an example.
    spheres = _body(robot, places, chain, fitting, fingers, bare=shipped and flange in FLANGES)
    names, joints = tuple(joint.name for joint in moving), tuple(_joint(joint) for joint in moving)
    text = ElementTree.tostring(root, encoding="unicode")
    return Model(joints, text, base, tip, names, length, fitting.tool_radius, fingers, chain, spheres, has_gripper)


def _is_last_solid_link(robot: Any, link: str) -> bool:
    further = (robot.link_map[joint.child] for joint in urdf.below(robot, link))
    return bool(robot.link_map[link].collisions) and not any(one.collisions for one in further)


def _has_solid_gripper(robot: Any, wrist: str) -> bool:
    """Whether the fingers have collision shapes that count. Meshes are not read."""
    links = [robot.link_map[joint.child] for joint in urdf.below(robot, wrist) if joint.type != "fixed"]
    shapes = [collision.geometry for link in links for collision in link.collisions]
    return bool(shapes) and not any(hasattr(shape, "filename") for shape in shapes)


def _origin(part: Any, name: str) -> Array:
    xyz, rpy = (getattr(part.origin, key, None) or (0.0, 0.0, 0.0) for key in ("xyz", "rpy"))
    if not (np.all(np.abs(xyz) < MAX_LENGTH) and np.all(np.isfinite(rpy))):
        raise UsageError(f"{name} has an origin that is not in metres and radians")
    return transform(xyz, rpy)


def _axis(joint: Any) -> Array:
    axis: Array = np.array(joint.axis or (1.0, 0.0, 0.0))
    return axis / math.hypot(*axis)


def _twist(joint: Any) -> Array:
    twist = np.zeros((4, 4))
    if joint.type == "prismatic":
        twist[:3, 3] = _axis(joint)
    else:
        twist[:3, :3] = np.cross(np.eye(3), _axis(joint))
    return twist


def _joint(joint: Any) -> Joint:
    low, high = (-math.tau, math.tau) if joint.type == "continuous" else (joint.limit.lower, joint.limit.upper)
    unit, speed = "m" if joint.type == "prismatic" else "rad", joint.limit.velocity
    return Joint(joint.name, unit, float(low), float(high), speed, speed / TIME_TO_FULL_SPEED, TOLERANCE)


def _lengthen(root: ElementTree.Element, last: Any, extra: Array, in_place: bool) -> str:
    """Moves the tool's link by `extra`, in its own frame, or else adds a link there. Returns the link's name."""
    if in_place:
        joint = next(element for element in root.findall("joint") if element.get("name") == last.name)
        tip, xyz = str(last.child), (_origin(last, last.name) @ (*extra, 1.0))[:3]
    else:
        tip, xyz = ADDED_TOOL, extra
        ElementTree.SubElement(root, "link", name=tip)
        joint = ElementTree.SubElement(root, "joint", name=f"{tip}_joint", type="fixed")
        ElementTree.SubElement(joint, "parent", link=last.child)
        ElementTree.SubElement(joint, "child", link=tip)
    origin = joint.find("origin")
    origin = ElementTree.SubElement(joint, "origin") if origin is None else origin
    origin.set("xyz", " ".join(str(round(value, 12)) for value in xyz.tolist()))
    return tip


def _body(
    robot: Any, places: dict[str, tuple[int, Array]], chain: Chain, fitting: Fitting, fingers: float, bare: bool
) -> tuple[Array, ...]:
    """For each joint, the spheres that it carries."""
    last = len(chain.origins) - 1
    parts: list[list[Array]] = [[] for _ in chain.origins]
    meshes = set()
    for name, (carrier, place) in places.items():
        for collision in robot.link_map[name].collisions if carrier >= 0 else ():
            if hasattr(collision.geometry, "filename"):
                meshes.add(carrier)
            else:
                spheres, at = _primitive(collision.geometry, name), place @ _origin(collision, name)
                parts[carrier].append(np.c_[spheres[:, :3] @ at[:3, :3].T + at[:3, 3], spheres[:, 3]])
    unknown = meshes | {index for index, own in enumerate(parts) if not own}

    ends = [*chain.origins[1:, :3, 3], chain.tool[:3, 3]]
    radius = fitting.link_radius or LINK_RADIUS * float(np.linalg.norm(ends, axis=1).sum())
    for index in unknown - {last}:
        if index in meshes or not bare:
            parts[index].append(_rod(np.zeros(3), ends[index], radius))
    wrist: Array = np.zeros(3)
    if bare:  # the tool's own shape then starts at the joint before, which is on the last one's axis
        parts[last - 1], parts[last], wrist = [], [], np.linalg.inv(chain.origins[last])[:3, 3]
    if bare or fitting.has_tool or last in unknown:
        reach = float(np.linalg.norm(ends[last] - wrist))
        along = (ends[last] - wrist) / (reach or 1.0)
        palm = max(reach - fingers - fitting.tool_radius, 0.0)
        parts[last].append(_rod(wrist, wrist + palm * along, fitting.tool_radius))
        parts[last].append(_rod(wrist + (palm + fitting.tool_radius) * along, ends[last], FINGER_RADIUS))
    if chain.turns[0]:
        parts[0] = []  # like the base, it stands on the table
    if sum(len(spheres) for own in parts for spheres in own) > MAX_SPHERES:
        raise UsageError(f"its collision shapes would take over {MAX_SPHERES} spheres; use fewer, or simpler ones")
    return tuple(np.concatenate([np.empty((0, 4)), *own]) for own in parts)


def _primitive(shape: Any, link: str) -> Array:
    sizes = np.array(getattr(shape, "size", None) or (shape.radius, getattr(shape, "length", shape.radius)))
    if not np.all((sizes >= 0) & (sizes < MAX_LENGTH)):
        raise UsageError(f"{link} has a collision shape whose size is not in metres")
    if hasattr(shape, "size"):  # a box is cut into cells, with a sphere around each
        counts = np.ceil(sizes / max(sizes.min() / 2, sizes.max() / 8, 1e-3)).astype(int).clip(1)
        centres = (np.indices(counts.tolist()).reshape(3, -1).T + 0.5) * sizes / counts - sizes / 2
        return np.column_stack([centres, np.full(len(centres), np.linalg.norm(sizes / counts) / 2)])
    end = np.array([0.0, 0.0, getattr(shape, "length", 0.0) / 2])
    return _rod(-end, end, shape.radius)


def _rod(start: Array, end: Array, radius: float) -> Array:
    count = 2 + int(math.dist(start, end) / max(radius / 2, 0.008))
    return np.column_stack([np.linspace(start, end, count), np.full(count, radius)])
