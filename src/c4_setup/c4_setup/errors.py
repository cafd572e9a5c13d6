"""How a step of the set-up comes to nothing."""

from c4_graph.errors import UsageError


class NotDone(UsageError):
    """The text is a sentence that says why. Nothing is lost, and the step can be tried again."""


class Interrupted(NotDone):
    """The arm has halted, and is held up."""
