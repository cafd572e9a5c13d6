"""Turns the `arm` section of a rig's file into a Rig, refusing whatever is wrong by its key's name."""

import difflib
import os
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from c4_arm.drivers.interface import Driver
from c4_arm.drivers.registry import ARMS, GRIPPERS, MANUAL, arm_driver, gripper_driver
from c4_arm.emulators.presence import is_emulated
from c4_arm.keys import Key
from c4_arm.motion.kinematics import Model
from c4_arm.motion.models import TIME_TO_FULL_SPEED, Fitting, load_model
from c4_arm.rig import BOARDS, Joint, Pose, Rig, layouts, made_up
from c4_arm.rig.mistaught import mistakes
from c4_graph.errors import UsageError

NODE_KEYS = ("journal_dir", "use_sim_time")  # the node's own business
SIMULATED = "ros2_control"  # the driver that the simulator answers
SIMULATED_PORT = "simulated_so101"  # the name of the simulator's link to its pseudo-terminal
MAX_JOINTS = 12
TRAVEL = {"rad": 13.0, "m": 3.0}  # more than this is in the wrong unit
SPEED = {"rad": 20.0, "m": 3.0}

GENERAL = {
    "driver": Key(str, "Which driver moves the arm", MANUAL, choices=(MANUAL, *ARMS)),
    "game_timeout": Key(float, "How long the game node may be silent before the arm stops", 1.5, (0.5, 60), unit="s"),
}
MACHINE = {
    "simulated": Key(bool, "Whether the arm is simulated, and so may move without being armed first", False),
    "model": Key(str, "The arm's URDF: the name of one that c4 has, a file, or a package:// address", "none"),
    "speed": Key(float, "The speed, as a fraction of each joint's maximum: 0.4 is 40%", 0.4, (0.01, 1)),
    "acceleration": Key(float, "The acceleration, as a fraction of each joint's maximum: 0.2 is 20%", 0.2, (0.01, 1)),
    "joints.names": Key(str, "The arm's joints, in the order of every pose", listed=True),
    "joints.units": Key(
        str, "Each joint's unit: rad if it turns, or m if it slides", "rad", choices=("rad", "m"), per_joint=True
    ),
    "joints.min": Key(float, "Each joint's lowest position", per_joint=True),
    "joints.max": Key(float, "Each joint's highest position", per_joint=True),
    "joints.max_speed": Key(float, "Each joint's top speed, in rad/s or m/s", per_joint=True),
    "joints.max_acceleration": Key(
        float, "Each joint's top acceleration, in rad/s^2 or m/s^2", limits=(1e-3, 1e3), per_joint=True
    ),
    "joints.tolerance": Key(float, "How near its target a joint must be to count as arrived", per_joint=True),
}
FITTING = {
    "links.base": Key(str, "The URDF's link from which poses and boxes are measured"),
    "links.tool": Key(str, "The URDF's link at the finger tips"),
    "links.radius": Key(float, "Half the width of a link that is a mesh or has no shape", None, (0.005, 0.5), unit="m"),
    "tool.length": Key(float, "The distance from the arm's flange to the finger tips", None, (0.01, 0.5), unit="m"),
    "tool.radius": Key(float, "Half the gripper's width", Fitting.tool_radius, (0.005, 0.2), unit="m"),
    "tool.finger_length": Key(float, "The length of the gripper's slim end", Fitting.finger_length, (0, 0.5), unit="m"),
}


def parse(given: Mapping[str, Any]) -> Rig:
    """From dotted keys and their values."""
    driver = GENERAL["driver"].read("driver", given)
    described = keys_for(given)
    _refuse_unknown(given, described, driver)
    timeout = GENERAL["game_timeout"].read("game_timeout", given)
    if driver == MANUAL:
        return Rig(MANUAL, MANUAL, game_timeout=timeout)

    gripper, drivers = _drivers(given)
    values = {**drivers[1].defaults, **drivers[0].defaults, **given}
    model = _model(values)
    joints = _joints(values, model)
    rig = Rig(
        driver,
        gripper,
        settings={name: key.read(name, values, len(joints)) for one in drivers for name, key in one.keys.items()},
        joints=joints,
        model=replace(model, joints=joints) if model else None,
        game_timeout=timeout,
        **{name: MACHINE[name].read(name, values) for name in ("speed", "acceleration", "simulated")},
    )
    if rig.simulated and driver == gripper == "feetech":
        _check_simulated_port(rig.settings["feetech.port"])
    elif rig.simulated and (real := next((name for name in (driver, gripper) if name != SIMULATED), None)):
        raise UsageError(
            f"simulated is true, but the simulator has no {real} driver, so real hardware would arm itself. "
            "Take simulated out of the file"
        )
    if model is None and (unused := [name for name in given if name in FITTING]):
        raise UsageError(
            f"{unused[0]} needs a model, and this rig has none; name the arm's URDF as `model`, or take that key out"
        )
    rig = layouts.read(rig, values)
    for one in drivers:
        one.check(rig)
    judged = {name: replace(one, mistake=next(mistakes(rig, name), "")) for name, one in rig.layouts.items()}
    return replace(rig, layouts=judged, made_up=made_up.find(rig, values))


def keys_for(given: Mapping[str, Any]) -> dict[str, Key]:
    """Every key that a rig with these drivers may have."""
    if GENERAL["driver"].read("driver", given) == MANUAL:
        return dict(GENERAL)
    own = {name: key for driver in _drivers(given)[1] for name, key in driver.keys.items()}
    return {**GENERAL, "gripper": _gripper_key(given), **MACHINE, **FITTING, **layouts.KEYS, **made_up.KEYS, **own}


def with_poses(values: Mapping[str, Any], poses: Mapping[str, Pose]) -> dict[str, Any]:
    """The values with these poses added or replaced, and with every pose as joint positions.

    If the values' arm is simulated or emulated, the new poses are marked as rehearsed.
    """
    kept = layouts.poses_of(parse(values)) if layouts.has_tool_poses(values) else {}
    changed = {name: pose for name, pose in kept.items() if name in values} | dict(poses)
    written = {name: [round(float(value), 6) for value in pose] for name, pose in changed.items()}
    return made_up.marked({**values, "pose_format": "joints", **written}, poses, _is_rehearsal(values))


def without_made_up(values: Mapping[str, Any]) -> dict[str, Any]:
    """For a real arm, the values without the poses of any board that was not wholly taught."""
    if not (keys := parse(values).made_up) or _is_rehearsal(values):
        return dict(values)
    untaught = {key.partition(".")[0] for key in keys}
    if "home" in untaught:  # every route starts there
        untaught |= {"rest", *BOARDS}
    kept = {
        key: value
        for key, value in with_poses(values, {}).items()
        if not (layouts.is_pose(key) and key.partition(".")[0] in untaught)
    }
    return made_up.marked(kept, (), rehearsed=False)


def _is_rehearsal(values: Mapping[str, Any]) -> bool:
    driver = GENERAL["driver"].read("driver", values)
    return bool(values.get("simulated")) or (driver != MANUAL and is_emulated(driver, values))


def _check_simulated_port(port: str) -> None:
    """A simulated arm arms itself, so it is never given a real port, nor left to find one."""
    leads_elsewhere = Path(port).exists() and not os.path.realpath(port).startswith("/dev/pts/")
    if Path(port).name != SIMULATED_PORT or "://" in port or leads_elsewhere:
        raise UsageError(
            f"simulated is true, so feetech.port must be {SIMULATED_PORT}, or real hardware would arm itself. "
            "For a real arm, take simulated out of the file"
        )


def _gripper_key(given: Mapping[str, Any]) -> Key:
    driver = GENERAL["driver"].read("driver", given)
    same = driver if driver in GRIPPERS else None
    return Key(str, f"Which driver moves the gripper: one of {', '.join(GRIPPERS)}", same, choices=tuple(GRIPPERS))


def _drivers(given: Mapping[str, Any]) -> tuple[str, list[Driver[Any]]]:
    gripper = _gripper_key(given).read("gripper", given)
    return gripper, [arm_driver(GENERAL["driver"].read("driver", given)), gripper_driver(gripper)]


def _refuse_unknown(given: Collection[str], known: Mapping[str, Key], driver: str) -> None:
    unknown = [name for name in given if name not in known and name not in NODE_KEYS]
    guesses = {name: difflib.get_close_matches(name, known, n=1, cutoff=0.75) for name in unknown[:100]}
    # A misspelt `driver` makes every other key unknown too, so the likeliest slips are named first.
    for name in sorted(guesses, key=lambda name: not guesses[name]):
        if parts := [key for key in known if key.startswith(f"{name}.")]:
            raise UsageError(f"{name} takes no value of its own, but keys such as {parts[0]}")
        if "driver" not in given and not guesses[name]:
            raise UsageError(f"driver is missing, and without one there is no key {name}")
        hint = f"; did you mean {guesses[name][0]}?" if guesses[name] else f" for the {driver} driver and its gripper"
        raise UsageError(f"there is no key {name}{hint}")


def _joints(values: Mapping[str, Any], model: Model | None) -> tuple[Joint, ...]:
    fields = {"names": "name", "units": "unit", "min": "low", "max": "high"}
    fields |= {name: name for name in ("max_speed", "max_acceleration", "tolerance")}
    if model:
        known = {f"joints.{key}": [getattr(joint, field) for joint in model.joints] for key, field in fields.items()}
        if 0 in known["joints.max_speed"]:
            if "joints.max_speed" not in values:
                raise UsageError("joints.max_speed is missing, and the URDF gives 0; give each joint's top speed")
            speeds = MACHINE["joints.max_speed"].read("joints.max_speed", values, len(model.joints))
            known["joints.max_acceleration"] = [speed / TIME_TO_FULL_SPEED for speed in speeds]
        values = {**known, **values}
    names = MACHINE["joints.names"].read("joints.names", values)
    if not 0 < len(set(names)) == len(names) <= MAX_JOINTS or (model and len(names) != len(model.joints)):
        count = len(model.joints) if model else f"1 to {MAX_JOINTS}"
        raise UsageError(f"joints.names must have {count} different names")
    columns = [MACHINE[f"joints.{key}"].read(f"joints.{key}", values, len(names)) for key in fields]
    joints = tuple(Joint(*row) for row in zip(*columns, strict=True))
    for joint in joints:
        travel = TRAVEL[joint.unit]
        for key, value, limits in (
            ("joints.min", joint.low, (-travel, travel)),
            ("joints.max", joint.high, (joint.low, travel)),
            ("joints.max_speed", joint.max_speed, (1e-3, SPEED[joint.unit])),
            ("joints.tolerance", joint.tolerance, (1e-6, 0.2 if joint.unit == "rad" else 0.02)),
        ):
            Key(float, f"A value for {joint.name}", limits=limits, unit=joint.unit).read(key, {key: value})
    return joints


def _model(values: Mapping[str, Any]) -> Model | None:
    name = MACHINE["model"].read("model", values)
    if name.lower() == "none":
        return None
    given = {key: FITTING[key].read(key, values) for key in FITTING if key in values}
    fitting = Fitting(
        base_link=given.get("links.base", ""),
        tool_link=given.get("links.tool", ""),
        link_radius=given.get("links.radius"),
        tool_length=given.get("tool.length"),
        tool_radius=FITTING["tool.radius"].read("tool.radius", values),
        finger_length=FITTING["tool.finger_length"].read("tool.finger_length", values),
        has_tool=any(key.startswith("tool.") for key in given),
    )
    return load_model(name, fitting)
