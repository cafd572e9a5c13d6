"""The tally of the day's games, which a booth shows."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

from c4_graph.journal import Journal
from c4_interfaces.msg import GameState

RESULTS = (GameState.OPPONENT, GameState.ROBOT, GameState.DRAW)


class Tally:
    """Keeps each game's result under its id, so that no heartbeat or restart counts a game twice."""

    def __init__(self, file: str, warn: Callable[[str], object], today: Callable[[], date] = date.today) -> None:
        self._journal = Journal(Path(file).expanduser() if file else None, warn)
        self._today = today
        # By day, since a computer with no clock battery may start on the wrong one.
        stored = self._journal.read() or {}
        self._days: dict[str, dict[str, str]] = {day: games for day, games in stored.items() if isinstance(games, dict)}

    def follow(self, state: Any) -> dict[str, int]:
        """How many of today's games had each result."""
        game, today = str(state.game_id), self._today().isoformat()
        day = next((day for day, games in self._days.items() if game in games), today)
        if state.phase == GameState.OVER and state.result in RESULTS:
            games = self._days.setdefault(day, {})
            if games.get(game) != state.result:  # a move that is taken back can change it
                games[game] = state.result
                self._journal.write(self._days)
        results = list(self._days.get(today, {}).values())
        return {result: results.count(result) for result in RESULTS}
