"""`c4 setup`: takes an arm from the box to a saved rig, one step at a time on a page."""

import argparse
import os
import sys
from contextlib import ExitStack
from pathlib import Path

from c4_arm.drivers.registry import MANUAL
from c4_arm.moves.claim import claimed_journal
from c4_arm.moves.journal import ArmJournal
from c4_arm.rig import BOARDS, rig_file, schema
from c4_bringup import options
from c4_graph import folders
from c4_graph.errors import UsageError
from c4_setup.wizard import screens
from c4_setup.wizard.page import Page
from c4_setup.wizard.rehearsal import Rehearsal
from c4_setup.wizard.robot import Robot
from c4_setup.wizard.wizard import Wizard
from c4_sim.simulated_rig import SimulatedRig
from c4_vision.camera.opening import open_source

LEFT = (
    "\nThe set-up has ended, and the same command takes it up again. If the arm's motors are on, they are left on "
    "to hold it up: hold the arm before you switch its power off."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    rig = "the rig's file, which may name any arm that has a URDF (default: an SO-101, in ~/.config/c4/rig.yaml)"
    parser.add_argument("file", nargs="?", metavar="RIG", help=rig)
    parser.add_argument("--game", choices=list(BOARDS), default="connect4", help="the game whose board you set up")
    parser.add_argument(
        "--camera", default="", metavar="SOURCE", help="a webcam's number or device (default: c4 looks for one)"
    )
    parser.add_argument(
        "--port",
        default=str(options.Options.port),
        metavar="N",
        help="the network port of the set-up page; 0 picks a free one",
    )
    listen = (
        "serve the page at this address, for other devices; its buttons then work only from the link that c4 prints"
    )
    parser.add_argument("--listen", default="", metavar="ADDRESS", help=listen)
    parser.add_argument("--simulate", action="store_true", help="rehearse on a simulated SO-101")


def run(args: argparse.Namespace) -> int:
    port = options.parse({"port": args.port}).port
    if args.simulate and (args.file or args.camera):
        raise UsageError("--simulate has a rig and a camera of its own; leave out RIG and --camera")
    if args.camera:
        open_source(args.camera).close()  # a bad name is refused at once
    folder = folders.rehearsal() if args.simulate else folders.lasting_journals("")
    path = folder / "rig.yaml" if args.simulate else Path(args.file or folders.saved_rig()).expanduser().absolute()
    sections = _read(path, args.simulate)
    with ExitStack() as stack:
        journal = ArmJournal(stack.enter_context(claimed_journal(folder)))
        page = stack.enter_context(Page(args.listen or "127.0.0.1", port, journal))
        if args.simulate:
            rig = stack.enter_context(SimulatedRig(args.game, live=True))
            robot: Robot = Rehearsal(args.game, path, sections, journal, page, rig)
        else:
            robot = Robot(args.game, path, sections, folder, journal, page, args.camera)
        stack.callback(robot.close)
        wants_game = guide(robot, page)
    if wants_game:  # on the same port, where the open page finds it
        where = ["--port", str(page.port), *["--listen", args.listen] * bool(args.listen)]
        os.execv(sys.executable, [sys.executable, "-m", "c4_bringup", "play", *robot.play_options, *where])
    return 0


def guide(robot: Robot, page: Page) -> bool:
    """Whether the person has asked for a game."""
    about = {"simulated": robot.simulated, "needs_token": bool(page.token), "flat": BOARDS[robot.game].flat}
    page.publish("setup", {**about, "stages": screens.STAGES})
    wizard = Wizard(robot, page.dialogue)
    try:
        print(f"Open this page to set up the robot: {page.address}", flush=True)
        wizard.run()
    except (KeyboardInterrupt, SystemExit):
        print(LEFT, flush=True)
        raise
    finally:
        wizard.close()
    print(f"saved {robot.path}\nTo play: {robot.play_command}", flush=True)
    return wizard.wants_game


def _read(path: Path, simulated: bool) -> rig_file.Sections:
    if not path.exists():
        return {"arm": {"driver": "feetech", "gripper": "feetech"}}
    sections = rig_file.load(path)
    rig = schema.parse(sections.get("arm", {}))
    if rig.driver == MANUAL:
        raise UsageError(f"{path} has no arm to set up: its driver is manual")
    if rig.simulated and not simulated:
        raise UsageError(f"{path} is a simulated rig; rehearse with `c4 setup --simulate`")
    if rig.model is None:
        raise UsageError(f"{path} names no model of its arm; give its URDF as `model`, or use `c4 teach`")
    return sections
