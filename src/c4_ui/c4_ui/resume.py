"""The controls that carry on from a half-played board, and take a move back."""

from typing import Any

from c4_ui.parts import Part
from c4_ui.services import Call, Refusal, demand


async def resume(call: Call, service: str, state: Any, fields: Part) -> None:
    """Only at the turn that the viewer was looking at, so that a late click does not undo a second move."""
    if state is None or (fields.get("id"), fields.get("ply")) != (str(state.game_id), state.ply):
        raise Refusal("stale", "The game has moved on. Have another look at the board.")
    await demand(call, service)
