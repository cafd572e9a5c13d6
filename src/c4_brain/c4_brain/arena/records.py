"""The record of a game, and the CSV file that holds one a row."""

import csv
import math
import re
from collections.abc import Iterator
from dataclasses import astuple, dataclass, fields
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from c4_graph.errors import UsageError

FORMAT = 1
HEADER_WITHIN = 100  # lines from the top
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")  # a spreadsheet would run these; the last is our escape


class Winner(StrEnum):
    FIRST = "first"
    SECOND = "second"
    DRAW = "draw"


@dataclass(frozen=True, slots=True)
class Effort:
    """One side's share of a game, or the sum of many. The opening is not its doing and is left out."""

    moves: int = 0
    seconds: float = 0.0  # of CPU
    judged: int = 0  # moves before and after which the solver proved the score
    kept_result: int = 0  # of those: a win stayed a win, or a draw a draw, or it was lost already
    kept_score: int = 0  # of those: no move won sooner or lost later

    def __add__(self, other: "Effort") -> "Effort":
        return Effort(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))


@dataclass(frozen=True, slots=True)
class Record:
    game: str
    number: int
    seed: int
    first: str
    second: str
    winner: Winner
    opening: str
    moves: str  # the whole game, opening included
    forfeit: str = ""  # the code of what the loser did wrong
    detail: str = ""
    efforts: tuple[Effort, Effort] = (Effort(), Effort())


_PLAIN = {field.name: field.type for field in fields(Record) if field.name != "efforts"}
_SEATS = ("first", "second")
COLUMNS = ["format", *_PLAIN, *(f"{seat}_{field.name}" for seat in _SEATS for field in fields(Effort))]


def _as_text(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.6f}"
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value


class RecordWriter:
    """Each game is in the file as soon as it is written."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._rows = csv.writer(file)
        self._rows.writerow(COLUMNS)
        file.flush()

    def write(self, record: Record) -> None:
        efforts = (value for effort in record.efforts for value in astuple(effort))
        self._rows.writerow(map(_as_text, [FORMAT, *(getattr(record, name) for name in _PLAIN), *efforts]))
        self._file.flush()


def _value(column: str, text: str, kind: Any) -> Any:
    if kind is int:
        if not re.fullmatch(r"-?\d+([.,]00?)?", text):  # pandas may save 3 as 3.0, but 1.000 may be a thousand
            raise ValueError(f"{column} is {text!r}, which is not a plain whole number")
        return int(re.split("[.,]", text)[0])
    try:
        return float(text.replace(",", ".")) if kind is float else kind(text)
    except ValueError:
        wanted = "a plain number" if kind is float else f"one of {', '.join(kind)}"
        raise ValueError(f"the {column} is {text!r}, which is not {wanted}") from None


def _effort(row: dict[str, str], seat: str) -> Effort:
    effort = Effort(*(_value(column := f"{seat}_{field.name}", row[column], field.type) for field in fields(Effort)))
    counts_fit = 0 <= effort.kept_score <= effort.kept_result <= effort.judged <= effort.moves
    if not counts_fit or not 0 <= effort.seconds < math.inf:
        raise ValueError(f"the figures of the {seat} player are impossible")
    return effort


def _record(row: dict[str, str]) -> Record:
    if _value("format", row["format"], int) != FORMAT:
        raise ValueError(f"its format is {row['format']!r} and this c4 reads {FORMAT}")
    if not row["first"] or not row["second"] or row["first"] == row["second"]:
        raise ValueError("a game needs two different players")
    plain = {name: _value(name, row[name], kind) for name, kind in _PLAIN.items()}
    return Record(**plain, efforts=(_effort(row, "first"), _effort(row, "second")))


def _header(file: TextIO) -> tuple[int, str, list[str]]:
    """The line that names most of our columns: its number, its delimiter and its names."""
    readings = (
        (number, delimiter, [cell.strip().lower() for cell in next(csv.reader([line], delimiter=delimiter), [])])
        for number, line in enumerate(islice(file, HEADER_WITHIN), 1)
        for delimiter in ",;\t"  # as a spreadsheet may have saved it
    )
    return max(readings, key=lambda reading: len(set(reading[2]).intersection(COLUMNS)), default=(0, ",", []))


def _records(path: Path, file: TextIO) -> Iterator[Record]:
    header_line, delimiter, header = _header(file)
    if missing := [name for name in COLUMNS if name not in header]:
        raise UsageError(f"{path} is not the arena's games.csv: its header has no column {missing[0]}")
    file.seek(0)
    # A title is not CSV, and a quotation mark in it must not swallow the rows below.
    for line, text in enumerate(islice(file, header_line), 1):
        filled = sum(bool(cell.strip()) for cell in text.split(delimiter))
        if line < header_line and filled > len(COLUMNS) // 2 and re.search(r"\b(first|second|draw)\b", text):
            raise UsageError(f"{path}, line {line}: a game stands above the header; move line {header_line} to the top")
    reader = csv.reader(file, delimiter=delimiter)
    for cells in reader:
        row = [cell.strip() for cell in cells]
        if not any(row) or [cell.lower() for cell in row] == header:  # files joined end to end repeat it
            continue
        try:
            if len(row) != len(header):
                raise ValueError(f"it has {len(row)} fields and the header has {len(header)}")
            yield _record({name: cell.removeprefix("'") for name, cell in zip(header, row, strict=True)})
        except ValueError as error:
            raise UsageError(f"{path}, line {header_line + reader.line_num}: {error}") from None


def read_records(path: Path) -> list[Record]:
    """Columns may come in any order, others may be added, and a title may stand above the header."""
    try:
        with path.open(newline="", encoding="utf-8-sig") as file:
            return list(_records(path, file))
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    except (UnicodeError, csv.Error) as error:
        raise UsageError(f"{path} is not CSV in UTF-8 ({error}); save it as CSV UTF-8") from None
