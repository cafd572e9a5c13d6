"""The steps of a set-up, and what each tells its caller."""

from dataclasses import dataclass
from enum import StrEnum

from c4_setup.terminal.pendant import NotDone


class Step(StrEnum):
    FIND = "find"
    CALIBRATE = "calibrate"
    BOARD = "board"
    SHOW = "show"
    PASS = "pass"
    TRIALS = "trials"
    SAVE = "save"
    DONE = "done"


class Interrupted(NotDone):
    """The arm has halted, and is held up."""


@dataclass(frozen=True)
class Report:
    step: Step
    text: str  # a sentence for the person
    share: float  # of the step that is done, from 0 to 1
