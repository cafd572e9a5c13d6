"""`c4 replay`: runs recorded games through today's vision, rules, game logic and brain."""

import argparse
import sys
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import zip_longest
from pathlib import Path

from c4_brain.brain import Brain
from c4_brain.levels import LEVELS
from c4_brain.players import PlayerError, Roster
from c4_bringup.commands.replay.stages import TodaysBrain, TodaysVision
from c4_game.recording.topics import CALLED_EMPTY, COLOURS, EVENTS, NOTES, PICTURES, SECOND, STATE
from c4_game.replay.bag_reader import Bag, BagError, find_bags
from c4_game.replay.decisions import replay_events
from c4_game.replay.findings import Difference, Findings
from c4_game.replay.pictures import RecordedViews, replay_pictures
from c4_game.replay.robots import Robot, robots_in
from c4_game.replay.spectator import watch
from c4_graph.errors import USAGE_EXIT, UsageError
from c4_rules import GAMES
from c4_rules.chip_colours import parse_colours

DIFFERENT_EXIT = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "bags", nargs="+", type=Path, metavar="BAG", help="a rosbag2 folder, an .mcap or .db3 file, or a folder of bags"
    )
    add("--game", choices=GAMES, help="the game in a bag of pictures alone; connect4 unless given")
    add("--camera", default="", metavar="TOPIC", help="the pictures' topic, in a bag with several cameras")
    add("--colours", metavar="A,B", help="the chips that are 1 and 2; as recorded, or else learnt")
    add("--mirrored", action=argparse.BooleanOptionalAction, help="whether the picture is mirrored; as recorded")
    add("--player", action="append", default=[], metavar="FILE", help="a player's file that the robot played with")
    add("--publish", action="store_true", help="play the bag onto the live graph in real time, and compare nothing")
    add("--namespace", default="", metavar="NAME", help="the live graph's namespace, for --publish")


def run(args: argparse.Namespace) -> int:
    if args.namespace and not args.publish:
        raise UsageError("--namespace goes with --publish; a bag's own namespace is found by itself")
    try:
        roster = Roster(args.player, taken=LEVELS)
        paths = [bag for path in args.bags for bag in find_bags(path)]
    except (PlayerError, OSError) as error:
        raise UsageError(str(error)) from None
    status = 0
    with closing(roster):
        brain = None if args.publish else Brain(roster=roster)
        for path in paths:
            try:
                with Bag(path) as bag:
                    status = max(status, _replay(bag, brain, args) if brain else _publish(bag, args))
            except BagError as error:
                print(f"c4 replay: {path}: {error}", file=sys.stderr)
                status = USAGE_EXIT
    return status


def _publish(bag: Bag, args: argparse.Namespace) -> int:
    from c4_bringup.commands.replay.publish_node import publish  # only this needs ROS

    robots = robots_in(bag, args.camera)
    if len(robots) > 1:
        raise BagError("it holds several robots: choose one by its pictures' topic, with --camera")
    publish(bag, robots[0], args.namespace)
    return 0


def _replay(bag: Bag, brain: Brain, args: argparse.Namespace) -> int:
    robots, status = robots_in(bag, args.camera), 0
    for robot in robots:
        name = f"{bag.path} {robot.namespace or '/'}" if len(robots) > 1 else str(bag.path)
        findings = _examine(bag, robot, brain, args)
        counts = ", ".join(f"{findings.compared[what]} {what}" for what in ("boards", "decisions", "searches"))
        if difference := findings.first:
            lines, status = [f"{name}: DIFFERENT", *_shown(difference, bag.start)], DIFFERENT_EXIT
        elif EVENTS in robot.topics or robot.views:
            lines = [f"{name}: same ({counts})", *findings.games, *findings.notes]
        else:
            lines = [f"{name}: seen ({findings.compared['boards']} boards)", *findings.games, *findings.notes]
        print("\n".join(lines).replace("\n", "\n  "), flush=True)
    return status


def _examine(bag: Bag, robot: Robot, brain: Brain, args: argparse.Namespace) -> Findings:
    findings, topics = Findings(), robot.topics
    if not {PICTURES, EVENTS} & set(topics):
        raise BagError(f"it has neither pictures nor {EVENTS}, so there is nothing to replay")
    if bag.cut_off:
        findings.note("The file was cut off; everything before the cut was read.")
    if EVENTS in topics:
        replay_events(bag.messages([topics[EVENTS]]), TodaysBrain(brain, findings), findings)
    if PICTURES not in topics:
        return findings

    notes = bag.notes(topics[NOTES]) if NOTES in topics else {}
    colours = notes.get("colours")  # The parameter: it is all that older bags have.
    for *_, message in bag.messages([topics[COLOURS]] if COLOURS in topics else []):
        with suppress(ValueError):  # as the other nodes ignored it
            colours = parse_colours(message.data)
    if args.colours:
        colours = args.colours.replace(" ", "").split(",")
    mirrored = bool(notes.get("mirrored")) if args.mirrored is None else args.mirrored
    vision = TodaysVision(colours, mirrored)
    views = RecordedViews(bag.messages([robot.views] if robot.views else []))
    if robot.views:
        called = bag.messages([topics[CALLED_EMPTY]] if CALLED_EMPTY in topics else [])
        calls = [frame.stamp.sec * SECOND + frame.stamp.nanosec for *_, frame in called]
        replay_pictures(bag.messages([topics[PICTURES]]), views, vision, findings, calls, vision.call_empty)
    else:
        if EVENTS in topics:
            findings.note("The bag has no `board` topic, so its pictures were watched and not compared.")
        states = bag.messages([topics[STATE]] if STATE in topics else [])
        game = args.game or next((state.game for *_, state in states if state.game in GAMES), "connect4")
        watch(bag.messages([topics[PICTURES]]), GAMES[game], vision, findings)
    return findings


def _shown(difference: Difference, start: int) -> list[str]:
    clock = datetime.fromtimestamp(difference.time // SECOND, UTC)
    move = "" if difference.ply is None else f", at move {difference.ply + 1}"
    when = f"{(difference.time - start) / SECOND:.2f} s into the bag ({clock:%Y-%m-%d %H:%M:%S} UTC){move}"
    lines = [f"when:     {when}, in {difference.part}"]
    for label, text in (("recorded:", difference.recorded), ("now:", difference.now)):
        lines += [f"{word:10}{line}" for word, line in zip_longest([label], text.splitlines(), fillvalue="")]
    return lines
