"""What the robot says, as codes and facts, and the catalogues that make sentences of them. No ROS."""

from c4_language.catalogue import LANGUAGES, terminal_language
from c4_language.problem import Problem, Refused
from c4_language.words import Sentence, Words, either, say, verbatim

__all__ = ["LANGUAGES", "Problem", "Refused", "Sentence", "Words", "either", "say", "terminal_language", "verbatim"]
