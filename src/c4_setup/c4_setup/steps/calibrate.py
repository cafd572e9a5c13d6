"""The steps that teach a new SO-101 its own angles."""

from dataclasses import replace

from c4_setup.dialogue import Screen
from c4_setup.steps.guide import Guide
from c4_setup.steps.show import HOLD

HOLD_FIRST = replace(HOLD, text=f"This arm has not been calibrated yet. {HOLD.text}")
MIDDLE = Screen(
    "Put every joint in the middle",
    "Hold the upper arm upright, the forearm and the gripper level and straight ahead, with the moving jaw on top.",
    "Start the countdown",
    "middle",
    space=True,
)
RANGES = Screen(
    "Move every joint from end to end",
    "Take one joint at a time gently to both of its ends, and open and close the jaws fully. Leave out the joint "
    "that spins the gripper. Then lay the arm down.",
    "I have moved them all",
    "sweep",
    space=True,
)


def let_go(guide: Guide) -> None:
    guide.ask_holder(HOLD_FIRST)
    with guide.working(HOLD_FIRST, "Letting go…"):
        guide.setup.start_calibration(in_the_middle=False)


def middle(guide: Guide) -> None:
    guide.ask_holder(MIDDLE)
    with guide.working(MIDDLE, "Keep it still…"):
        guide.setup.start_calibration(in_the_middle=True)


def ranges(guide: Guide) -> None:
    guide.ask(RANGES)
    guide.setup.finish_calibration()
    guide.dialogue.say("The calibration is saved in the servos.")
