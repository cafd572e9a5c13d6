"""A single-elimination bracket, worked out afresh from the seeding and the games played so far."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from c4_referee.host.game import Reason
from c4_rules import RulesError, rules_for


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

    def check(self, game: str) -> None:
        if self.starter not in (self.red, self.yellow):
            raise ValueError(f"{self.starter!r} does not play in the unfinished game")
        if not isinstance(self.moves, str):
            raise TypeError("the unfinished game's moves must be in quotes")
        try:
            rules = rules_for(game)
            over = rules.outcome(rules.position_after(self.moves))
        except RulesError as error:
            raise ValueError(f"in the unfinished game, {error.text}") from None
        if over:
            raise ValueError(f"the unfinished game is over after {self.moves}")


@dataclass(frozen=True, slots=True)
class Tie:
    """Two teams, of which one goes on; or one team with a bye."""

    round: int
    teams: tuple[str, ...]
    games: tuple[Played, ...] = ()

    @property
    def winner(self) -> str | None:
        if len(self.teams) == 1:
            return self.teams[0]
        return self.games[-1].winner if self.games else None

    def starter(self, lots: Random) -> str:
        """By lot; a draw is replayed with the other team starting."""
        return lots.choice([team for team in self.teams if not self.games or team != self.games[-1].starter])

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
            raise ValueError("a tournament needs at least two teams")
        for team in self.seeding:
            if not (isinstance(team, str) and team.strip() and team.isprintable()):
                raise ValueError(f"{team!r} cannot be a team's name")
            if self.seeding.count(team) > 1:
                raise ValueError(f"two teams are called {team!r}")
        self.ties()
        if self.unfinished:
            self.unfinished.check(self.game)

    @classmethod
    def drawn(cls, game: str, teams: Sequence[str], lots: Random) -> Self:
        return cls(game, tuple(lots.sample(teams, len(teams))))

    def after(self, played: Played) -> Self:
        return replace(self, games=(*self.games, played), unfinished=None)

    def ties(self) -> list[Tie]:
        """In order of play, as far as the first that is undecided; if there is none, the last is the final."""
        # Byes bring the field to a power of two at once, so that nobody gets one later, when it is worth more.
        byes = (1 << (len(self.seeding) - 1).bit_length()) - len(self.seeding)
        waiting = deque(Tie(1, (team,)) for team in self.seeding[:byes])
        waiting += (Tie(1, self.seeding[index : index + 2]) for index in range(byes, len(self.seeding), 2))
        games, ties, through = deque(self.games), [], list[str]()
        while waiting:
            tie = waiting.popleft()
            while tie.winner is None and games:
                game = games.popleft()
                if (game.red, game.yellow) != tie.teams or game.winner not in (*tie.teams, None):
                    raise ValueError(f"the game of {game.red} against {game.yellow} does not fit the bracket")
                tie = replace(tie, games=(*tie.games, game))
            ties.append(tie)
            if tie.winner is None:
                break
            through.append(tie.winner)
            if len(through) == 2:
                waiting.append(Tie(tie.round + 1, tuple(through)))
                through.clear()
        if games:
            raise ValueError("there are games after the final")
        return ties
