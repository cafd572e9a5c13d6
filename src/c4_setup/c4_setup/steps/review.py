"""The step in which poses that were taught one by one are listed, corrected and tried."""

from contextlib import suppress
from dataclasses import replace

from c4_arm.rig import BOARDS
from c4_arm.rig.layouts import KEYS, is_pose
from c4_setup.dialogue import NEXT, Screen
from c4_setup.errors import NotDone
from c4_setup.poses.draft import Draft, Prompt
from c4_setup.steps import show, tries
from c4_setup.steps.guide import Guide, WentBack

HELP = """\
  Enter         go on: first try every pose slowly, then save
  fix NAME      correct one pose, such as column_3 or column_3.over
  try [NAME]    slowly visit every station (a place such as a column), or only the one that you name
  fill          work out the stations between the taught ones again
  forget NAME   leave out a station, or another board's poses, such as tictactoe
  list          show the poses
  save          save without trying the poses
  set KEY LIST  change a box that the arm must avoid
  back, quit    go to the step before, or end without saving. Ctrl-C stops a motion"""
REVIEW = Screen(
    "Review the poses",
    "c4 has worked out the poses between those that you showed. Correct any that are wrong, and try them.",
    drawing="pass",
    camera=True,
    typed=True,
    help=HELP,
)


def review(guide: Guide) -> None:
    """One command."""
    setup, draft = guide.setup, guide.setup.draft
    own = [key for key in KEYS if is_pose(key) and key.startswith(("home", f"{draft.name}."))]
    poses = [f"{key}: {setup.arm.describe(pose)}" for key in own if (pose := draft.pose(key))]
    hints = [
        f"The file also has {other}. If you do not need those poses, type: forget {other}"
        for other in BOARDS
        if other != draft.name and any(key.startswith(f"{other}.") for key in draft.values)
    ]
    usual, button = ("save", "Go on and save") if setup.progress.passed else ("try", "Try them slowly")
    answer = guide.ask(replace(REVIEW, button=button, notes=(*hints, *poses), prompt=f"review [{usual}]>"))
    word, rest = show.split(usual if answer == NEXT else answer)
    if word in ("fix", "fill", "forget", "set"):
        setup.progress.forget_tries()
    with suppress(WentBack):
        match word:
            case "save":
                setup.layout()
                setup.progress.reviewed = True
            case "try":
                tries.slow_pass(guide, rest)
            case "fix":
                _fix(guide, rest)
            case "fill":
                draft.fill()
            case "forget":
                _forget(draft, rest)
            case "set":
                show.set_key(draft, rest)
            case "list":
                guide.dialogue.say("\n".join(poses))
            case _:
                raise NotDone(f"There is no command {word[:40]!r}. Type help.")
    draft.rig()


def _fix(guide: Guide, name: str) -> None:
    board = guide.setup.draft.name
    key = next(filter(is_pose, (name, f"{board}.{name}", f"{board}.{name}.at")), None)
    if key is None or not key.startswith(("home", f"{board}.")):
        raise NotDone(f"There is no pose {name!r}. Type list.")
    text = "its right place. `go` moves there in a straight line; to get near by the taught route, `try` it first"
    while True:
        with guide.attempt():
            return show.teach(guide, Prompt(key, text, "" if key == "home" or key.endswith(".at") else key))


def _forget(draft: Draft, name: str) -> None:
    other_board = name in BOARDS and name != draft.name
    if not any(map(draft.forget, [f"{draft.name}.{name}.", f"{draft.name}.{name}_", *[f"{name}."] * other_board])):
        raise NotDone(f"There is nothing called {name!r} to forget.")
