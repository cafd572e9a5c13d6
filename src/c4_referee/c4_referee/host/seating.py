"""Turns the sides that a person names, such as `Owls=/dev/ttyUSB0` or `player:easy`, into players that are ready."""

import re
import shlex
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from c4_graph.errors import UsageError
from c4_referee.host.players import BuiltInPlayer, Chooser, KeyboardPlayer, Player, SerialPlayer
from c4_referee.host.pseudo_terminal import PseudoTerminal
from c4_referee.host.umpire import Umpire
from c4_referee.line import Line

_NAMED = re.compile(r"([^=/:]+)=(.*)", re.DOTALL)  # an = further on belongs to a path or a URL


def parse_sides(texts: Sequence[str]) -> dict[str, str]:
    """Each name, with its place. An unnamed side is called after its place, with a number if that is taken."""
    places: dict[str, str] = {}
    for text in texts:
        named = _NAMED.fullmatch(text)
        name, place = named.groups() if named else (text, text)
        if not text.isprintable() or not name.strip() or place in ("", "pty:", "player:"):
            raise UsageError(
                f"{text!r} is not a side: write a port, pty, pty:PATH, keyboard, player:LEVEL or player:FILE"
            )
        twins = list(places.values()).count(place)
        if twins and place not in ("pty", "keyboard") and not place.startswith("player:"):
            raise UsageError(f"{place} is named twice, but each machine needs a port of its own")
        if twins and not named:
            name = f"{name} {twins + 1}"
        if name in places:
            raise UsageError(f"two sides are called {name!r}")
        places[name] = place
    return places


def seat(name: str, place: str, stack: ExitStack, umpire: Umpire, built_in: Callable[[str], Chooser]) -> Player:
    """The stack closes what this opens. A pseudo-terminal's path is printed, for people and for scripts."""
    kind, _, detail = place.partition(":")
    if place == "keyboard":
        return KeyboardPlayer(name, sys.stdin, umpire.screen)
    if kind == "player" and detail:
        return BuiltInPlayer(name, built_in(detail))
    if kind == "pty":
        player = SerialPlayer(
            name, umpire.screen, partial(PseudoTerminal, Path(detail).expanduser() if detail else None)
        )
    else:
        player = SerialPlayer(name, umpire.screen, partial(Line, place))
    stack.enter_context(closing(line := player.line)).open()
    if kind == "pty":
        print("port", line.name, flush=True)
        umpire.screen.say(
            f"To seat a robot there: c4 play --game {umpire.rules.name} --referee {shlex.quote(line.name)}"
        )
    return player
