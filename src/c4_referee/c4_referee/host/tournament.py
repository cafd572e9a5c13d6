"""A single-elimination bracket, worked out afresh from the seeding and the games played so far."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from c4_graph.errors import UsageError
from c4_referee.host.game import Reason, check_unfinished
from c4_rules import rules_for


@dataclass(frozen=True, slots=True)
class Played:
    red: str
    yellow: str
    starter: str
    winner: str | None
    reason: Reason
    moves: str


@dataclass(frozen=True, slots=True)
class Unfinished:
    red: str
    yellow: str
    starter: str
    moves: str = ""


@dataclass(frozen=True, slots=True)
class Match:
    """Two teams, of which one goes on; or one team with a bye."""

    round: int
    teams: tuple[str, ...]
    games: tuple[Played, ...] = ()

    @property
    def winner(self) -> str | None:
        if len(self.teams) == 1:
            return self.teams[0]
        return self.games[-1].winner if self.games else None

    def starter(self, rng: Random) -> str:
        """By lot; a draw is replayed with the other team starting."""
        return rng.choice([team for team in self.teams if not self.games or team != self.games[-1].starter])

    def __str__(self) -> str:
        if len(self.teams) == 1:
            return f"round {self.round}: {self.winner} has a bye"
        if self.winner is None:
            return f"round {self.round}: {' and '.join(self.teams)} " + ("draw" if self.games else "are to play")
        loser = next(team for team in self.teams if team != self.winner)
        return f"round {self.round}: {self.winner} beats {loser} ({self.games[-1].reason})"


@dataclass(frozen=True, slots=True)
class Tournament:
    game: str
    seeding: tuple[str, ...]
    games: tuple[Played, ...] = ()
    unfinished: Unfinished | None = None

    def __post_init__(self) -> None:
        if len(self.seeding) < 2:
            raise UsageError("a tournament needs at least two teams")
        for team in self.seeding:
            if not (team.strip() and team.isprintable()):
                raise UsageError(f"{team!r} cannot be a team's name")
            if self.seeding.count(team) > 1:
                raise UsageError(f"two teams are called {team!r}")
        self.matches()
        if begun := self.unfinished:
            if begun.starter not in (begun.red, begun.yellow):
                raise UsageError(f"{begun.starter!r} does not play in the unfinished game")
            check_unfinished(rules_for(self.game), begun.moves, "in the unfinished game,")

    @classmethod
    def drawn(cls, game: str, teams: Sequence[str], rng: Random) -> Self:
        return cls(game, tuple(rng.sample(teams, len(teams))))

    def after(self, played: Played) -> Self:
        return replace(self, games=(*self.games, played), unfinished=None)

    def matches(self) -> list[Match]:
        """In order of play, as far as the first that is undecided; if there is none, the last is the final."""
        # Byes bring the field to a power of two at once, so that nobody gets one later, when it is worth more.
        byes = (1 << (len(self.seeding) - 1).bit_length()) - len(self.seeding)
        waiting = deque(Match(1, (team,)) for team in self.seeding[:byes])
        waiting += (Match(1, self.seeding[index : index + 2]) for index in range(byes, len(self.seeding), 2))
        games, matches, through = deque(self.games), [], list[str]()
        while waiting:
            match = waiting.popleft()
            while match.winner is None and games:
                game = games.popleft()
                if (game.red, game.yellow) != match.teams or game.winner not in (*match.teams, None):
                    raise UsageError(f"the game of {game.red} against {game.yellow} does not fit the bracket")
                match = replace(match, games=(*match.games, game))
            matches.append(match)
            if match.winner is None:
                break
            through.append(match.winner)
            if len(through) == 2:
                waiting.append(Match(match.round + 1, tuple(through)))
                through.clear()
        if games:
            raise UsageError("there are games after the final")
        return matches
