"""Reads the truth that is saved beside a bag or a video."""

from pathlib import Path

import yaml

from c4_game.recording.bag_reader import BagError
from c4_replay.truth import Truth
from c4_rules import GAMES, Board

NAME = "truth.yaml"
MOST_BYTES = 100_000
KEYS = {"game": str, "moves": str, "boards": dict}


def truth_beside(bag: Path) -> Truth | None:
    file = bag / NAME if bag.is_dir() else bag.with_name(f"{bag.name}.{NAME}")
    if not file.is_file():
        return None
    try:
        if file.stat().st_size > MOST_BYTES:
            raise ValueError(f"it is larger than {MOST_BYTES // 1000} kB")
        # This loader leaves every value as text, so moves such as 4453 are not taken for a number.
        return _parse(yaml.load(file.read_text(encoding="utf-8-sig"), yaml.BaseLoader))
    except (OSError, ValueError, RecursionError, yaml.YAMLError) as error:
        raise BagError(f"{file.name} cannot be used: {' '.join(str(error).split())}") from None


def _parse(stated: object) -> Truth:
    if not isinstance(stated, dict) or not ("moves" in stated or stated.get("boards")):
        raise ValueError("it must state `moves`, `boards` or both")
    for key, value in stated.items():
        if key not in KEYS:
            raise ValueError(f"{key!r} is not one of {', '.join(KEYS)}")
        if not isinstance(value, KEYS[key]):
            raise ValueError(f"`{key}` must be {'lines of `SECONDS: BOARD`' if key == 'boards' else 'one word'}")
    if stated.get("game", "connect4") not in GAMES:
        raise ValueError(f"`game` must be one of {', '.join(GAMES)}")
    boards = {}
    for seconds, rows in stated.get("boards", {}).items():
        if not isinstance(rows, str):
            raise ValueError(f"the board at {seconds} must be text, with its rows from the top")
        try:
            time = float(seconds)
        except ValueError:
            raise ValueError(f"{seconds!r} is not a number of seconds") from None
        boards[time] = Board.parse("/".join(rows.split()))
    return Truth(stated.get("game", ""), stated.get("moves"), boards)
