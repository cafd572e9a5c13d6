"""Benchmarks of the search alone. The transposition table starts empty, and a wrong score ends the run."""

import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.brain.positions import BY_CHIPS, CLASSES, RULES, generate, random_game, with_book
from c4_brain.engine import LIBRARY, Engine, chips_of
from c4_graph.errors import UsageError
from c4_rules import GAMES

QUICK = {"L3_R1": 50, "L2_R1": 100, "L2_R2": 100, "L1_R1": 100, "L1_R2": 20, "L1_R3": 3, "empty": 0}  # positions
BOOK_SAMPLE = 500

Solved = list[tuple[str, int]]


def _solved(args: Namespace, name: str, size: int) -> Solved:
    if name == "empty":
        return [("", 1)]
    if args.positions is None:
        return list(islice(generate(with_book(), CLASSES[name], Random(args.seed)), size))
    return _read(args.positions, name)[:size]


def _read(folder: Path, name: str) -> Solved:
    path = folder / f"Test_{name}"
    try:
        return [(moves, int(score)) for moves, score in map(str.split, path.read_text().splitlines())]
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot read moves and scores from {path}: {error}") from None


def _check(who: str, moves: str, score: int | None, expected: int) -> None:
    if score != expected:
        raise UsageError(f"{who} scores {moves or '-'} as {score}, not {expected}")


def _measure(
    engine: Engine, solved: Solved, clock: Callable[[], float] = time.process_time, who: str = "the search"
) -> tuple[float, float]:
    """Mean seconds and nodes. As for the peer, the call from Python is timed and setting up the board is not."""
    seconds, nodes = 0.0, 0
    boards = [chips_of(RULES.position_after(moves)) for moves, _ in solved]
    for (moves, expected), chips in zip(solved, boards, strict=True):
        engine.forget()
        engine.begin()
        start = clock()
        lower, upper = engine.bounds(chips)
        seconds += clock() - start
        nodes += engine.nodes
        _check(who, moves, lower if lower == upper else None, expected)
    return seconds / len(solved), nodes / len(solved)


def against_library(args: Namespace) -> Iterator[str]:
    """By the number of chips down. The builds take turns, so that a busy machine slows both alike."""
    try:
        builds = {str(args.library): Engine(library=args.library.resolve()), "the search": Engine()}
    except (UsageError, AttributeError) as error:
        raise UsageError(f"{args.library} is not a build of {LIBRARY}: {error}") from None
    given = [each for name in CLASSES for each in _read(args.positions, name)] if args.positions else []
    yield "chips  positions   our nodes  other nodes  ours, CPU ms  other, CPU ms   ratio"
    for name, wanted in BY_CHIPS.items():
        random, size = Random(args.seed), wanted.size * (10 if args.full else 1)
        if args.positions:
            pool = [each for each in given if len(each[0]) in wanted.chips]
            solved = random.sample(pool, min(size, len(pool)))
        else:
            solved = list(islice(generate(with_book(), wanted, random), size))
        costs: dict[str, list[tuple[float, float]]] = {who: [] for who in builds}
        for number, each in enumerate(solved):
            for who in list(builds)[:: -1 if number % 2 else 1]:  # neither always finds the caches as Python left them
                costs[who].append(_measure(builds[who], [each], who=who))
        if solved:
            (other, other_nodes), (ours, nodes) = (map(fmean, zip(*cost, strict=True)) for cost in costs.values())
            yield (
                f"{name:6} {len(solved):9} {nodes:11,.0f} {other_nodes:12,.0f} "
                f"{ours * 1e3:13.4f} {other * 1e3:14.4f} {other / ours:6.2f}x"
            )


def against_bitbully(args: Namespace) -> Iterator[str]:
    try:
        from bitbully import BitBully, Board
    except ImportError:
        raise UsageError("this compares with bitbully, which is not installed: pip install bitbully") from None
    engine, peer = Engine(), BitBully(opening_book=None)
    yield "set    positions        nodes   ours, CPU ms  bitbully, CPU ms    ratio"
    for name in args.sets or [name for name, size in QUICK.items() if size or args.full]:
        solved = _solved(args, name, CLASSES[name].size if args.full and name in CLASSES else QUICK[name])
        (ours, nodes), theirs = _measure(engine, solved), 0.0
        for moves, expected in solved:
            board = Board([int(column) - 1 for column in moves])
            peer.reset_transposition_table()
            start = time.process_time()
            score = peer.mtdf(board)
            theirs += (time.process_time() - start) / len(solved)
            _check("bitbully", moves, score, expected)
        yield f"{name:6} {len(solved):9} {nodes:12,.0f} {ours * 1e3:14.4f} {theirs * 1e3:17.4f} {theirs / ours:7.1f}x"


def two_threads(args: Namespace) -> Iterator[str]:
    for name in args.sets or ["L1_R3"]:
        solved = _solved(args, name, CLASSES[name].size if name in CLASSES else 1)
        results = [_measure(Engine(threads=threads), solved, time.perf_counter) for threads in (1, 2)]
        for threads, (seconds, nodes) in enumerate(results, 1):
            yield f"{name}, {threads} thread(s): {seconds * 1e3:.1f} ms of wall time, {nodes:,.0f} nodes"
        yield f"{name}: two threads are {results[0][0] / results[1][0]:.2f}x as fast"


def popout_proof(_: Namespace) -> Iterator[str]:
    engine, centre = Engine(), chips_of(GAMES["popout"].position_after("4"))
    for plies in (21, 19):
        engine.forget()
        engine.begin()
        start = time.process_time()
        wins = engine.popout_wins(centre, plies - 1, mover_attacks=False, free_pops=False)
        seconds = time.process_time() - start
        yield f"centre opening, {plies} plies: {'a' if wins else 'no'} win, {engine.nodes:,} nodes, {seconds:.2f} CPU s"


def check_book(args: Namespace) -> Iterator[str]:
    booked, random, solved = with_book(), Random(args.seed), Solved()
    while len(solved) < BOOK_SAMPLE:
        for moves, position in islice(random_game(booked, random), 12, 13):
            if (score := booked.value(position, node_limit=1)) is not None:
                solved.append((moves, score))
    _measure(Engine(), solved)
    yield f"the search agrees with the book on {len(solved)} positions of 12 chips"
