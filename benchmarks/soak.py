"""`c4 bench soak`: whole games with random faults through the real graph, watching each node's memory."""

import argparse
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from benchmarks.observer import ObserverNode, robot
from benchmarks.processes import nodes
from c4_interfaces.msg import GameState
from c4_interfaces.srv import InjectFault

FAULT_CHANCE = 0.2  # for each move
MB = 2**20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=30, metavar="N", help="how many (default 30)")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="for the moves and the faults")


def run(args: argparse.Namespace) -> int:
    random = Random(args.seed)
    faults: Counter[str] = Counter()
    memory = []
    astray = 0
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as bags:
        with robot("--opponent", "random", "--level", "perfect", "--seed", str(args.seed), "--record", bags) as node:
            for _ in range(max(args.games, 1)):
                faults += _one_game(node, random)
                astray += node.truth.board != node.game.board
                memory.append({name: each.memory_info().rss for name, each in nodes(node.process).items()})
            collisions = list(node.truth.collisions)
        sizes = [sum(file.stat().st_size for file in bag.iterdir()) for bag in Path(bags).iterdir() if bag.is_dir()]
    early = len(memory) // 3  # by when the caches are warm
    print(f"{'MB after game':14}{1:8}{early + 1:8}{len(memory):8}")
    for name in sorted(memory[-1]):
        print(f"{name:14}" + "".join(f"{memory[game].get(name, 0) / MB:8.1f}" for game in (0, early, -1)))
    print(f"{len(memory)} games in {time.monotonic() - started:.0f} s; the largest bag is {max(sizes) / MB:.1f} MB")
    print(f"{astray} ended on a board that was not the simulator's; collisions: {', '.join(collisions) or 'none'}")
    print(f"{faults.total()} faults: " + ", ".join(f"{name} {count}" for name, count in faults.most_common()))
    return 1 if astray or collisions else 0


def _one_game(node: ObserverNode, random: Random) -> Counter[str]:
    faults: Counter[str] = Counter()
    injector = node.create_client(InjectFault, "sim/inject_fault")
    node.until(lambda: node.game.phase == GameState.OPPONENT_TURN and injector.service_is_ready(), "a new game")
    while node.game.phase != GameState.OVER:
        if random.random() < FAULT_CHANCE and not node.truth.active_faults:
            name = random.choice([name for name in node.truth.faults if name != "none"])
            injector.call_async(InjectFault.Request(name=name))
            faults[name] += 1
        ply = node.game.ply
        node.until(lambda ply=ply: node.game.ply != ply, "the next move")  # type: ignore[misc]
    node.destroy_client(injector)
    return faults
