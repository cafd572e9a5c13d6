"""How far a set-up has got, in a form that JSON can hold."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from c4_arm.rig import GAMES, Pose
from c4_graph.errors import UsageError
from c4_setup.poses.places import places
from c4_setup.poses.trials import EMPTY, MISSED, Trial

VERSION = 1
FLAGS = ("short", "board_seen", "passed", "hides_board", "saved")


@dataclass
class Progress:
    game: str
    camera: str = ""  # the source that was found
    short: bool = False  # only the board has moved
    board_seen: bool = False
    shown: dict[str, Pose] = field(default_factory=dict)
    passed: bool = False
    hides_board: bool = False
    trials: list[Trial] = field(default_factory=list)
    saved: bool = False

    def show(self, shown: Mapping[str, Pose]) -> None:
        """What was tried with other places no longer counts."""
        self.shown = dict(shown)
        self.forget_tries()

    def forget_tries(self) -> None:
        self.trials = []
        self.passed = self.hides_board = self.saved = False

    def plain(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            **vars(self),
            "shown": {name: list(pose) for name, pose in self.shown.items()},
            "trials": [[trial.target, list(trial.shift), trial.result] for trial in self.trials],
        }


def read(stored: Mapping[str, Any], game: str, joints: int) -> Progress:
    def numbers(values: Any, count: int) -> Pose:
        if len(values) != count or not all(math.isfinite(value) for value in values):
            raise ValueError
        return tuple(map(float, values))

    targets, names = range(len(GAMES[game].targets)), [place.name for place in places(game)]
    try:
        if stored["version"] != VERSION or GAMES[stored["game"]] is not GAMES[game] or stored["shown"].keys() - names:
            raise ValueError
        progress = Progress(game, str(stored["camera"]))
        vars(progress).update({flag: stored[flag] is True for flag in FLAGS})
        progress.shown = {name: numbers(pose, joints) for name, pose in stored["shown"].items()}
        for target, shift, result in stored["trials"]:
            along, across = numbers(shift, 2)
            result = result if result in (EMPTY, MISSED) else targets.index(result)
            progress.trials.append(Trial(targets.index(target), (along, across), result))
    except (LookupError, ValueError, TypeError, AttributeError, OverflowError):
        raise UsageError(
            f"the record of the unfinished set-up is damaged, or is not for this arm and {game}; "
            "start from the beginning"
        ) from None
    return progress
