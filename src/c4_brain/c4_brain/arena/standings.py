"""What a run's games add up to."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from c4_brain.arena.ratings import Rating, rate
from c4_brain.arena.records import Effort, Record, Winner


@dataclass(frozen=True, slots=True)
class Tally:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.wins + other.wins, self.draws + other.draws, self.losses + other.losses)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    rating: Rating
    against: dict[str, Tally]  # every player, met or not
    forfeits: int
    effort: Effort

    @property
    def total(self) -> Tally:
        return sum(self.against.values(), Tally())


def standings(records: Sequence[Record]) -> list[Standing]:
    """The strongest first."""
    tallies: defaultdict[tuple[str, str], Tally] = defaultdict(Tally)
    efforts: defaultdict[str, Effort] = defaultdict(Effort)
    forfeits: Counter[str] = Counter()
    for record in records:
        seats = ((record.first, record.second, Winner.FIRST), (record.second, record.first, Winner.SECOND))
        for (name, opponent, seat), effort in zip(seats, record.efforts, strict=True):
            won, drew = record.winner is seat, record.winner is Winner.DRAW
            lost = not won and not drew
            tallies[name, opponent] += Tally(won, drew, lost)
            efforts[name] += effort
            forfeits[name] += lost and bool(record.forfeit)
    names = sorted(efforts)
    ratings = rate(np.array([[tallies[name, other].points for other in names] for name in names]))
    unranked = [
        Standing(name, rating, {other: tallies[name, other] for other in names}, forfeits[name], efforts[name])
        for name, rating in zip(names, ratings, strict=True)
    ]
    return sorted(unranked, key=lambda standing: -round(standing.rating.elo, 3))
