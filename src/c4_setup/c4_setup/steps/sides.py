"""The step of one off-centre drop, which checks that the arm, the camera and a referee agree on left and right.

Inside c4, column 1 is the left of the camera's picture. The arm and the referee's numbers are made to follow that.
"""

from c4_referee.codec import Frame
from c4_rules import Kind, Move
from c4_setup.devices.board_camera import NOTHING_LANDED
from c4_setup.dialogue import NEXT, Screen
from c4_setup.errors import NotDone
from c4_setup.steps.finish import write
from c4_setup.steps.guide import Guide

OFF_CENTRE = 1  # the second column; on a flat board a corner is used, which every mirroring moves
UNCHECKED = "Left and right were not checked. Run `c4 teach` again to check them."


class Disagreement(NotDone):
    """Trying again will not mend it."""


def check(guide: Guide) -> None:
    setup, board = guide.setup, guide.setup.board
    wanted = 0 if board.flat else OFF_CENTRE
    screen = Screen(
        "Check left and right",
        f"Last, one piece goes to {board.target} {wanted + 1}. Load the dispenser.",
        "I am clear: play the piece",
        "trial",
        moves=True,
        camera=True,
        view=True,
        others=(("skip", "Leave this check out"),),
        prompt="Press Enter, or type skip:",
    )
    try:
        if guide.ask(screen) == "skip":
            guide.dialogue.say(UNCHECKED, result=True)
        else:
            _check_arm(guide, wanted, seen := _drop(guide, screen, wanted))
            if not board.flat:
                _check_referee(guide, seen)
    except Disagreement as error:
        if not guide.brief:  # the person can go back and mend it
            raise
        guide.dialogue.say(str(error), result=True)
        guide.failed = True
    setup.progress.sides_checked = True


def _drop(guide: Guide, screen: Screen, wanted: int) -> int:
    """Where it landed."""
    camera, board = guide.setup.camera, guide.setup.board
    guide.in_hand = False
    guide.robot.tidy()
    with guide.working(screen, "Playing the piece…", moves=True):
        before = camera.board() if camera else ()
        guide.setup.test_drop(wanted)
        cell = camera.new_cell(before) if camera else None
    if not camera:
        question = f"Which {board.target} holds the piece, counting from the left as the game's page shows the board?"
        cell = _number(guide, "There is no camera", question, len(board.targets))
    if cell is None:
        raise NotDone(NOTHING_LANDED)
    return cell % len(board.targets)


def _check_arm(guide: Guide, wanted: int, seen: int) -> None:
    board = guide.setup.board
    both = "The arm and the camera" if guide.setup.camera else "You and the arm"
    if seen != wanted:
        if board.flat or seen != board.columns - 1 - wanted:
            raise Disagreement(
                f"{both} disagree. The chip was meant for {board.target} {wanted + 1}, but it is "
                f"in {board.target} {seen + 1}. Teach that pose again."
            )
        question = f"The chip is in column {seen + 1}. Should c4 renumber the arm's columns from the picture's left?"
        if not _confirm(guide, "The arm counts from the other end", question):
            raise Disagreement(
                f"{both} disagree, so the arm's column {wanted + 1} is still column {seen + 1} in the picture."
            )
        guide.setup.draft.mirror()
        write(guide)
    guide.dialogue.say(f"{both} agree on left and right.", result=True)


def _check_referee(guide: Guide, column: int) -> None:
    columns, referee = guide.setup.board.columns, guide.setup.given.get("referee", {})
    from_right = referee.get("column_one", "right") == "right"
    sent = int(chr(Frame(from_right).encode(Move(Kind.DROP, 0, column), near=True)))
    question = (
        "Stand behind the robot and count from the end that your referee calls 1, usually the robot's right. "
        "Which column holds the chip?"
    )
    counted = _number(guide, "Check the referee's numbering", question, columns, "I have no referee")
    question = f"c4 would tell the referee that it is in column {sent}. Should c4 count from the other end?"
    if counted is None:
        verdict = f"was not checked. c4 would tell a referee that this chip is in column {sent}"
    elif counted + 1 == sent:
        verdict = f"is right: c4 tells it that this chip is in column {sent}"
    elif counted == columns - sent and _confirm(guide, "The referee counts from the other end", question):
        guide.setup.given["referee"] = {**referee, "column_one": "left" if from_right else "right"}
        write(guide)
        verdict = f"is now right: c4 tells it that this chip is in column {counted + 1}"
    else:
        raise Disagreement(
            f"The referee's numbering is wrong: c4 tells it column {sent}, but you counted {counted + 1}. "
            "Count again, and check column_one in the rig file."
        )
    guide.dialogue.say(f"The referee's numbering {verdict}.", result=True)


def _number(guide: Guide, heading: str, question: str, most: int, none: str = "") -> int | None:
    """From 0. `none` is what a person says who gives no number."""
    numbers = tuple((str(number), str(number)) for number in range(1, most + 1))
    prompt = f"Type a number from 1 to {most}" + f", or press Enter for '{none}'" * bool(none) + ":"
    screen = Screen(heading, question, none, "trial", others=numbers, prompt=prompt)
    while (answer := guide.ask(screen)) not in screen.answers:
        pass
    return None if answer == NEXT else int(answer) - 1


def _confirm(guide: Guide, heading: str, question: str) -> bool:
    answer = guide.ask(Screen(heading, question, "Yes", "trial", others=(("no", "No"),), prompt="[yes]"))
    return answer.lower() in (NEXT, "y", "yes")
