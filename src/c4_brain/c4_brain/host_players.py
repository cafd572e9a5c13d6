"""The sides that `c4 host` plays itself: levels, which share one brain, and users' files."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from random import Random

from c4_brain.brain import Brain
from c4_brain.levels import LEVELS
from c4_brain.players import PlayerError, Roster
from c4_brain.players.roster import FILE_KINDS, exists
from c4_graph.errors import UsageError
from c4_rules import Move, Position, Rules, RulesError

THINKING = 1.0  # s for a level's move


class HostPlayers:
    def __init__(self, rules: Rules, turn_limit: float, rng: Random, warn: Callable[[str], None]) -> None:
        self._rules, self._turn_limit, self._rng, self._warn = rules, turn_limit, rng, warn
        self._installed = Roster(taken=LEVELS)
        self._running: dict[object, Roster] = {}  # by team, with the latest to move last
        self._broken: dict[object, PlayerError] = {}

    def enter(self, name: str) -> Callable[[Position], Move]:
        """From a level's name or a file's path. A file that fails raises PlayerError in place of its move."""
        if Path(name).suffix not in FILE_KINDS:
            self._level_move(name, self._rules.start(), 0.05)  # refuses an unknown level now, and not in a game
            return partial(self._level_move, name)
        if not exists(name):  # the organiser's slip, for which no team should lose
            raise UsageError(f"player:{name}: there is no such file")
        try:
            self._roster(team := object(), name).find(name, self._rules)
        except PlayerError as error:
            self._warn(f"player:{name} forfeits its games: {error}")
            self._broken[team] = PlayerError("bad_player_file", error.words)
        return partial(self._file_move, team, name)

    def close(self) -> None:
        for roster in (self._installed, *self._running.values()):
            roster.close()

    @cached_property
    def _brain(self) -> Brain:
        """Each answer starts from an empty table, so no team gains from another's thinking."""
        return Brain(roster=self._installed)

    def _level_move(self, level: str, position: Position, budget: float = THINKING) -> Move:
        seed = self._rng.getrandbits(31)
        try:
            return self._brain.answer(position, level, game=self._rules.name, budget=budget, seed=seed).move
        except RulesError as error:
            raise UsageError(f"player:{level}: {error}") from None

    def _roster(self, team: object, file: str) -> Roster:
        """A roster for each team lets files share a name. Each runs a process, so only the latest two are kept."""
        if (roster := self._running.pop(team, None)) is None:
            roster = Roster()
            roster.add(file, file)  # named by its path, since its stem may be a built-in player's name
        self._running[team] = roster
        if len(self._running) > 2:
            self._running.pop(next(iter(self._running))).close()
        return roster

    def _file_move(self, team: object, file: str, position: Position) -> Move:
        if team in self._broken:
            raise self._broken[team]
        seed = self._rng.getrandbits(31)
        return self._roster(team, file).choose(file, self._rules, position, seed=seed, budget=self._turn_limit).move
