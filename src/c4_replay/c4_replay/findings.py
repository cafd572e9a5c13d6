"""What a replay finds."""

from collections import Counter
from dataclasses import dataclass, field

from c4_rules import Board, Rules

STAGES = {"vision": "boards", "rules": "positions", "logic": "decisions", "brain": "searches"}  # and what each counts


@dataclass(frozen=True)
class Difference:
    time: int
    part: str  # vision, rules, game logic or brain
    recorded: str
    now: str
    ply: int | None = None
    source: str = "recorded"  # or stated, or expected by the rules


@dataclass
class Findings:
    differences: list[Difference] = field(default_factory=list)
    compared: Counter[str] = field(default_factory=Counter)  # boards, positions, decisions and searches
    games: list[str] = field(default_factory=list)  # a line about each
    notes: list[str] = field(default_factory=list)  # what was passed over, and why
    gaps: list[str] = field(default_factory=list)  # what should have been checked, and was not

    @property
    def first(self) -> Difference | None:
        return min(self.differences, key=lambda difference: difference.time, default=None)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def gap(self, text: str) -> None:
        if text not in self.gaps:
            self.gaps.append(text)


def drawn(rules: Rules, board: Board) -> str:
    return board.text(rules.letters).replace("/", "\n")
