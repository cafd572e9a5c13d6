"""The error that a player's failure becomes."""

from c4_graph.errors import UsageError
from c4_rules import RulesError


class PlayerError(RulesError, UsageError):
    """A player gave no legal move, or cannot play at all. A command that does not catch it shows it as one sentence."""
