"""What the set-up's page says at each step."""

from dataclasses import replace
from pathlib import Path

from c4_setup.poses.places import REST, Place, in_words
from c4_setup.wizard.dialogue import Screen

STAGES = FIND, BOARD, SHOW, PASS, TRIALS, SAVE = "Find", "Board", "Show", "Slow pass", "Trials", "Save"
AFRESH, MOVED, HAND, KEEP, OPEN, CLOSE = "afresh", "moved", "hand", "keep", "open", "close"  # the lesser buttons
FINISH = "finish"
CLEAR = "The arm will move. Keep hands, faces and cables out of its reach, and stay by STOP and its power switch."
SEAT = "Take the seat out of the funnel, if you used it: the arm would run into it."
FALLS = "The arm will go limp, and falls unless you hold it."

WELCOME = Screen(
    FIND,
    "Lay out your robot",
    "{lay_out} Fix all three so that none can slide.\nNothing moves until you press a yellow button.",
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
    "Empty the board. {aim} It must see the whole board in even light, with the arm out of the way.",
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
    "See that the jaws and the board are empty, and that a limp arm is lying down. The arm goes slowly to {route}. "
    "Press STOP if it is about to touch anything.",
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
    text="With a real arm, run this again without --simulate. You can play against the simulated one now. "
    "To play later, press Finish and type:",
    button="Play a game",
    others=(*DONE.others, (FINISH, "Finish")),
)
STARTING_GAME = Screen(
    SAVE,
    "Starting the game…",
    "This page changes to the game by itself. On another device, open the new address in the terminal.",
    "done",
    back=False,
    last=True,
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


UPRIGHT_WORDS = {
    "lay_out": "Stand the Connect 4 board edge-on to the arm, with the dispenser in reach.",
    "aim": "Stand the camera in front of it.",
    "route": "the dispenser and along the board",
}
FLAT_WORDS = {
    "lay_out": "Lay the tic-tac-toe board flat in front of the arm. Beside it goes the dispenser: any holder that "
    "offers the arm its next piece, always in the same place.",
    "aim": "Point the camera down at it, from above the arm's reach.",
    "route": "the dispenser and to two corners of the board",
}


def for_board(screen: Screen, flat: bool) -> Screen:
    """In that board's words. Only an upright one has a seat, and no button starts the arm without saying it is out."""
    screen = replace(screen, text=screen.text.format_map(FLAT_WORDS if flat else UPRIGHT_WORDS))
    if screen.moves and not flat:
        return replace(
            screen,
            warning=f"{SEAT}\n{screen.warning}",
            button=screen.button and f"The seat is out, and {screen.button}",
        )
    return screen


def show_place(place: Place, number: int, count: int) -> Screen:
    target = place.name.partition("_")[2]
    what = "where to rest" if place.name == REST else in_words(place.name)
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


def save_rig(path: Path, landed: int, tried: int) -> Screen:
    seen = f"The camera saw {landed} of {tried} trial pieces land where they were aimed."
    return replace(SAVE_RIG, text=f"{seen} {SAVE_RIG.text}", notes=(f"It goes in {path}.",))


def jog_to_place(screen: Screen, joints: tuple[str, ...]) -> Screen:
    others = ((OPEN, "Open the jaws"), (CLOSE, "Close the jaws"))
    return replace(screen, button="It is there", space=False, notes=screen.notes[:1], joints=joints, others=others)


def counting(screen: Screen) -> Screen:
    """The same picture and words, while the countdown runs."""
    notes = ("Hold the arm still. The space bar ends the countdown early.",)
    return replace(screen, button="Now", space=True, back=True, notes=notes, others=(), problem="")
