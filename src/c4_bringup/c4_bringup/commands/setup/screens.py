"""What the set-up's page says at each step."""

from dataclasses import replace

from c4_arm.setup.places import DISPENSER, REST, Place
from c4_bringup.commands.setup.dialogue import Screen

STAGES = FIND, BOARD, SHOW, PASS, TRIALS, SAVE = "Find", "Board", "Show", "Slow pass", "Trials", "Save"
AFRESH, MOVED, HAND, KEEP, OPEN, CLOSE = "afresh", "moved", "hand", "keep", "open", "close"  # the lesser buttons
CLEAR = "The arm will move. Keep hands, faces and cables out of its reach, and stay by STOP and its power switch."
FALLS = "The arm will go limp, and falls unless you hold it."

WELCOME = Screen(
    FIND,
    "Lay out your robot",
    "Stand the board edge-on to the arm, with the dispenser in reach. Fix all three so that none can slide.\n"
    "Nothing moves until you press a yellow button.",
    "layout",
    "Begin",
    back=False,
)
RESUME = replace(
    WELCOME,
    heading="Welcome back",
    text="You left a set-up unfinished. If nothing on the table has moved since, you can carry on with it.",
    button="Carry on",
    others=((AFRESH, "Start from the beginning"),),
)
SET_UP_BEFORE = replace(
    RESUME,
    text="This robot has been set up before. If only the board has moved, a short run puts that right.",
    drawing="moved",
    button="The board has moved",
)
LOOKING = Screen(FIND, "Looking for cameras…", "", "camera", busy=True)
NO_CAMERA = Screen(FIND, "Plug in the camera", "Plug the webcam into this computer.", "camera", "Look again")
WHICH_CAMERA = Screen(
    FIND,
    "Which camera sees the board?",
    "Press its picture. If two look alike, wave at the one that you mean.",
    "camera",
)
PLUG_IN = Screen(
    FIND,
    "Plug in the arm",
    "Connect the arm to this computer, and switch its power on. It will not move.",
    "plug",
    "Find the arm",
)
HOLD = Screen(
    SHOW,
    "Hold the arm",
    "Next you move the arm by hand. Press the button, and take hold of the arm before the countdown ends.",
    "limp",
    "Let it go limp",
    warning=FALLS,
    view=True,
)
HOLD_TO_CALIBRATE = replace(HOLD, stage=FIND, text=f"This arm has not been calibrated yet. {HOLD.text}")
MIDDLE = Screen(
    FIND,
    "Put every joint in the middle",
    "Hold the upper arm upright, the forearm and the gripper level and straight ahead, with the moving jaw on top.",
    "middle",
    "Start the countdown",
    space=True,
)
RANGES = Screen(
    FIND,
    "Move every joint from end to end",
    "Take one joint at a time gently to both of its ends, and open and close the jaws fully. Leave out the joint "
    "that spins the gripper. Then lay the arm down.",
    "sweep",
    "I have moved them all",
    space=True,
)
SEE_BOARD = Screen(
    BOARD,
    "Aim the camera",
    "Empty the board. Stand the camera where it sees the whole board in even light, with the arm out of the way.",
    "camera",
    "Check the picture",
    camera=True,
)
ALLOW_JOGS = Screen(
    SHOW,
    "Stand clear",
    "This arm cannot be moved by hand, so you steer it with buttons. It moves slowly, a little at each press. "
    "It does not know where the board is yet, so watch every move.",
    "pass",
    "I am clear: show the buttons",
    moves=True,
    warning=CLEAR,
)
SLOW_PASS = Screen(
    PASS,
    "Watch a slow pass",
    "See that the jaws are empty, and that a limp arm is lying down. The arm goes slowly to the dispenser and along "
    "the board. Press STOP if it is about to touch anything.",
    "pass",
    "I am clear: start the pass",
    moves=True,
    warning=CLEAR,
    camera=True,
    view=True,
)
TRIAL_DROPS = replace(
    SLOW_PASS,
    stage=TRIALS,
    heading="Let it try some pieces",
    text="Fill the dispenser, and empty the board. The robot plays a few pieces, sees where they land, and corrects "
    "its aim. If the slow pass looked wrong, go back and show it the places again.",
    drawing="trial",
    button="I am clear: start the trials",
)
SAVE_RIG = Screen(SAVE, "The pieces land", "All that is left is to save the rig.", "done", "Save", camera=True)
DONE = Screen(
    SAVE,
    "Your robot is ready",
    "Empty the board and fill the dispenser. Press Finish, and then type this in the terminal to play:",
    "done",
    "Finish",
    back=False,
    others=((MOVED, "The board has moved"),),
)
REHEARSED = replace(
    DONE,
    heading="The rehearsal is over",
    text="With a real arm, run this again with no options. To play against the simulated one, press Finish and type:",
)
STOPPED = Screen(
    "",
    "The arm is stopped",
    "It stays stopped, even if c4 is started again, until you clear the stop. Clearing it moves nothing.",
    "stopped",
    "It is safe: clear the stop",
    back=False,
    view=True,
)


def show_place(place: Place, number: int, count: int) -> Screen:
    kind, _, target = place.name.partition("_")
    what = {DISPENSER: "the dispenser", REST: "where to rest"}.get(place.name, f"{kind} {target}")
    where = f"This is place {number} of {count}." + " Left and right are as in the camera's picture." * bool(target)
    return Screen(
        SHOW,
        f"Show it {what}",
        place.text,
        "target" if target else place.name,
        "Start the countdown",
        space=True,
        target=int(target or 1) - 1,
        camera=True,
        view=True,
        notes=(where, "If both hands are busy, tap the space bar when it is there."),
    )


def jog_to_place(screen: Screen, joints: tuple[str, ...]) -> Screen:
    others = ((OPEN, "Open the jaws"), (CLOSE, "Close the jaws"))
    return replace(screen, button="It is there", space=False, notes=screen.notes[:1], joints=joints, others=others)


def counting(screen: Screen) -> Screen:
    """The same picture and words, while the countdown runs."""
    notes = ("Hold the arm still. The space bar ends the countdown early.",)
    return replace(screen, button="Now", space=True, back=True, notes=notes, others=(), problem="")
