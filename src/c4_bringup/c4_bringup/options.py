"""The options of `c4 play`, which are also the arguments of game.launch.py."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from c4_graph.errors import UsageError
from c4_rules import COLOUR_NAMES, GAMES


def _option(default: str | int, metavar: str, text: str, *choices: str, most: int = 0) -> Any:
    return field(default=default, metadata={"metavar": metavar, "text": text, "choices": choices, "most": most})


@dataclass(frozen=True)
class Options:
    game: str = _option("connect4", "GAME", "The game to play", *GAMES)
    level: str = _option(
        "",
        "NAME",
        "easy, medium, hard, perfect, a classic player, or a player's file; "
        "unless given, medium for people and perfect under a referee",
    )
    first: str = _option("human", "WHO", "Who starts", "human", "robot")
    colour: str = _option("red", "COLOUR", "The robot's colour, whoever starts", *COLOUR_NAMES)
    opponent: str = _option("", "NAME", "A simulated person plays, at this level")
    games: int = _option(0, "N", "Exit after this many games; 0 plays on", most=10**9)
    seed: int = _option(0, "N", "Seeds every random choice; 0 picks one", most=2**31 - 1)
    referee: str = _option("", "PORT", "Play under a referee, on this serial device, pseudo-terminal or pyserial URL")
    camera: str = _option(
        "",
        "SOURCE",
        "A webcam's number or device, a stream's URL, a video or a picture; page, for the browser's own camera; "
        "ros, for another driver on camera/image_raw; or none. Unless given, the rig's camera",
    )
    rig: str = _option(
        "", "FILE", "The rig's file; unless it names a driver the arm is simulated, or with a real board is you"
    )
    arm: str = _option("", "NAME", "The simulated arm, epson_c3 or so101; unless given, the rig's, or else epson_c3")
    record: str = _option("", "DIR", "Where games are recorded, or none; unless given, ~/.local/share/c4/games")
    port: int = _option(8044, "N", "The page's port; 0 picks a free one", most=65535)
    listen: str = _option("", "ADDRESS", "The page's address, if not loopback; its controls then need a token")
    namespace: str = _option("", "NAME", "A ROS namespace, to run two robots side by side")
    nodes: str = _option(
        "", "A,B", "Start only these nodes here, or with a minus before each, all but these: --nodes=-brain"
    )
    network: str = _option("local", "REACH", "Who can reach the graph: this machine, or the network", "local", "lan")
    booth: bool = _option(False, "BOOL", "For a stand: the visitor's view, a welcome and the day's tally")
    use_sim_time: bool = _option(False, "BOOL", "Every node follows /clock, which the simulator then publishes")


def truth(name: str, text: str) -> bool:
    """In the spellings that launch's own conditions take."""
    if text.lower() not in ("true", "1", "false", "0"):
        raise UsageError(f"{name} is true or false, not {text!r}")
    return text.lower() in ("true", "1")


def parse(given: Mapping[str, str]) -> Options:
    """From text, as both a command line and a launch file give it."""
    values: dict[str, Any] = {}
    for option in fields(Options):
        text, about = given.get(option.name, str(option.default).lower()), option.metadata
        if about["choices"] and text not in about["choices"]:
            raise UsageError(f"{option.name} cannot be {text!r}; choose from {', '.join(about['choices'])}")
        if about["most"] and not (text.isdecimal() and len(text) < 12 and int(text) <= about["most"]):
            raise UsageError(f"{option.name} takes a whole number from 0 to {about['most']}, not {text!r}")
        values[option.name] = truth(option.name, text) if option.type is bool else int(text) if about["most"] else text
    return Options(**values)


def described() -> list[tuple[str, str, str, str]]:
    """Each option's name, default, placeholder and description."""
    rows = []
    for option in fields(Options):
        choices = option.metadata["choices"]
        text = f"{option.metadata['text']}: {', '.join(choices)}" if choices else option.metadata["text"]
        rows.append((option.name, str(option.default).lower(), option.metadata["metavar"], text))
    return rows
