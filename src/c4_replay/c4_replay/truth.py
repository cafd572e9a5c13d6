"""What a person says really happened in a bag's pictures, and whether vision found it."""

import math
from bisect import bisect_right
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from c4_game.recording.bag_reader import STORAGE, BagError, storage_files
from c4_game.recording.topics import SECOND
from c4_replay.report import Difference, Report, drawn
from c4_replay.spectator import Sightings, WatchedGame
from c4_rules import GAMES, Board, Colour, Rules, RulesError

NAME = "truth.yaml"
MOST_BYTES = 100_000
KEYS = {"game": str, "moves": str, "boards": dict}
SETTLING = SECOND  # for which vision may still hold the board before a stated one


@dataclass(frozen=True)
class Truth:
    game: str = ""
    moves: str | None = None  # None if only boards are stated
    boards: dict[float, Board] = field(default_factory=dict)  # by seconds into the bag

    def games(self, rules: Rules) -> list[list[str]]:
        """Each one's moves. Commas part the games, or semicolons where commas part the moves."""
        text = (self.moves or "").replace(" ", "")
        if not rules.separator:
            return [list(moves) for moves in text.split(",") if moves]
        return [moves.split(rules.separator) for moves in text.split(";") if moves]

    def check(self, rules: Rules) -> None:
        """A BagError if it cannot be true of this game."""
        for moves in self.games(rules):
            try:
                rules.position_of("", Colour.RED, moves)
            except RulesError as error:
                raise BagError(f"the stated moves are not a legal game of {rules.name}: {error}") from None
        for seconds, board in self.boards.items():
            if not 0 <= seconds < math.inf:
                raise BagError(f"a stated board's time is {seconds}; it must be 0 or more seconds")
            if (board.rows, board.columns) != (rules.rows, rules.columns):
                raise BagError(f"the board stated at {seconds:g} s must be {rules.rows} rows of {rules.columns}")


def truth_beside(bag: Path) -> Truth | None:
    file = bag / NAME if bag.is_dir() else bag.with_name(f"{bag.name}.{NAME}")
    if not file.is_file() and bag.suffix in STORAGE and storage_files(bag.parent) == [bag]:
        file = bag.with_name(NAME)  # a bag's only file stands for its folder
    if not file.is_file():
        return None
    try:
        if file.stat().st_size > MOST_BYTES:
            raise ValueError(f"it is larger than {MOST_BYTES // 1000} kB")
        # This loader leaves every value as text, so moves such as 4453 are not taken for a number.
        return _parse(yaml.load(file.read_text(encoding="utf-8-sig"), yaml.BaseLoader))
    except UnicodeDecodeError:
        raise BagError(f"{file.name} cannot be used: it is not UTF-8 text, so save it again as UTF-8") from None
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


def hold_to(truth: Truth, sightings: Sightings, report: Report) -> None:
    start = report.start
    for seconds, board in truth.boards.items():
        if seconds * SECOND > sightings.end + SETTLING - start:
            raise BagError(
                f"a board is stated at {seconds:g} s, but the pictures end at {(sightings.end - start) / SECOND:.2f} s"
            )
        time = start + round(seconds * SECOND)
        first, last = (bisect_right(sightings.boards, at, key=lambda each: each[0]) for at in (time, time + SETTLING))
        found = [each for _, each in sightings.boards[max(first - 1, 0) : last]]
        if board not in found[:2]:
            now = drawn(sightings.rules, found[0]) if found else sightings.trouble or "no board"
            report.differences.append(Difference(time, "vision", drawn(sightings.rules, board), now, source="stated"))
    if truth.moves is None:
        return
    report.differences += [each for board, each in sightings.unexplained if board not in truth.boards.values()]
    played = [game for game in sightings.games if game.moves]
    games, written = truth.games(sightings.rules), sightings.rules.separator.join
    for number in range(max(len(games), len(played), 1)):
        stated = games[number] if number < len(games) else []
        if number < len(played):
            _compare(stated, played[number], sightings.end, report)
        elif stated or not sightings.games:
            now = "no moves" if sightings.games else f"no board. {sightings.trouble}".rstrip()
            report.differences.append(
                Difference(sightings.end, "vision", written(stated) or "no moves", now, source="stated")
            )


def _compare(stated: list[str], game: WatchedGame, end: int, report: Report) -> None:
    rules, written = game.rules, game.rules.separator.join
    seen = list(map(rules.format_move, game.moves))
    firsts = [Colour.RED] if rules.separator else list(Colour)  # where pieces move, the moves say whose they are
    openings = (
        ply
        for ply in range(len(stated) + 1)
        if any(rules.position_of("", first, stated[:ply]).board == game.start for first in firsts)
    )
    if (unseen := next(openings, None)) is None:
        report.differences.append(Difference(game.times[0], "vision", written(stated), str(game), source="stated"))
        return
    if unseen:
        report.notes.append(
            f"The pictures begin after move {unseen}, so the order of the moves up to it was not checked."
        )
    if (rest := stated[unseen:]) != seen:
        agreed = next(index for index in range(len(seen) + 1) if rest[index : index + 1] != seen[index : index + 1])
        time = game.times[agreed] if agreed < len(seen) else end
        now = written(stated[:unseen] + seen)
        report.differences.append(
            Difference(time, "vision", written(stated) or "no moves", now, unseen + agreed, "stated")
        )
