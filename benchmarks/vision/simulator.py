"""Films random games in the simulator, for the games benchmark. Choose OpenGL before importing this."""

from collections.abc import Iterator
from contextlib import closing
from itertools import count

import numpy as np
from tqdm import tqdm

from benchmarks.vision.games import Tally, game_of, print_tallies
from benchmarks.vision.random_room import RandomRoomPainter
from c4_rules import Board, Colour, Kind, Move, rules_for
from c4_sim.rendering.sensor import Sensor
from c4_sim.scene import Piece
from c4_sim.world.faults import Fault
from c4_sim.world.world import World
from c4_vision.watcher import Watcher
from training.vision.scenes.film import PAUSE, RATE, Shot, random_game

LINGERS = 0.2
"""The share of a person's moves before which the hand stays in front of the board."""


class SimulatedFilm:
    """One game in one room. The same seed gives the same frames."""

    def __init__(self, seed: int, game: str, *, plain: bool) -> None:
        self._rng, self._rules = np.random.default_rng([4, seed]), rules_for(game)
        self._world = World(game, Colour.YELLOW, seed)
        self._painter = RandomRoomPainter(seed, plain=plain)
        self._sensor = Sensor(self._painter.camera, seed)
        self._frames = count()

    def close(self) -> None:
        self._painter.close()

    def shots(self, most_moves: int = 42) -> Iterator[Shot]:
        """The empty board, and then each move. The robot plays every second one."""
        yield from self._pause(self._rules.start().board)
        for position, move, after in random_game(self._rng, self._rules, most_moves):
            yield from (self._by_robot if position.ply % 2 else self._by_hand)(position.board, move)
            made = False
            while self._world.hand_busy:
                made = made or not self._world.pieces.settled or self._world.cells != position.board.cells
                yield self._shot(after.board if made else position.board)
            if self._world.cells != after.board.cells:
                raise RuntimeError(f"The simulator's chips did not land as move {after.ply} meant them to.")
            yield from self._pause(after.board)

    def _by_hand(self, before: Board, move: Move) -> Iterator[Shot]:
        world = self._world
        if self._rng.random() < LINGERS:
            world.inject(Fault.HAND, duration=0.5)
            world.advance(1 / RATE)
            while world.hand_busy:
                yield self._shot(before)
        world.move_hand(move.kind, move.row, move.column, Colour.RED)

    def _by_robot(self, before: Board, move: Move) -> Iterator[Shot]:
        """The arm only swings behind the board. The chip is let go where the arm would do it."""
        world = self._world
        for turn in np.linspace(world.joints[0], self._rng.uniform(-0.5, 0.5), 4)[1:]:
            world.put_arm((turn, *world.joints[1:]))
            yield self._shot(before)
        if move.kind is Kind.POP:
            world.pieces.pop(move.column)
        else:
            world.pieces.release(Piece(Colour.YELLOW, world.table.release_pose(move.column)))

    def _pause(self, board: Board) -> Iterator[Shot]:
        return (self._shot(board) for _ in range(PAUSE))

    def _shot(self, board: Board) -> Shot:
        world = self._world
        frame, still = self._sensor.frame(world.scene()), not world.hand_busy
        hidden = (0.0,) * len(board.cells) if still else self._painter.hidden()
        world.advance(1 / RATE)
        return Shot(frame, next(self._frames) / RATE, board.cells, still, hidden)


def report(seeds: range) -> None:
    """Every other game is in a cluttered room."""
    tallies = {"simulator, plain wall": Tally(), "simulator, clutter": Tally()}
    for seed in tqdm(seeds, disable=None):
        with closing(SimulatedFilm(seed, game_of(seed), plain=seed % 2 == 0)) as film:
            list(tallies.values())[seed % 2].watch(Watcher.for_game(game_of(seed)), film.shots())
    print_tallies(tallies)
