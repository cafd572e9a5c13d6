"""`c4 replay`: runs recorded games through today's vision, rules, game logic and brain."""

import argparse
import sys
from contextlib import ExitStack, closing
from pathlib import Path

from c4_brain.brain import Brain
from c4_brain.levels import LEVELS
from c4_brain.players import PlayerError, Roster
from c4_game.recording.bag_reader import Bag, BagError, find_bags
from c4_graph.errors import USAGE_EXIT, UsageError
from c4_replay.examination import examine
from c4_replay.findings import STAGES
from c4_replay.grades import Grades
from c4_replay.robots import robots_in
from c4_rules import GAMES

DIFFERENT_EXIT = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "bags",
        nargs="+",
        type=Path,
        metavar="BAG",
        help="a rosbag2 folder, an .mcap or .db3 file, a folder of bags, or a video",
    )
    add("--game", choices=GAMES, help="which game the pictures show, if the bag does not say (default: connect4)")
    add("--camera", default="", metavar="TOPIC", help="the pictures' topic, in a bag with several cameras")
    add(
        "--colours",
        metavar="A,B",
        help="the chips' two colours, such as red,yellow (default: as recorded, or else learnt from the pictures)",
    )
    add(
        "--mirrored",
        action=argparse.BooleanOptionalAction,
        help="whether the pictures are mirrored (default: as recorded)",
    )
    add("--player", action="append", default=[], metavar="FILE", help="a player's file that the robot played with")
    add(
        "--expect",
        metavar="MOVES",
        help="check that vision finds these moves, such as 4453, instead of the ones that were recorded",
    )
    add("--stages", type=_stages, metavar="A,B", help=f"compare only these stages; choose from {', '.join(STAGES)}")
    add("--csv", type=Path, metavar="FILE", help="write a row for each game, with its result, quality and times")
    add(
        "--export",
        type=Path,
        metavar="DIR",
        help="save the pictures, what vision now reads in them, and a web page that steps through the game",
    )
    add(
        "--publish",
        action="store_true",
        help="publish the bag's messages to the running nodes in real time, and compare nothing",
    )
    add("--namespace", default="", metavar="NAME", help="the namespace of the running nodes, for --publish")


def _stages(text: str) -> list[str]:
    stages = text.replace(" ", "").split(",")
    if unknown := [stage for stage in stages if stage not in STAGES]:
        raise argparse.ArgumentTypeError(f"{unknown[0]!r} is not one of {', '.join(STAGES)}")
    return stages


def run(args: argparse.Namespace) -> int:
    if args.namespace and not args.publish:
        raise UsageError("--namespace goes with --publish only, so leave it out; replay finds a bag's namespace itself")
    if args.publish and (args.expect is not None or args.stages or args.csv or args.export):
        raise UsageError("--publish compares nothing, so it takes no --expect, --stages, --csv or --export")
    if args.expect is not None and "vision" not in (args.stages or STAGES):
        raise UsageError("--expect is about the pictures, so --stages must include vision")
    try:
        roster = Roster(args.player, taken=LEVELS)
        paths = [bag for path in args.bags for bag in find_bags(path)]
    except (PlayerError, OSError) as error:
        raise UsageError(str(error)) from None
    status = 0
    with closing(roster), ExitStack() as stack:
        brain = None if args.publish else Brain(roster=roster)
        grades = _grades(args.csv, stack) if args.csv else None
        for number, path in enumerate(paths, 1):
            try:
                if brain is None:
                    _publish(path, args)
                    continue
                if args.export:  # first, as a bag that cannot be replayed is the one to look inside
                    _export(path, args.export / f"{number}-{path.name}" if len(paths) > 1 else args.export, args)
                status = max(status, _replay(path, brain, grades, args))
            except BagError as error:
                print(f"c4 replay: {path}: {error}", file=sys.stderr)
                status = USAGE_EXIT
                if grades:
                    grades.write({"bag": str(path), "replay": "error", "error": str(error)})
    return status


def _grades(path: Path, stack: ExitStack) -> Grades:
    if path.is_file() and path.suffix.lower() != ".csv":  # as in `--csv bags/*`, which would overwrite a bag
        raise UsageError(f"--csv would overwrite {path}, which is not a .csv file")
    try:
        # The mark at its start tells Excel that it is UTF-8.
        return Grades(stack.enter_context(path.open("w", newline="", encoding="utf-8-sig", errors="replace")))
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None


def _export(path: Path, folder: Path, args: argparse.Namespace) -> None:
    from c4_replay.export import export

    export(path, folder, args)


def _publish(path: Path, args: argparse.Namespace) -> None:
    from c4_replay.publish_node import publish  # only this needs ROS

    with Bag(path) as bag:
        robots = robots_in(bag, args.camera)
        if len(robots) > 1:
            raise BagError("it holds several robots: choose one by its pictures' topic, with --camera")
        publish(bag, robots[0], args.namespace)


def _replay(path: Path, brain: Brain, grades: Grades | None, args: argparse.Namespace) -> int:
    status = 0
    for report in examine(path, brain, args):
        print(report, flush=True)
        if grades:
            for row in report.rows or [{}]:
                grades.write({"bag": report.name, "replay": report.verdict, **row})
        if report.findings.differences:
            status = max(status, DIFFERENT_EXIT)
        elif report.findings.gaps:
            status = USAGE_EXIT
    return status
