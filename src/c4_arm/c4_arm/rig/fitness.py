"""Whether an arm may be sent to a board's poses. Every route is refused by this one check, whoever asks for it."""

from c4_arm.rig import Layout, Rig
from c4_arm.rig.presence import is_emulated
from c4_language import Words, say

NO_GRIPPER = say("arm-no-gripper")


def objection(rig: Rig, layout: Layout) -> Words:
    """Why it may not, and what to do, with no full stop; empty if it may."""
    if rig.model and not rig.model.has_gripper:
        return NO_GRIPPER
    if layout.mistake:
        return say("arm-correct-it", mistake=layout.mistake, board=layout.name)
    keys = sorted(key for key in rig.made_up if key in ("home", "rest") or key.startswith(f"{layout.name}."))
    if not keys or is_rehearsal(rig):
        return Words()
    return say("arm-untaught", key=keys[0], more=len(keys) - 1, model="yes" if rig.model else "no", board=layout.name)


def objection_to_game(rig: Rig, game: str) -> Words:
    """For a command that can refuse before it opens the arm."""
    layout = rig.layout_for(game)
    return objection(rig, layout) if layout else Words()


def is_rehearsal(rig: Rig) -> bool:
    """Whether the arm is the simulator's or an emulator."""
    return rig.simulated or is_emulated(rig.driver, rig.settings)
