"""The games, by name."""

from c4_language import say
from c4_rules.connect4 import Connect4
from c4_rules.popout import PopOut
from c4_rules.rules import Rules, RulesError
from c4_rules.tictactoe import TicTacToe

GAMES: dict[str, Rules] = {rules.name: rules for rules in (Connect4(), PopOut(), TicTacToe())}


def rules_for(name: str) -> Rules:
    if name not in GAMES:
        raise RulesError("unknown_game", say("rules-unknown-game", name=repr(name), games=", ".join(GAMES)))
    return GAMES[name]
