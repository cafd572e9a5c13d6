"""The games: positions, legal moves, outcomes and notation."""

from c4_rules.board import COLOUR_NAMES, EMPTY, Board, Colour, Kind, Move, Outcome, Position, Turn
from c4_rules.games import GAMES, rules_for
from c4_rules.rules import Rules, RulesError

__all__ = [
    "COLOUR_NAMES",
    "EMPTY",
    "GAMES",
    "Board",
    "Colour",
    "Kind",
    "Move",
    "Outcome",
    "Position",
    "Rules",
    "RulesError",
    "Turn",
    "rules_for",
]
