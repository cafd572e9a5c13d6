"""A PopOut match between this checkout's `perfect` and another's, each in a process of its own."""

import math
import shlex
import statistics
import subprocess
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random

from benchmarks.processes import PYTHON
from c4_graph.errors import UsageError
from c4_rules import GAMES, Colour, Move, Position

RULES = GAMES["popout"]
OPENING_PLIES = (2, 3, 4, 5, 6)

# It uses only the documented Python, which every version has.
PLAYER = """
import sys, time
from c4_brain.brain import Brain
from c4_rules import rules_for

rules, brain = rules_for("popout"), Brain(book=False)
for line in sys.stdin:
    moves, budget, seed = line.split()
    position, start = rules.position_after(moves), time.process_time()
    move = brain.answer(position, "perfect", game="popout", budget=float(budget), seed=int(seed)).move
    print(rules.format_move(move), time.process_time() - start, flush=True)
"""


class Player:
    def __init__(self, python: str) -> None:
        """-I keeps this checkout's packages out of the other's way."""
        try:
            command = [*(words := shlex.split(python)), "-P" if words == [sys.executable] else "-I", "-c", PLAYER]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        except (OSError, ValueError) as error:
            raise UsageError(f"cannot run {python} ({error}); in a new checkout, run its ./c4 once") from None
        self._name = python
        self.seconds: list[float] = []  # of CPU, for each move

    def move(self, moves: str, position: Position, budget: float, seed: int) -> Move:
        assert self._process.stdin
        assert self._process.stdout
        try:
            print(moves, budget, seed, file=self._process.stdin, flush=True)
            move, seconds = self._process.stdout.readline().split()
            self.seconds.append(float(seconds))
        except (BrokenPipeError, ValueError):
            raise UsageError(f"{self._name} gave no move; it must be a Python that can import c4_brain") from None
        return RULES.parse_move(position, move)

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()


def against_other(args: Namespace) -> Iterator[str]:
    """Each random opening is played from both seats, so the interval is over pairs of games."""
    if not args.against:
        yield "skipped: name another checkout with --against"
        return
    other = shlex.quote(f"{args.against}/{PYTHON}") if Path(args.against).is_dir() else args.against
    random, pairs = Random(args.seed), []
    results: dict[Colour, Counter[float]] = {seat: Counter() for seat in Colour}
    with closing(Player(shlex.quote(sys.executable))) as ours, closing(Player(other)) as theirs:
        for _ in range(max(args.games // 2, 2)):
            opening, seed, points = _opening(random), random.getrandbits(32), []
            for seat in Colour:
                winner = _play({seat: ours, seat.other: theirs}, opening, args.move_ms / 1000, seed)
                points.append(0.5 if winner is None else float(winner is seat))
                results[seat][points[-1]] += 1
            pairs.append(statistics.fmean(points))
    for name, seat in (("first", Colour.RED), ("second", Colour.YELLOW)):
        yield f"{name} seat: won {results[seat][1]}, drew {results[seat][0.5]}, lost {results[seat][0]}"
    score, margin = statistics.fmean(pairs), 1.96 * statistics.stdev(pairs) / math.sqrt(len(pairs))
    interval = f"{max(score - margin, 0):.1%} to {min(score + margin, 1):.1%}"
    yield f"{2 * len(pairs)} games at {args.move_ms} ms a move: scored {score:.1%} (95% interval {interval})"
    ours_ms, theirs_ms = (1e3 * statistics.fmean(player.seconds) for player in (ours, theirs))
    yield f"CPU ms a move: ours {ours_ms:.1f}, theirs {theirs_ms:.1f}"


def _opening(random: Random) -> str:
    """Random drops, too few to end the game."""
    return "".join(str(random.randint(1, RULES.columns)) for _ in range(random.choice(OPENING_PLIES)))


def _play(players: dict[Colour, Player], moves: str, budget: float, seed: int) -> Colour | None:
    position = RULES.position_after(moves)
    while not (outcome := RULES.outcome(position)):
        move = players[position.to_move].move(moves, position, budget, seed)
        moves, position = moves + RULES.format_move(move), RULES.play(position, move)
    return outcome.winner
