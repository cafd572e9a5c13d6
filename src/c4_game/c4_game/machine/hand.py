"""Tells a hand over the board from the arm's own cover. Another robot's arm counts as a hand."""

from dataclasses import replace

from c4_game.state import Sight, State

# A hand holds the arm at once. These only put off saying so.
PASSING_TIME = 0.5  # s for which a falling chip, or a hand on its way out, may cover cells
LATE_TIME = 5.0  # s for which a loaded machine's pictures may show the arm after it has gone


def own_cover(state: State) -> frozenset[int]:
    """The cells that the arm itself may be hiding."""
    if state.cover_is_arm:
        return frozenset(range(len(state.position.board.cells)))
    return state.arm.hidden | state.just_hidden if state.now < state.just_hidden_until else state.arm.hidden


def watch_hand(state: State) -> State:
    """A hand stays until it is seen to have gone: close to the lens, it makes the picture dark or unreadable."""
    if state.cover_is_arm and not state.arm.hidden:
        state = replace(state, cover_is_arm=False)
    if state.arm.by_hand or not state.settings.camera:
        return replace(state, hand=frozenset())
    if not state.watching:
        return state
    covered = state.view.covered if state.view.sight is Sight.COVERED else frozenset()
    own = own_cover(state)
    hand = covered - own
    if hand and not state.hand:
        state = replace(state, hand_since=state.now)
    return replace(state, hand=hand, hidden_so_far=state.hidden_so_far | own if covered else own)


def is_lingering(state: State) -> bool:
    """Whether there is a hand that is worth a word. Cover where the arm has been may be a late picture of the arm."""
    patience = LATE_TIME if state.hand <= state.hidden_so_far else PASSING_TIME
    return bool(state.hand) and state.now - state.hand_since >= patience


def may_be_the_arm(state: State) -> bool:
    """A camera that looks from the side sees the arm over other cells than the arm says that it hides."""
    return bool(state.hand and state.arm.hidden) and state.now - state.hand_since >= LATE_TIME


def take_word(state: State) -> State:
    """Continue says that no hand is there. That counts only where the camera cannot tell."""
    if not state.watching:
        return replace(state, hand=frozenset())
    return replace(state, cover_is_arm=True) if may_be_the_arm(state) else state
