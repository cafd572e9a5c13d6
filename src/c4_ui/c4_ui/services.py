"""The services that the page calls, and how a call can fail."""

from typing import Any, Protocol

from rcl_interfaces.srv import SetParameters
from std_srvs.srv import Trigger

from c4_interfaces.srv import ComputeMove, InjectFault, MoveHand, NewGame, Reload

SERVICES = {
    "arm/reload": Reload,
    "arm/reset": Trigger,
    "arm/stop": Trigger,
    "brain/compute_move": ComputeMove,
    "game/carry_on": Trigger,
    "game/continue": Trigger,
    "game/new": NewGame,
    "game/set_parameters": SetParameters,
    "game/take_back": Trigger,
    "recorder/keep": Trigger,
    "referee/resend": Trigger,
    "sim/hand": MoveHand,
    "sim/inject_fault": InjectFault,
    "sim/reload": Reload,
    "vision/call_empty": Trigger,
}
DEADLINE = 5.0  # s for a reply, unless the caller knows better


class Refusal(Exception):
    """Why a control did nothing: a stable code, and a sentence for the person who pressed it."""

    def __init__(self, code: str, text: str) -> None:
        super().__init__(text)
        self.code = code
        self.text = text


class NoAnswer(Refusal):
    def __init__(self, service: str) -> None:
        super().__init__("no_answer", f"The {service.split('/')[0]} node did not answer. Please try again.")


class Call(Protocol):
    """Sends a request with these fields and gives the response, or raises NoAnswer."""

    async def __call__(self, service: str, deadline: float = DEADLINE, /, **fields: Any) -> Any: ...


async def demand(call: Call, service: str, deadline: float = DEADLINE, /, **fields: Any) -> Any:
    """The response, if the node did what was asked; otherwise its reason is raised."""
    response = await call(service, deadline, **fields)
    if hasattr(response, "problem") and response.problem.code:
        raise Refusal(response.problem.code, response.problem.text)
    if not getattr(response, "success", True):
        raise Refusal("refused", response.message or f"{service} was refused.")
    return response


async def analyse(call: Call, state: Any, ply: int, budget: float) -> Any:
    """The brain's scores for every move at this ply of the game. It gives way to the robot's own turn."""
    past = state.history[ply] if ply < len(state.history) else None
    return await demand(
        call,
        "brain/compute_move",
        budget + DEADLINE,
        game_id=state.game_id,
        ply=ply,
        game=state.game,
        board=past.before if past else state.board,
        to_move=past.colour if past else state.to_move,
        level="perfect",
        time_budget=budget,
        score_moves=True,
        background=True,
    )
