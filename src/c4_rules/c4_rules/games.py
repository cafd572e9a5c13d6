"""The games, by name: those of the entry point group `c4.games`, and the one in a user's file."""

import os
import pkgutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from c4_language import say
from c4_rules.entry_points import Entry, entries, warn, warn_of_taken_name
from c4_rules.errors import BrokenGame, RulesError
from c4_rules.own_game import blamed_on, checked, mistake, rules_in_file
from c4_rules.rules import Rules

GAME_FILE = "C4_GAME_FILE"  # the environment variable that carries a user's file to every node


@dataclass(frozen=True)
class Game:
    """Where a game's parts are, each as "module:name", so that a node imports only the one that it needs."""

    rules: str
    chooser: str = ""  # how the brain chooses; with none, it looks ahead by the rules
    reader: str = ""  # of pictures
    follower: str = ""  # in place of a reader, where a picture tells only which move was made
    board: str = ""  # not an import: the real board that rigs and the simulator know, "connect4" or "tictactoe"
    look: str = ""  # of its pieces on the page
    win_in_one: str = ""  # moves after which one move wins, for `c4 doctor`

    def part(self, name: str) -> Any:
        """None if the game has no such part."""
        if not (target := getattr(self, name)):
            return None
        with blamed_on(target.partition(":")[0]):
            return pkgutil.resolve_name(target)


def game(name: str) -> Game:
    if name and not _is_ours(name) and name == _own_name():  # An author goes on editing a game that is installed.
        return Game(rules="")
    if name in _installed():
        return _described(name)
    raise RulesError("unknown_game", say("rules-unknown-game", name=repr(name), games=", ".join(GAMES)))


def rules_for(name: str) -> Rules:
    """A RulesError if there is no such game, and BrokenGame if it cannot be loaded."""
    return _rules(name) if game(name).rules else rules_in_file(os.environ[GAME_FILE])


def use_file(path: str) -> str:
    """Offers the game in this file, here and in every process that is started from here. Returns its name."""
    path = os.path.abspath(os.path.expanduser(path))  # noqa: PTH100, PTH111 (Path raises for an unknown ~user)
    name = rules_in_file(path).name
    if _is_ours(name):
        raise mistake(path, say("rules-name-taken", name=name))
    os.environ[GAME_FILE] = path
    return name


class _Games(Mapping[str, Rules]):
    """Listing the names imports no installed game. `items` and `values` pass over one that cannot be loaded."""

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(filter(None, [*_installed(), _own_name()])))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __contains__(self, name: object) -> bool:
        return name in tuple(self)

    def __getitem__(self, name: str) -> Rules:
        if name not in self:
            raise KeyError(name)
        return rules_for(name)

    def items(self) -> Any:
        working = {}
        for name in self:
            try:
                working[name] = self[name]
            except BrokenGame as error:
                warn(f"The game {name} is left out: {error}")
        return working.items()

    def values(self) -> Any:
        return dict(self.items()).values()


GAMES: Mapping[str, Rules] = _Games()


def _is_ours(name: str) -> bool:
    return name in _installed() and _installed()[name].ours


def _own_name() -> str:
    return rules_in_file(path).name if (path := os.environ.get(GAME_FILE)) else ""


@cache
def _installed() -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for entry in sorted(
        entries("c4.games"), key=lambda it: (not it.target.startswith("c4_rules."), not it.ours, it.name)
    ):
        holder = found.setdefault(entry.name, entry)
        if holder.target != entry.target and holder.ours:
            warn_of_taken_name(entry, "game")
        elif holder.target != entry.target:
            warn(f"The game {entry.name} in the package {entry.package} is ignored: {holder.package} has that name")
    return found


@cache
def _described(name: str) -> Game:
    """An entry point names a Game or, if there are only rules, their class."""
    target = _installed()[name].target
    found = Game(rules=target).part("rules")
    return found if isinstance(found, Game) else Game(rules=target)


@cache
def _rules(name: str) -> Rules:
    described = _described(name)
    kind, module = described.part("rules"), described.rules.partition(":")[0]
    rules: Rules = kind() if _installed()[name].ours else checked(kind, module)
    if rules.name != name:
        raise mistake(module, say("rules-other-name", name=rules.name, entry=name))
    return rules
