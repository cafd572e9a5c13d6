"""Teaches the learner by self-play, with nothing to go on but who won.

This is temporal-difference learning. A move is worth the opposite of the best reply to it, so
after each move the network's estimate is nudged that way, and results seep back from the ends of games.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NoReturn

import numpy as np
from tqdm import tqdm

from c4_brain.players.grid import grid_for
from c4_brain.players.learner import Network
from c4_graph.errors import UsageError
from c4_rules import Rules

GAMES_TO_LEARN = 200_000  # as the shipped weights had
BOARDS = 128  # games going on at once, so that NumPy works on big arrays
EXPLORATION = 0.1  # the share of moves made at random
FIRST_RATE, LAST_RATE = 0.8, 0.1  # the share of an error that is put right at once


def train(rules: Rules, games: int, seed: int = 0, game_over: Callable[[], object] = lambda: None) -> Network:
    grid = grid_for(rules)
    network = Network(grid)
    weights = network.weights.reshape(-1)
    rng = Random(seed)
    start = grid.state_of(rules.start())
    states = [start] * min(BOARDS, games)
    showing = network.showing(states)
    played = 0
    while played < games:
        families = [grid.children(state) for state in states]
        children = [child for family in families for child in family]
        results = [grid.result(child) for child in children]
        children_showing = network.showing(children)
        estimates = network.worth(children_showing).tolist()
        worths = [guess if result is None else -result for guess, result in zip(estimates, results, strict=True)]

        targets, chosen, first = [], [], 0
        for family in families:
            options = range(first, first + len(family))
            best = max(options, key=worths.__getitem__)
            targets.append(-worths[best])
            chosen.append(rng.choice(options) if rng.random() < EXPLORATION else best)
            first += len(family)

        rate = FIRST_RATE * (LAST_RATE / FIRST_RATE) ** (played / games) / showing.shape[1]
        # A weight that shows on several boards takes only one's lesson; their sum would overshoot.
        weights[showing] += rate * (np.array(targets, np.float32) - network.worth(showing))[:, None]

        states, showing = [children[index] for index in chosen], children_showing[chosen]
        over = [board for board, index in enumerate(chosen) if results[index] is not None]
        if over:
            showing[over] = network.showing([start])
        for board in over[: games - played]:
            states[board] = start
            played += 1
            game_over()
    return network


def progress(games: int, label: str) -> "tqdm[NoReturn]":
    return tqdm(None, label, games, unit="game", mininterval=0.1 if sys.stderr.isatty() else 10)


def train_to_file(path: Path, rules: Rules, games: int, seed: int) -> None:
    if path.suffix != ".npz":
        raise UsageError(f"the weights go in a file whose name ends in .npz, not {path}")
    try:
        file = path.open("xb")  # now, so that a bad path does not cost the training
    except OSError as error:
        raise UsageError(f"cannot create {path}: {error.strerror}") from None
    try:
        with file, progress(games, "self-play") as bar:
            train(rules, games, seed, bar.update).save(file)
    except BaseException:
        path.unlink()
        raise
