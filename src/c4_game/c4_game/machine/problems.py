"""What holds the game up, and what is worth a remark, worked out from the state."""

from dataclasses import replace

from c4_game.machine.follow import expected, maybe_held, unexplained
from c4_game.machine.hand import is_lingering, may_be_the_arm, own_cover
from c4_game.machine.misdeeds import misdeed
from c4_game.machine.resume import offer, setting_up
from c4_game.plan import TRYING
from c4_game.state import Part, Problem, Sight, State
from c4_interfaces.msg import Problem as Code
from c4_rules import EMPTY, Kind

LOW_CHIPS = 3
DISAGREEMENT_TIME = 2.0  # s that the camera may lag the referee's bytes

BLINDNESS = {
    Sight.DARK: Problem("camera_dark", "It is too dark for me to see. Please uncover the camera or turn a light on."),
    Sight.FROZEN: Problem("camera_frozen", "The camera's picture has frozen. Please unplug it and plug it in again."),
    Sight.NO_CAMERA: Problem(
        Code.CAMERA_MISSING, "No pictures are coming. Please check that the camera is plugged in."
    ),
}

# What the game must hear before a part counts as there. docs/nodes.md has the whole contracts.
AWAITED = {
    Part.VISION: "the topic board",
    Part.BRAIN: "the topic brain/state and the service brain/compute_move",
    Part.ARM: "the topic arm/state and the actions arm/play_move and arm/step",
    Part.REFEREE: "the topic referee/state",
}


def missing_parts(state: State) -> list[Part]:
    needed = {Part.VISION: state.settings.camera, Part.REFEREE: state.settings.refereed}
    return [part for part in Part if part in state.silent and needed.get(part, True)]


def _silent(part: Part, awaited: str = "") -> Problem:
    text = f"The {part} node is not answering. I am waiting for {awaited or AWAITED[part]}, and will then go on."
    return Problem(f"{part}_silent", text)


def _blindness(state: State) -> Problem | None:
    sight = state.view.sight
    if not state.settings.camera:
        return None
    if Part.VISION in state.silent:
        return _silent(Part.VISION)
    if sight in (Sight.UNREADABLE, Sight.DARK) and own_cover(state) and not state.hand:
        return None
    if sight is Sight.UNREADABLE:
        return Problem("board_unreadable", f"I cannot make out the board: {state.view.reason.rstrip('.')}.")
    return BLINDNESS.get(sight)


def danger(state: State) -> Problem | None:
    """Why the arm must not move at all. Under a referee it plays on blind, unless a hand was the last thing seen."""
    if Part.ARM in state.silent:
        return _silent(Part.ARM)
    if state.settings.refereed and not state.hand:
        return None
    return _blindness(state) or _hand(state)


def _hand(state: State) -> Problem | None:
    if not state.hand:
        return None
    text = "Please take your hand away from the board, so that I can move."
    if state.settings.refereed:
        text = "A hand or the other robot is in front of the board. I will not move until it has gone."
    if may_be_the_arm(state):
        text += " If it is only my own arm, press Continue."
    return Problem("hand", text, tuple(sorted(state.hand)))


def needs_word(state: State) -> bool:
    """Whether the game must go on with no camera to check a move that a person makes for the robot."""
    return not state.settings.camera or (state.settings.refereed and not state.watching)


def discrepancy(state: State) -> Problem | None:
    """How the last steady picture differs from the game. It stands while a hand reaches in to put it right."""
    board = state.view.board
    if state.settings.refereed or not state.playing or board is None or state.view.game != state.settings.game:
        return None
    if maybe_held(state) or not unexplained(state, board):
        return None
    if not state.robots_turn and state.rules.move_between(state.position, board):
        return None
    return misdeed(state.wording, expected(state), board, state.settings.robot)


def help_needed(state: State) -> Problem | None:
    """What the robot needs from a person before it can try its move."""
    plan = state.plan
    if plan is None or plan.stage not in TRYING or state.job or state.arm.by_hand:
        return None
    cell = state.position.board.index(plan.move.row, plan.move.column)
    chip, place = state.wording.chip_name(state.settings.robot), state.rules.cell_name(cell)
    favour = f"pop my {chip} out of {place}" if plan.move.kind is Kind.POP else f"put my {chip} in {place}"
    if plan.by_hand:
        text = f"My arm cannot make this move. Please {favour}."
        return Problem(Code.MOVE_BY_HAND, f"{text} Then press Continue." if needs_word(state) else text, (cell,))
    if plan.needs_help and not state.settings.camera:  # it could not see a chip that a person put in
        return Problem(Code.NEED_HELP, "I cannot get hold of a chip. Please check my dispenser and press Continue.")
    if plan.needs_help:
        return Problem(
            Code.NEED_HELP, f"I keep missing. Please {favour}, or press Continue and I will try again.", (cell,)
        )
    if state.arm.chips == 0 and plan.move.kind is not Kind.POP and not plan.interrupted:
        return Problem(Code.DISPENSER_EMPTY, f"I have no {chip} left. Please refill my dispenser and press Reloaded.")
    return None


def problem(state: State) -> Problem | None:
    """The one thing to put right first."""
    missing = missing_parts(state)
    if not state.ready:
        parts = " and the ".join(f"{part} ({AWAITED[part]})" for part in missing)
        return Problem(Code.STARTING, f"Starting: waiting for the {parts or 'first news'}.")
    if stopping := [part for part in missing if part is not Part.VISION or not state.settings.refereed]:
        return _silent(stopping[0])
    if state.arm.problem:
        return state.arm.problem
    threat = danger(state)
    if threat and threat.code != "hand":
        return threat
    if not state.begun and not state.settings.refereed:
        return setting_up(state)
    # On the person's turn a hand at the board is just a move being made.
    hand = threat if state.robots_turn and is_lingering(state) else None
    late = _silent(Part.BRAIN, "a reply from brain/compute_move") if state.brain_late else None
    return discrepancy(state) or state.fault or help_needed(state) or hand or late


def notice(state: State) -> Problem | None:
    """The most pressing thing that does not hold the game up."""
    retrying = state.plan and 0 < state.plan.attempt < state.plan.allowed and not state.plan.landed
    return (
        _request(state)
        or offer(state)
        or state.referee.problem
        or (Problem("retrying", "That did not work. I will try again.") if retrying else None)
        or (_blindness(state) or _disagreement(state) if state.settings.refereed and state.ready else None)
        or _low_chips(state)
        or state.remark
    )


def _request(state: State) -> Problem | None:
    request = state.arm.request
    if request and not state.settings.camera:
        return replace(request, text=f"{request.text} Then press Continue.")
    return request


def _disagreement(state: State) -> Problem | None:
    picture = state.picture
    settled = state.now - max(state.view_since, state.turn_began) > DISAGREEMENT_TIME
    if picture is None or not state.begun or not settled or not unexplained(state, picture):
        return None
    pairs = zip(picture.cells, expected(state).board.cells, strict=True)
    cells = tuple(index for index, (seen, told) in enumerate(pairs) if seen != told)
    text = "The camera and the referee disagree about the marked cells. I am going by the referee."
    return Problem("camera_disagrees", text, cells)


def _low_chips(state: State) -> Problem | None:
    may_need = (state.position.board.cells.count(EMPTY) + state.robots_turn) // 2
    if not state.playing or state.arm.by_hand or state.arm.chips > LOW_CHIPS or state.arm.chips >= may_need - 1:
        return None
    return Problem("dispenser_low", f"I have {state.arm.chips} left. Please refill my dispenser and press Reloaded.")
