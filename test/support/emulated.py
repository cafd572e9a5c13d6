"""The example rigs, for tests against their emulators."""

from copy import deepcopy
from functools import cache
from pathlib import Path

from c4_arm.rig import BOARDS, rig_file
from c4_arm.testing.plant import PATIENCE, SteppedRig, poll_until

__all__ = ["CONFIG", "PATIENCE", "SteppedRig", "example", "poll_until"]

CONFIG = Path(__file__).parents[2] / "config"

_load = cache(rig_file.load)


def example(name, board="connect4", **changes):
    """The sections of config/NAME.yaml, with one board's poses. `epson__port=1` sets the arm's epson.port."""
    sections = deepcopy(_load(CONFIG / f"{name}.yaml"))
    others = tuple(f"{other}." for other in BOARDS if other != board)
    sections["arm"] = {key: value for key, value in sections.get("arm", {}).items() if not key.startswith(others)}
    sections["arm"] |= {key.replace("__", "."): value for key, value in changes.items()}
    return sections
