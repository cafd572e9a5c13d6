"""How each game in a bag's events went: its moves, turn times, misses and problems."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from c4_game.events import Checkpoint
from c4_game.machine import step
from c4_game.machine.problems import problem
from c4_game.plan import Stage
from c4_game.recording.bag_reader import BagError
from c4_game.state import State
from c4_replay.decisions import decoded, was_played


@dataclass
class Scorecard:
    state: State  # the last
    seconds: dict[int, float] = field(default_factory=dict)  # that each turn took, by ply
    misses: int = 0
    problems: Counter[str] = field(default_factory=Counter)  # how often each code came up

    def advance(self, after: State) -> None:
        before, self.state = self.state, after
        if before.playing and len(after.history) == len(before.history) + 1:
            self.seconds[len(before.history)] = max(after.now - before.turn_began, 0.0)
        self.misses += after.stage is Stage.RETRYING and before.stage is not Stage.RETRYING
        self.problems.update(_codes(after) - _codes(before))


def scorecards(messages: Iterable[tuple[str, int, Any]]) -> list[Scorecard]:
    """Every game to its end, whatever differences a replay finds in it."""
    cards: dict[int, Scorecard] = {}
    state: State | None = None
    for *_, message in messages:
        event = decoded(message)
        state = event.state if isinstance(event, Checkpoint) else state
        if state is None:
            continue
        try:
            state, _ = step(state, event, message.time)
        except Exception as error:  # today's code fails where the recorded code did not
            raise BagError(f"its games cannot be graded: {type(error).__name__}: {error}") from None
        cards.setdefault(state.game_id, Scorecard(state)).advance(state)
    return [card for card in cards.values() if was_played(card.state)]


def _codes(state: State) -> set[str]:
    return {str(each.code) for each in (problem(state), state.remark) if each} if state.playing else set()
