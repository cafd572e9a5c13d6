"""Print the exact score of each position, one a line, such as 4453."""

import argparse
import signal

from c4_brain.brain import Brain
from c4_brain.engine import MAX_TABLE_MB, MAX_THREADS
from c4_brain.solve import solve_files
from c4_bringup.commands.arguments import between
from c4_rules import GAMES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Each line of input is one position, written as the moves so far, such as 4453. Columns count from 1. "
        "A single - is the empty board, and anything after a space is ignored. "
        "A line may also be a board as `c4 see` prints it. Add a colon and a letter, such as :R, to say who moves. "
        "For each position it prints MOVES SCORE NODES MICROSECONDS, where NODES counts the positions searched."
    )
    parser.add_argument("files", nargs="*", metavar="FILE", help="files of positions (default: standard input)")
    parser.add_argument("--game", choices=GAMES, default="connect4", help="the game (default: connect4)")
    parser.add_argument(
        "--columns", action="store_true", help="print the score of every move, with - for a move that is not legal"
    )
    parser.add_argument(
        "--no-book", action="store_true", help="search the openings too, instead of looking them up in the opening book"
    )
    parser.add_argument(
        "--cold",
        action="store_true",
        help="forget all earlier searches before each position; the time for that is not counted",
    )
    parser.add_argument(
        "--threads",
        type=between(int, 1, MAX_THREADS),
        default=1,
        metavar="N",
        help="search with this many threads (default: 1)",
    )
    parser.add_argument(
        "--table-mb",
        type=between(int, 1, MAX_TABLE_MB),
        default=64,
        metavar="MB",
        help="the most memory for remembering searched positions (default: 64)",
    )


def run(args: argparse.Namespace) -> int:
    # Python would hear Ctrl-C only when the C search returned, and there is nothing to tidy up.
    previous = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        brain = Brain(args.table_mb, args.threads, book=not args.no_book)
        return 0 if solve_files(brain, args.game, args.files or ["-"], columns=args.columns, cold=args.cold) else 1
    finally:
        signal.signal(signal.SIGINT, previous)
