"""The review after a game: what each move was worth, and where the person let the win or the draw slip."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from c4_interfaces.msg import GameState
from c4_ui import parts
from c4_ui.parts import Part
from c4_ui.services import Call, Refusal, analyse

BUDGETS = (0.25, 2.0)  # s a move: a quick pass that fills the plot, then a longer one for what is still unproven
TRIES = 4  # the brain may be restarting, or wanted for the robot's own move
PAUSE = 1.0  # s between tries


def judge(move: Part, scores: Sequence[Part], by_person: bool) -> Part | None:
    """What the move leaves for the person, and what they let slip. Only a proven score counts against them."""
    played = next((score for score in scores if score["move"] == move), None)
    if played is None:
        return None
    # An unproven move ranks under a proven win, and above a proven loss.
    best = max(scores, key=lambda score: (_result(score), score["proven"], score["score"]))
    slip = None
    if by_person and played["proven"] and _result(best) > _result(played):
        slip = "win" if _result(best) > 0 else "draw" if best["proven"] else "chance"
    return {
        "value": (played["score"] if by_person else -played["score"]) if played["proven"] else None,
        "slip": slip,
        "better": best["move"] if slip else None,
        "exact": all(score["proven"] for score in scores),
    }


def _result(score: Part) -> int:
    return int(score["score"] > 0) - int(score["score"] < 0) if score["proven"] else 0


class Reviewer:
    """Reviews a finished game once, for all viewers, and only if there is one.

    The review stays until the next game's first move, because on a real board people empty it at once.
    """

    def __init__(self, call: Call, show: Callable[[Part | None], None]) -> None:
        self._call = call
        self._show = show
        self._game_id: int | None = None
        self._work: asyncio.Task[None] | None = None

    def follow(self, state: Any, watched: bool) -> None:
        over = state.phase == GameState.OVER
        if self._work and state.ply > 0 and not (over and state.game_id == self._game_id):
            self._work.cancel()
            self._work = None
            self._show(None)
        if over and watched and state.history and not self._work:
            self._game_id = state.game_id
            self._work = asyncio.create_task(self._review(state))

    async def _review(self, state: Any) -> None:
        turns = [parts.turn(turn) for turn in state.history]
        verdicts: list[Part | None] = [None] * len(turns)
        review = {"game": parts.game(state), "turns": turns, "verdicts": verdicts, "done": False}
        self._show(review)
        for budget in BUDGETS:
            # From the end, where the search is short and fills the transposition table for the move before.
            for ply in reversed(range(len(turns))):
                if not (verdicts[ply] or {}).get("exact"):
                    by_person = turns[ply]["colour"] != state.robot_colour
                    scores = await self._scores(state, ply, budget)
                    verdicts[ply] = judge(turns[ply]["move"], scores, by_person) or verdicts[ply]
                    self._show(review)
        self._show({**review, "done": True})

    async def _scores(self, state: Any, ply: int, budget: float) -> list[Part]:
        for _ in range(TRIES):
            try:
                return [parts.score(score) for score in (await analyse(self._call, state, ply, budget)).scores]
            except Refusal:
                await asyncio.sleep(PAUSE)
        return []
