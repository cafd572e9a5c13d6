"""`c4 teach`: records a rig's poses, and ends by checking that arm, camera and wire agree on left and right."""

import argparse
from contextlib import ExitStack
from pathlib import Path

from c4_arm.drivers.registry import MANUAL
from c4_arm.drivers.ros2_control import in_namespace
from c4_arm.emulators.emulated_rig import EmulatedRig
from c4_arm.moves.claim import claimed_journal
from c4_arm.moves.goals import Refused
from c4_arm.moves.journal import ArmJournal
from c4_arm.rig import GAMES, Rig, rig_file, schema
from c4_bringup.commands.arm import simulator
from c4_graph import folders
from c4_graph.errors import UsageError
from c4_graph.journal import Journal
from c4_setup.doctor.board_camera import BoardCamera
from c4_setup.procedure.rig_camera import camera_source
from c4_setup.terminal.console import Console
from c4_setup.terminal.draft import Draft
from c4_setup.terminal.lesson import Lesson
from c4_setup.terminal.pendant import Pendant
from c4_setup.terminal.sides import Sides


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        metavar="RIG",
        help="the rig file, which describes your robot; start from a copy of one in config/",
    )
    parser.add_argument("--rig", metavar="FILE", help="another way to give RIG")
    parser.add_argument(
        "--out",
        type=Path,
        metavar="FILE",
        help="the file to save in (default: RIG itself, whose old contents are kept as a backup)",
    )
    parser.add_argument("--game", choices=list(GAMES), default="connect4", help="the game whose poses you teach")
    parser.add_argument(
        "--camera",
        default="",
        metavar="SOURCE",
        help="the camera that watches the final test drop (default: the rig's camera)",
    )
    parser.add_argument(
        "--emulate", action="store_true", help="practise on emulators, with no hardware; this needs --out"
    )
    parser.add_argument("--namespace", default="", help="the robot's ROS namespace")


def run(args: argparse.Namespace) -> int:
    if bool(args.file) == bool(args.rig):
        raise UsageError("name one rig's file; start from a copy of the example for your driver in config/")
    path = Path(args.file or args.rig).expanduser()
    sections = rig_file.load(path)
    rig = schema.parse(sections.get("arm", {}))
    if rig.driver == MANUAL:
        raise UsageError(f"{path} has no arm to teach: its driver is manual")
    if (args.emulate or rig.simulated) and not args.out:
        raise UsageError(
            f"poses taught to an emulated or simulated arm would replace those in {path}; name another file with --out"
        )
    with ExitStack() as stack:
        source = camera_source(args.camera, sections)
        camera = BoardCamera(source, args.game, sections) if source else None
        rig, journal = _reach(stack, args, sections, rig)
        draft, console = Draft(sections["arm"], args.game, rig), Console()
        pendant = Pendant(rig, console)
        stack.callback(pendant.close)
        lesson, out = Lesson(draft, pendant, console, journal), (args.out or path).expanduser()
        try:
            lesson.walk()
            lesson.review()
            while not _save(out, sections, draft, console):
                out = Path(lesson.ask("Type the name of another file to save in:")).expanduser()
        except (EOFError, KeyboardInterrupt):
            console.say("\nNothing was saved." + " These were recorded:" * bool(draft.taught))
            print(*(f"{key}: {pose}\n" for key, pose in draft.values.items() if key in draft.taught), sep="", end="")
            return 1
        return _check_sides(Sides(lesson, draft, console, camera, sections), out)


def _reach(stack: ExitStack, args: argparse.Namespace, sections: rig_file.Sections, rig: Rig) -> tuple[Rig, ArmJournal]:
    if args.emulate:
        return stack.enter_context(EmulatedRig(sections)).rig, ArmJournal(Journal(None))
    if rig.simulated:
        return stack.enter_context(simulator(args.game, rig)), ArmJournal(Journal(None))
    journal = ArmJournal(stack.enter_context(claimed_journal(folders.lasting_journals(args.namespace))))
    try:
        journal.check()
    except Refused as refusal:
        raise UsageError(refusal.problem.text) from None
    if journal.entry.stopped:
        raise UsageError("the arm was stopped; when it is safe, clear that with `c4 arm reset --rig FILE`")
    return in_namespace(rig, args.namespace), journal


def _save(path: Path, sections: rig_file.Sections, draft: Draft, console: Console) -> bool:
    try:
        backup = rig_file.save(path, {**sections, "arm": draft.values})
    except UsageError as error:
        console.say(f"Not saved: {error}.")
        return False
    print(f"saved {path}" + (f"; the old file is {backup}" if backup else ""), flush=True)
    return True


def _check_sides(sides: Sides, out: Path) -> int:
    agreed = None
    try:
        while agreed is None:
            with sides.lesson.attempt():
                agreed = sides.check()
    except (EOFError, KeyboardInterrupt):
        print("Left and right were not checked. Run `c4 teach` again to check them.")
    if sides.changed and not _save(out, sides.sections, sides.draft, sides.console):
        return 1
    return int(agreed is False)
