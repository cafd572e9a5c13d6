"""`c4 doctor`: checks each subsystem alone, prints a line for each, and exits with 1 if any failed."""

import argparse
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from c4_arm.emulators.emulated_rig import EmulatedRig
from c4_arm.rig import rig_file
from c4_bringup.graph import MODULES
from c4_graph import folders
from c4_graph.errors import UsageError
from c4_rules import GAMES
from c4_setup.doctor import motion, servos, subsystems
from c4_setup.doctor.finding import Checkup, Finding, Verdict, judged
from c4_setup.procedure.rig_camera import camera_source

Check = Callable[[Checkup], Iterator[Finding]]

STILL_CHECKS: dict[str, Check] = {
    "camera": subsystems.camera,
    "vision": subsystems.vision,
    "switches": subsystems.switches,
    "brain": subsystems.brain,
    "serial": subsystems.serial,
    "servos": servos.check,
}
SUBJECTS = (*STILL_CHECKS, *motion.SUBJECTS)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("subjects", nargs="*", metavar="CHECK", help=f"run only these checks: {', '.join(SUBJECTS)}")
    parser.add_argument(
        "--rig", default="", metavar="FILE", help="the rig file, which describes your robot (default: the simulator's)"
    )
    parser.add_argument(
        "--game", choices=list(GAMES), default="connect4", help="the game whose board and poses are checked"
    )
    parser.add_argument(
        "--camera",
        default="",
        metavar="SOURCE",
        help="the webcam, video or picture to check (default: the rig's camera)",
    )
    parser.add_argument("--referee", default="", metavar="PORT", help="the serial port that leads to the referee")
    parser.add_argument(
        "--loopback",
        action="store_true",
        help="test the referee's port by an echo; first join its TX pin to its RX pin",
    )
    parser.add_argument(
        "--move", action="store_true", help="make the arm fetch a chip, visit each column and move away"
    )
    parser.add_argument(
        "--drop", action="store_true", help="do what --move does, and also drop a chip into each column"
    )
    parser.add_argument("--emulate", action="store_true", help="use emulators in place of the rig's controllers")
    parser.add_argument("--namespace", default="", help="the robot's ROS namespace")


def run(args: argparse.Namespace) -> int:
    if unknown := [subject for subject in args.subjects if subject not in SUBJECTS]:
        raise UsageError(f"there is no check {unknown[0]!r}; choose from {', '.join(SUBJECTS)}")
    if args.emulate and not args.rig:
        raise UsageError("--emulate needs --rig, such as config/grbl.yaml")
    subjects, failed = args.subjects or SUBJECTS, False
    with ExitStack() as stack:
        for finding in _examine(stack, args, subjects):
            print(finding, flush=True)
            failed |= finding.verdict is Verdict.FAIL
    return int(failed)


def _examine(stack: ExitStack, args: argparse.Namespace, subjects: Collection[str]) -> Iterator[Finding]:
    checks = {name: check for name, check in STILL_CHECKS.items() if name in subjects}
    sections: rig_file.Sections = {}
    objections, path = "", args.rig
    try:
        sections = rig_file.load(Path(args.rig).expanduser() if args.rig else folders.config_file("sim.yaml"))
        if unknown := sorted(set(sections) - set(MODULES)):
            raise UsageError(f"{args.rig} has a section for {unknown[0]!r}, but the nodes are {', '.join(MODULES)}")
        if args.emulate:
            emulated = stack.enter_context(EmulatedRig(sections))
            sections, path = emulated.sections, str(emulated.folder / "rig.yaml")
            rig_file.save(path, sections)
        objections = motion.objections(sections, args.game)
    except UsageError as error:
        yield Finding(Verdict.FAIL, "rig", str(error))
        sections = {}  # the rest can still be checked, but nothing that the file names
    else:
        if args.rig:
            yield judged("rig", objections, f"{args.rig} has no mistakes that c4 can find.")
        if objections:  # the arm may answer, but is not sent to such poses
            subjects = set(subjects) & {"arm"}
        if set(subjects) & set(motion.SUBJECTS):
            checks["arm"] = partial(motion.check, subjects=subjects)
    checkup = Checkup(
        sections,
        path,
        args.game,
        camera_source(args.camera, sections),
        args.referee or str(sections.get("referee", {}).get("port", "")),
        args.namespace,
        move=(args.move or args.drop) and not objections,
        drop=args.drop,
        loopback=args.loopback,
        emulated=args.emulate,
    )
    for name, check in checks.items():
        try:
            yield from check(checkup)
        except (UsageError, OSError) as error:
            yield Finding(Verdict.FAIL, name, str(error))
