"""`c4 host`: the referee's computer, with the brain as its built-in player."""

import argparse
import sys
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from random import Random

from c4_brain.host_players import HostPlayers
from c4_graph.errors import UsageError
from c4_referee.codec import GAMES, TURN_LIMIT, Frame
from c4_referee.host import contests
from c4_referee.host.game import Opening, check_unfinished
from c4_referee.host.judges import TESTS
from c4_referee.host.screen import Screen
from c4_referee.host.seating import parse_sides, seat
from c4_referee.host.umpire import Umpire
from c4_rules import COLOUR_NAMES, Colour, rules_for

LONGEST = 3600.0  # s of a turn or a pause


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "sides",
        nargs="+",
        metavar="PORT",
        help="who plays. For a robot, give its serial port or pyserial URL, or give pty or pty:PATH to make a "
        "pseudo-terminal for it. Give keyboard to play yourself, and player:LEVEL or player:FILE for a computer "
        "player. Put NAME= in front to name a side. "
        "The first side is red. If you give only one, you play against it at the keyboard",
    )
    add(
        "--game",
        choices=GAMES,
        default="connect4",
        help="the game to play (default: connect4). The serial protocol cannot name it, so set it on each robot too",
    )
    add(
        "--turn-limit",
        type=float,
        default=TURN_LIMIT,
        metavar="SECONDS",
        help="how long a robot may take over a move (default: 20)",
    )
    add(
        "--pause",
        type=float,
        metavar="SECONDS",
        help="wait this long before each game or test, instead of waiting for Enter",
    )
    add("--seed", type=int, metavar="N", help="the same seed repeats the same random choices, such as who starts")
    add(
        "--column-one",
        choices=("right", "left"),
        default="right",
        help="the end of the board that a robot calls column 1, as that robot sees it (default: right)",
    )
    add("--no-facing", action="store_true", help="use this if both robots count columns from the same end of the board")
    add = parser.add_argument_group("games").add_argument
    add("--games", type=int, metavar="N", help="how many games to play (default: 1)")
    add("--first", choices=COLOUR_NAMES, help="who places the first chip (default: chosen at random)")
    add(
        "--resume",
        metavar="MOVES",
        help="start after these moves, such as 4453, with the columns numbered as on this screen",
    )
    add("--to-move", choices=COLOUR_NAMES, help="who moves after --resume, whatever the count of chips says")
    add = parser.add_argument_group("instead of games").add_argument
    add(
        "--tests",
        nargs="*",
        metavar="TEST",
        help=f"test one side with set positions. Name no test to run them all, or choose from {', '.join(TESTS)}",
    )
    add(
        "--tournament",
        type=Path,
        metavar="FILE",
        help="run a knockout tournament and save it in this file. If the file exists, its tournament carries on",
    )
    add(
        "--teams",
        nargs="+",
        metavar="NAME",
        help="the tournament's teams, if they take turns at two ports (default: each side is a team)",
    )


def run(args: argparse.Namespace) -> int:
    _check(args)
    rules, rng = rules_for(args.game), Random(args.seed)
    moves = "" if args.resume == "-" else args.resume and "".join(args.resume.replace(",", " ").split())
    check_unfinished(rules, moves or "", "cannot resume:")
    alone = len(args.sides) == 1 and args.tests is None and not args.tournament
    places = parse_sides(args.sides + ["keyboard"] * alone)
    teams = args.teams or list(places)
    tournament = args.tournament and contests.enter(args.tournament, args.game, teams, rng)

    screen = Screen(sys.stderr)
    frame = Frame(args.column_one == "right", not args.no_facing)
    umpire = Umpire(rules, frame, args.turn_limit, screen, partial(screen.pause, args.pause))
    with ExitStack() as stack:
        built_in = stack.enter_context(closing(HostPlayers(rules, args.turn_limit, rng, screen.say)))
        try:
            sides = [seat(name, place, stack, umpire, built_in.enter) for name, place in places.items()]
            if args.tests is not None:
                return 0 if contests.run_tests(umpire, sides[0], args.tests or TESTS) else 1
            if tournament:
                contests.run_tournament(umpire, sides, tournament, args.tournament, rng, shared=bool(args.teams))
            else:
                firsts = (COLOUR_NAMES.get(args.first) or rng.choice(list(Colour)) for _ in range(args.games or 1))
                contests.run_games(
                    umpire, sides, (Opening(first, moves, COLOUR_NAMES.get(args.to_move)) for first in firsts)
                )
        except (KeyboardInterrupt, SystemExit):  # Ctrl-C, or a closed terminal
            screen.say(f"Stopped. The same command carries on from {args.tournament}." if tournament else "Stopped.")
            return 130
    return 0


def _check(args: argparse.Namespace) -> None:
    testing, sides = args.tests is not None, len(args.sides)
    playing = any(value is not None for value in (args.games, args.first, args.resume, args.to_move))
    unknown = [test for test in args.tests or () if test not in TESTS]
    mistakes = {
        "choose one of --tests, --tournament, and games (--games, --first, --resume)": (
            testing + playing + bool(args.tournament) > 1
        ),
        f"there is no test {', '.join(unknown)}; choose from {', '.join(TESTS)}": unknown,
        "--tests examines one side at a time": testing and sides > 1,
        "a game has two sides; for more, add --tournament FILE": sides > 2 and not args.tournament,
        "--teams needs --tournament FILE, and two ports to share": args.teams and (sides != 2 or not args.tournament),
        "--to-move needs --resume; for a new game, use --first": args.to_move and args.resume is None,
        "--games must be 1 or more": args.games is not None and args.games < 1,
        f"--turn-limit must be above 0 and at most {LONGEST:g} seconds": not 0 < args.turn_limit <= LONGEST,
        f"--pause must be from 0 to {LONGEST:g} seconds": not 0 <= (args.pause or 0) <= LONGEST,
    }
    for text, made in mistakes.items():
        if made:
            raise UsageError(text)
