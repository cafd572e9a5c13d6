"""What a run's games add up to."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from c4_brain.arena.ratings import Rating, rate
from c4_brain.arena.records import Effort, Record, Winner
from c4_graph.errors import UsageError

MOST_PLAYERS = 2000  # fitting the ratings takes memory by the square of their number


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
    against: dict[str, Tally]  # only those whom it met
    forfeits: int
    effort: Effort

    @property
    def total(self) -> Tally:
        return sum(self.against.values(), Tally())


def standings(records: Sequence[Record]) -> list[Standing]:
    """The strongest first."""
    tallies: defaultdict[str, dict[str, Tally]] = defaultdict(dict)
    efforts: defaultdict[str, Effort] = defaultdict(Effort)
    forfeits: Counter[str] = Counter()
    for record in records:
        seats = ((record.first, record.second, Winner.FIRST), (record.second, record.first, Winner.SECOND))
        for (name, opponent, seat), effort in zip(seats, record.efforts, strict=True):
            won, drew = record.winner is seat, record.winner is Winner.DRAW
            lost = not won and not drew
            tallies[name][opponent] = tallies[name].get(opponent, Tally()) + Tally(won, drew, lost)
            efforts[name] += effort
            forfeits[name] += lost and bool(record.forfeit)
    names = sorted(efforts)
    if len(names) > MOST_PLAYERS:
        raise UsageError(f"a report takes at most {MOST_PLAYERS:,} players, and these games have {len(names):,}")
    places = {name: place for place, name in enumerate(names)}
    points = np.zeros((len(names), len(names)))
    for name, against in tallies.items():
        for other, tally in against.items():
            points[places[name], places[other]] = tally.points
    unranked = [
        Standing(name, rating, tallies[name], forfeits[name], efforts[name])
        for name, rating in zip(names, rate(points), strict=True)
    ]
    return sorted(unranked, key=lambda standing: -round(standing.rating.elo, 3))
