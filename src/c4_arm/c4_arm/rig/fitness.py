"""Whether an arm may be sent to a board's poses. Every route is refused by this one check, whoever asks for it."""

from c4_arm.emulators.presence import is_emulated
from c4_arm.rig import Layout, Rig

NO_GRIPPER = (
    "the URDF does not say where the finger tips are, so c4 cannot keep the gripper clear of anything. "
    "Set tool.length to their distance from the link called flange or tool0, or if there is none, from the last joint"
)


def objection(rig: Rig, layout: Layout) -> str:
    """Why it may not, and what to do, with no full stop; empty if it may."""
    teach = f"`c4 teach RIG --game {layout.name}`"
    if rig.model and not rig.model.has_gripper:
        return NO_GRIPPER
    if layout.mistake:
        return f"{layout.mistake}. Correct it with {teach}"
    keys = sorted(key for key in rig.made_up if key in ("home", "rest") or key.startswith(f"{layout.name}."))
    if not keys or is_rehearsal(rig):
        return ""
    return (
        f"nobody taught this arm {keys[0]}{f' and {len(keys) - 1} more poses' * (len(keys) > 1)}. "
        "Poses from an example or a rehearsal drive only the simulator and the emulators. "
        f"Record your own with {'`c4 setup RIG` or ' * bool(rig.model)}{teach}"
    )


def objection_to_game(rig: Rig, game: str) -> str:
    """For a command that can refuse before it opens the arm."""
    layout = rig.layout_for(game)
    return objection(rig, layout) if layout else ""


def is_rehearsal(rig: Rig) -> bool:
    """Whether the arm is the simulator's or an emulator."""
    return rig.simulated or is_emulated(rig.driver, rig.settings)
