"""Checks the names of levels before anything starts, and turns players' files into names."""

from contextlib import closing
from pathlib import Path

from c4_brain.levels import LEVELS
from c4_brain.players import Roster
from c4_rules import rules_for


def resolve_levels(game: str, levels: list[str], files: str = "") -> tuple[list[str], str]:
    """The levels' names, and the brain's `players` parameter: `files` with any that a level named added."""
    paths = [path for path in files.split(":") if path]
    names = []
    for level in levels:
        path = Path(level).expanduser().absolute()
        is_file = path.suffix in (".py", ".npz")
        paths += [str(path)] if is_file else []
        names.append(path.stem if is_file else level)
    with closing(Roster(paths, taken=LEVELS)) as roster:
        for name in set(names) - {"", *LEVELS}:
            roster.find(name, rules_for(game))
    return names, ":".join(dict.fromkeys(paths))
