"""The players that entry points declare. Only c4's own are imported here: each other one gets a process."""

from functools import cache
from pkgutil import resolve_name

from c4_brain.players.classics import Classic
from c4_graph.entry_points import Entry, entries


@cache
def installed() -> tuple[dict[str, Classic], dict[str, list[Entry]]]:
    """c4's own players, and who offers each other name."""
    ours: dict[str, Classic] = {}
    others: dict[str, list[Entry]] = {}
    for entry in entries("c4.players"):
        if entry.ours:
            ours |= resolve_name(entry.target)
        else:
            others.setdefault(entry.name, []).append(entry)
    return ours, dict(sorted(others.items()))
