"""The three things that a host runs: games, the judges' tests, and a tournament. Each prints its results."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from c4_graph.errors import UsageError
from c4_referee.host import judges, results_file
from c4_referee.host.game import Opening
from c4_referee.host.players import Player
from c4_referee.host.tournament import Played, Tournament, Unfinished
from c4_referee.host.umpire import Umpire
from c4_rules import Colour


def run_games(umpire: Umpire, players: Sequence[Player], openings: Iterable[Opening]) -> None:
    for opening in openings:
        result = umpire.play(dict(zip(Colour, players, strict=True)), opening)
        winner = result.winner.name.lower() if result.winner else "draw"
        print("result", winner, result.moves or "-", result.reason, opening.first.name.lower(), flush=True)


def run_tests(umpire: Umpire, player: Player, tests: Collection[str]) -> bool:
    """Whether the player passed them all. An interrupted run still gets its card."""
    trials, marks = judges.trials(tests), []
    try:
        for number, trial in enumerate(trials, 1):
            umpire.screen.say(f"Test {number} of {len(trials)}: {trial.test} ({trial.variant})")
            marks.append(judges.examine(umpire, player, trial))
            umpire.screen.say(f"Failed: {player.name} {marks[-1].fault}." if marks[-1].fault else "Passed.")
    finally:
        if marks:
            unfinished = f"; {len(trials) - len(marks)} not run" * (len(marks) < len(trials))
            print(judges.report_card(player.name, marks) + unfinished, flush=True)
    return not any(mark.fault for mark in marks)


def enter(path: Path, game: str, teams: Sequence[str], rng: Random) -> Tournament:
    """The tournament that the file holds, or a newly drawn one."""
    kept = results_file.load(path)
    if kept is None:
        return Tournament.drawn(game, teams, rng)
    if (kept.game, sorted(kept.seeding)) != (game, sorted(teams)):
        raise UsageError(
            f"{path} holds a {kept.game} tournament of {', '.join(kept.seeding)}: "
            "give the same game and teams to carry on, or name a new file"
        )
    return kept


def run_tournament(
    umpire: Umpire, players: Sequence[Player], tournament: Tournament, path: Path, rng: Random, *, shared: bool
) -> None:
    """Each player is a team; or the two players are `shared`, and the teams take turns at them."""
    results_file.save(path, tournament)
    umpire.screen.say(f"Seeding: {', '.join(tournament.seeding)}")
    for match in tournament.matches():
        if match.winner:
            print(match, flush=True)
    by_name = {player.name: player for player in players}
    while (match := (matches := tournament.matches())[-1]).winner is None:
        umpire.screen.say(f"\nRound {match.round}: {' against '.join(match.teams)}" + ", again" * bool(match.games))
        if shared:
            for team, (place, player) in zip(match.teams, by_name.items(), strict=True):
                umpire.screen.say(f"{team} plays on {place}.")
                player.name = team
        seated = players if shared else [by_name[team] for team in match.teams]
        tournament = tournament.after(_play(umpire, seated, tournament, path, rng))
        try:
            results_file.save(path, tournament)
        finally:
            print(tournament.matches()[len(matches) - 1], flush=True)
    print("champion", match.winner, flush=True)


def _play(umpire: Umpire, players: Sequence[Player], tournament: Tournament, path: Path, rng: Random) -> Played:
    """The next game, or the rest of an interrupted one."""
    match, kept = tournament.matches()[-1], tournament.unfinished
    red, yellow = match.teams
    if kept and (kept.red, kept.yellow) != match.teams:  # an earlier result was overruled
        umpire.screen.say(
            f"The unfinished game of {kept.red} against {kept.yellow} is no longer next, so it is dropped. "
            f"{kept.starter} started it, and its moves were {kept.moves or '-'}."
        )
        kept = None
    game = kept or Unfinished(red, yellow, match.starter(rng))
    if game.moves:
        umpire.screen.say(f"Resuming after {game.moves}; {game.starter} started.")

    def keep(moves: str) -> None:
        results_file.save(path, replace(tournament, unfinished=replace(game, moves=moves)))

    keep(game.moves)  # the lot is drawn only once
    opening = Opening(Colour.RED if game.starter == red else Colour.YELLOW, game.moves or None)
    result = umpire.play(dict(zip(Colour, players, strict=True)), opening, keep)
    winner = {Colour.RED: red, Colour.YELLOW: yellow, None: None}[result.winner]
    return Played(red, yellow, game.starter, winner, result.reason, result.moves)
