"""Finds and reads a URDF, and picks out the chain of joints from the arm's base to its tool."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.parsers import expat

import numpy as np

from c4_description import ARMS, TOOL_FRAME, urdf_path
from c4_graph.errors import UsageError

MAX_BYTES = 2_000_000
MAX_PARTS = 1_000  # links, joints and collision shapes together
MAX_DEPTH = 30
MAX_LENGTH = 10.0  # m; more than this is in the wrong unit
TOOL_LINKS = (TOOL_FRAME, "tcp", "tool0", "ee_link", "flange")  # the likeliest first
JAW_JOINT, JAW_LINK, WRIST = "grip|jaw|finger|claw", "jaw|finger|claw", "wrist|roll|rot|yaw"  # parts of names
NEEDED = {"link": ("collision",), "joint": ("origin", "axis", "parent", "child", "limit", "mimic")}


def is_path(name: str) -> bool:
    """Whether a rig's `model` is the path of a file, and not a shipped model's name or a package:// address."""
    return "://" not in name and ("." in name or "/" in name)


def find(name: str) -> Path:
    if name.startswith("package://"):
        from ament_index_python.packages import get_package_share_directory

        package, _, inside = name.removeprefix("package://").partition("/")
        try:
            return Path(get_package_share_directory(package), inside)
        except (KeyError, ValueError, OSError):
            raise UsageError(f"there is no ROS package {package!r}; source its workspace first") from None
    if is_path(name):
        # A node that ROS started on the rig file itself knows that file only from its command line.
        beside = (Path(file).parent / name for flag, file in pairwise(sys.argv) if flag == "--params-file")
        return next((path for path in beside if path.is_file()), Path(name))
    if name.lower() not in ARMS:
        raise UsageError(f"it must be none, {', '.join(ARMS)}, a URDF file's path, or a package:// address")
    return urdf_path(name.lower())


def read(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise UsageError("this is not a file")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot read this URDF: {getattr(error, 'strerror', error)}") from None
    if len(data) > MAX_BYTES:
        raise UsageError(f"a URDF may have at most {MAX_BYTES} bytes")
    return data


def document(data: bytes) -> ElementTree.Element:
    """The <robot> element of a plain URDF."""
    depth = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > MAX_DEPTH:
            raise UsageError(f"<{tag}> is nested too deeply")
        # Some makers' plain files still hold a property, which nothing uses.
        if (tag.startswith("xacro:") and tag != "xacro:property") or any(
            "${" in value for value in attributes.values()
        ):
            raise UsageError("this is a xacro file; make a plain URDF with `xacro FILE > arm.urdf`")

    def end(_: str) -> None:
        nonlocal depth
        depth -= 1

    def doctype(*_: object) -> None:
        raise UsageError("a URDF may not have a DOCTYPE or entities")

    checker = expat.ParserCreate()
    checker.StartElementHandler, checker.EndElementHandler, checker.StartDoctypeDeclHandler = start, end, doctype
    try:
        checker.Parse(data, True)
        root = ElementTree.fromstring(data)
    except (expat.ExpatError, ElementTree.ParseError, LookupError, ValueError) as error:
        raise UsageError(f"this is not valid XML: {error}") from None
    for element in root.iter():  # some exporters declare a default namespace
        element.tag = element.tag.removeprefix("{http://www.ros.org}")
    if root.tag != "robot":
        raise UsageError(f"this is not a URDF: it starts with <{root.tag}>, not <robot>")
    return root


def parse(root: ElementTree.Element) -> Any:
    """urdfdom's Robot, whose links are known to form one tree."""
    from urdf_parser_py.urdf import URDF
    from urdf_parser_py.xml_reflection.core import ParseError

    if sum(len(root.findall(kind)) for kind in ("link", "joint", "link/collision")) > MAX_PARTS:
        raise UsageError(f"a URDF may have at most {MAX_PARTS} links, joints and collision shapes")
    try:
        robot = URDF.from_xml_string(ElementTree.tostring(_essentials(root)))
    except ParseError as error:
        raise UsageError(f"this is not a valid URDF: {' '.join(str(error).split())}") from None
    children = [joint.child for joint in robot.joints]
    for what, names in (
        ("two links are named", [link.name for link in robot.links]),
        ("two joints are named", [joint.name for joint in robot.joints]),
        ("the joints form a loop: two of them have the child", children),
    ):
        if twice := [name for name, count in Counter(names).items() if count > 1]:
            raise UsageError(f"{what} {twice[0]}")
    for joint in robot.joints:
        if missing := [name for name in (joint.parent, joint.child) if name not in robot.link_map]:
            raise UsageError(f"the joint {joint.name} names a link {missing[0]}, and there is none")
    roots = [name for name in robot.link_map if name not in robot.parent_map]
    if len(roots) > 1:
        raise UsageError(f"no joints connect the links {roots[0]} and {roots[1]}")
    if not robot.links:
        raise UsageError("this URDF has no links")
    if not roots or len(list(below(robot, roots[0]))) < len(children):
        raise UsageError("the joints form a loop, but a URDF must be a tree")
    return robot


def below(robot: Any, link: str) -> Iterator[Any]:
    """Every joint further out than the link, depth first."""
    waiting = list(robot.child_map.get(link, ()))
    while waiting:
        joint, child = waiting.pop(0)
        waiting[:0] = robot.child_map.get(child, ())
        yield robot.joint_map[joint]


def chain(robot: Any, base: str, tool: str) -> tuple[list[Any], Any]:
    """The arm's joints from base to tool, fixed ones too, and the jaw's if the tool is on one. "" is guessed."""
    for key, name in (("links.base", base), ("links.tool", tool)):
        if name and name not in robot.link_map:
            raise UsageError(f"{key} is {name!r}, but the links are {', '.join(list(robot.link_map)[:30])}")
    base = base or robot.get_root()
    further = [joint.child for joint in below(robot, base)]
    if not tool:
        ends = [name for name in further if name not in robot.child_map]
        guesses = [name for name in TOOL_LINKS if name in further] or ends[: len(ends) == 1]
        if not guesses:
            raise UsageError(f"set links.tool to the link at the finger tips; the URDF ends in {', '.join(ends[:30])}")
        tool = guesses[0]
    if tool not in further:
        raise UsageError(f"links.tool ({tool}) must be further out than links.base ({base})")
    joints = [robot.joint_map[name] for name in robot.get_chain(base, tool, links=False)]
    moving = [joint for joint in joints if joint.type != "fixed"]
    jaw = moving.pop() if moving and tool not in TOOL_LINKS and _is_jaw(moving[-1]) else None
    if jaw:
        joints, tool = joints[: joints.index(jaw)], jaw.parent
    if not 5 <= len(moving) <= 7:
        raise UsageError(
            f"{len(moving)} joints move between {base} and {tool}, but a model needs five, six or seven. "
            "Check links.base and links.tool"
        )
    for joint in moving:
        if joint.type not in ("revolute", "continuous", "prismatic") or joint.mimic:
            raise UsageError(f"the joint {joint.name} must turn or slide, and mimic no other")
        limit = joint.limit
        if not (limit and limit.velocity >= 0 and (joint.type == "continuous" or limit.lower < limit.upper)):
            raise UsageError(
                f"the joint {joint.name} needs a <limit> with a velocity above 0 (0 if unknown), and lower below upper"
            )
        if joint.axis is not None and not 0 < np.linalg.norm(joint.axis) < np.inf:
            raise UsageError(f"the joint {joint.name} has an axis with no direction")
    return joints, jaw


def _is_jaw(joint: Any) -> bool:
    """By its names, since a jaw's hinge can lie just as a wrist's does."""
    name, link = joint.name.lower(), joint.child.lower()
    return bool(re.search(JAW_JOINT, name) or re.search(JAW_LINK, link)) and not re.search(WRIST, name)


def _essentials(root: ElementTree.Element) -> ElementTree.Element:
    """Only what kinematics needs, because urdfdom complains of vendors' tags and refuses some transmissions."""
    robot = ElementTree.Element("robot", name="arm")
    for part in root:
        if part.tag in NEEDED:
            kept = ("name", "type") if part.tag == "joint" else ("name",)
            copy = ElementTree.SubElement(
                robot, part.tag, {key: part.attrib[key] for key in kept if key in part.attrib}
            )
            for child in part:
                if child.tag == "collision" and child.tag in NEEDED[part.tag]:
                    ElementTree.SubElement(copy, child.tag).extend(e for e in child if e.tag in ("origin", "geometry"))
                elif child.tag in NEEDED[part.tag]:
                    copy.append(child)
    return robot
