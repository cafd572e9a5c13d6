"""The steps in which the arm tries its poses: slowly with empty jaws, and then with pieces."""

from c4_setup.dialogue import Screen
from c4_setup.errors import NotDone
from c4_setup.steps.guide import Guide

ROUTES = {False: "the dispenser and along the board", True: "the dispenser and to two corners of the board"}
TRIAL_DROPS = Screen(
    "Let it try some pieces",
    "Fill the dispenser, and empty the board. The robot plays a few pieces, sees where they land, and corrects "
    "its aim. If the slow pass looked wrong, go back and show it the places again.",
    "I am clear: start the trials",
    "trial",
    moves=True,
    camera=True,
    view=True,
)


def slow_pass(guide: Guide, only: str = "") -> None:
    setup = guide.setup
    if only not in ("", *(stations := setup.layout()[1].stations)):
        raise NotDone(f"There is no station {only!r}; there are {', '.join(stations)}.")
    route = only or ("every station" if setup.every_pose else ROUTES[setup.board.flat])
    screen = Screen(
        "Watch a slow pass",
        f"See that the jaws and the board are empty, and that a limp arm is lying down. The arm goes slowly to "
        f"{route}. Stop it if it is about to touch anything.",
        "I am clear: start the pass",
        "pass",
        moves=True,
        camera=True,
        view=True,
        prompt="Enter starts, and Ctrl-C stops:",
    )
    guide.ask(screen)
    guide.in_hand = False
    with guide.working(screen, "Starting…", moves=True):
        setup.slow_pass(only)


def trial_drops(guide: Guide) -> None:
    guide.ask(TRIAL_DROPS)
    guide.in_hand = False
    guide.robot.tidy()
    with guide.working(TRIAL_DROPS, "Starting…", moves=True):
        guide.setup.trial_drops()
