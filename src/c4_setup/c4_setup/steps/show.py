"""The steps in which a person brings the arm somewhere, by hand or by jogs: to a place, or to one pose."""

from collections.abc import Iterable
from dataclasses import replace

import yaml

from c4_arm.drivers.interface import Grip
from c4_arm.rig import Pose
from c4_arm.rig.layouts import is_pose
from c4_setup.dialogue import NEXT, NOW, Screen
from c4_setup.errors import NotDone
from c4_setup.poses.draft import Draft, Prompt
from c4_setup.poses.places import DISPENSER, REST, Place, in_words
from c4_setup.steps.guide import Guide

HAND, KEEP = ("hand", "Let the simulated hand do it"), ("keep", "Keep it as it was")
SKIP, GO = ("skip", "Leave it out"), ("go", "Go to where it was")
JAWS = (("open", "Open the jaws"), ("close", "Close the jaws"))
HELP = """\
  Enter         record where the arm is now, whether you jogged it or moved it yourself
  AXIS STEP     jog (move a little) in degrees or millimetres: `1 -5` turns joint 1 back by 5 degrees.
                AXIS is a joint's name or number, or x, y or z if the rig has a model of the arm
  keep          keep the pose that c4 already has
  open, close   open or close the gripper
  arm           allow the arm to move; a carriage first finds its home switches
  limp          turn the motors off, if the arm can be moved by hand
  where         print where the arm is
  back, quit    go to the step before, or end without saving. Ctrl-C stops a motion"""
POSE_HELP = f"""{HELP}
  go            move straight to the pose that the file already has
  skip          leave out a pose that this rig does not need
  set KEY LIST  change a box that the arm must avoid, such as: set connect4.keep_out.board.max [0.13, 0.47, 0.24]"""

HOLD = Screen(
    "Hold the arm",
    "Next you move the arm by hand. Start the countdown, and take hold of the arm before it ends.",
    "Let it go limp",
    "limp",
    warning="The arm will go limp, and falls unless you hold it.",
    view=True,
)
ALLOW_JOGS = Screen(
    "Stand clear",
    "This arm cannot be moved by hand, so you steer it. It moves slowly, a little at a time, though a carriage first "
    "finds its home switches. It does not know where the board is yet, so watch every move.",
    "I am clear: let me steer",
    "pass",
    moves=True,
)


def place(place: Place, guide: Guide) -> None:
    setup = guide.setup
    where = f"This is place {setup.places.index(place) + 1} of {len(setup.places)}."
    screen = Screen(
        f"Show it {'where to rest' if place.name == REST else in_words(place.name)}",
        place.text,
        notes=(where + " Left and right are as in the camera's picture." * (place.name in setup.board.targets),),
        others=(*[HAND] * guide.robot.simulated, *[KEEP] * (place.name in setup.progress.shown)),
        help=HELP,
    )
    screen = _with_controls(guide, screen, place.name, place.name)
    word, _ = _bring(guide, screen, dict(screen.others).keys() & {"hand", "keep"})
    if word == "hand":
        with guide.working(screen, "The simulated hand is guiding the arm…"):
            guide.robot.guide(place.name)
    if word != "keep":
        with guide.working(screen, "Keep it still…"):
            setup.record(place.name)


def pose(prompt: Prompt, guide: Guide) -> None:
    """The file's other poses may be an example's, or from before the board was moved: only settled ones can clash."""
    draft = guide.setup.draft
    settled, before = draft.taught.settled, dict(draft.values)
    is_new = prompt.key not in settled
    teach(guide, prompt, settled)
    settled.add(prompt.key)
    if is_new or draft.values != before:
        guide.setup.progress.forget_tries()
        if all(each.key in settled for each in draft.prompts()):
            with guide.attempt():
                draft.fill()
                draft.rig()


def teach(guide: Guide, prompt: Prompt, others: Iterable[str] = ()) -> None:
    """Returns once the pose is recorded, kept or left out."""
    draft, key = guide.setup.draft, prompt.key
    usable = draft.pose(key) is not None and not draft.is_made_up(key)
    offers = (*[KEEP] * usable, *[GO] * (usable and not guide.setup.can_relax), *[SKIP] * bool(prompt.skips))
    screen = Screen(f"Show it {key}", f"Bring the arm to {prompt.text}.", others=offers, help=POSE_HELP)
    screen = _with_controls(guide, screen, key, key.removeprefix(f"{draft.name}.").partition(".")[0])
    while (answer := _bring(guide, screen, ("keep", "skip", "go", "set")))[0] in ("go", "set"):
        if answer[0] == "set":
            set_key(draft, answer[1])
        else:
            with guide.working(screen, "Moving…", moves=True) as arm:
                known = _known(draft, key)
                arm.armed().travel([known], layout=draft.obstacles)
                guide.dialogue.say(arm.describe(arm.position()))
    if answer[0] == "skip":
        if not prompt.skips:
            raise NotDone(f"Every rig needs {key}.")
        draft.forget(prompt.skips)
        return
    with guide.working(screen, "Keep it still…") as arm:
        here = _known(draft, key) if answer[0] == "keep" else arm.position()
    if clash := draft.clash(key, here, others):
        raise NotDone(f"Not recorded: {clash}. Move the arm first{', or skip this pose' * bool(prompt.skips)}.")
    if answer[0] != "keep":
        draft.record(key, here)
        guide.dialogue.say(f"{key}: {arm.describe(here)}")


def set_key(draft: Draft, words: str) -> None:
    key, _, text = words.partition(" ")
    try:
        value = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, RecursionError):
        value = None
    if value is None or not key.startswith(f"{draft.name}.") or is_pose(key):
        raise NotDone(f"set takes a key of {draft.name} and its value, but it cannot change a pose. Type help.")
    draft.change({key: value})


def split(answer: str) -> tuple[str, str]:
    word, _, rest = answer.partition(" ")
    return word.lower(), rest.strip()


def _known(draft: Draft, key: str) -> Pose:
    if (known := draft.pose(key)) is None:
        raise NotDone(f"The file has no {key}.")
    if draft.is_made_up(key):
        raise NotDone(f"The file's {key} is made up. Move the arm to your own, and record that.")
    return known


def _with_controls(guide: Guide, screen: Screen, name: str, station: str) -> Screen:
    """A limp arm gets a countdown, and any other gets jogs."""
    arm, number = guide.setup.arm, station.partition("_")[2]
    drawing = "target" if number else station if station in (DISPENSER, REST) else "layout"
    screen = replace(screen, drawing=drawing, target=int(number or 1) - 1, camera=True, view=True, prompt=f"{name}>")
    if guide.setup.can_relax:
        return replace(screen, button="Start the countdown", space=True)
    joints = [(str(number), *joint) for number, joint in enumerate(arm.joint_axes.items(), 1)]
    axes = (*((axis, f"Along {axis.upper()}", unit) for axis, unit in arm.tool_axes.items()), *joints)
    return replace(screen, button="It is there", others=(*JAWS, *screen.others), axes=axes, typed=True)


def _bring(guide: Guide, screen: Screen, own_words: Iterable[str]) -> tuple[str, str]:
    """Moves the arm as the person says, until it is there or they say one of the caller's own words."""
    setup = guide.setup
    while True:
        if not (guide.in_hand or guide.brief):
            if setup.can_relax:
                _let_go(guide)
            else:
                guide.ask(ALLOW_JOGS)
            guide.in_hand = True
        word, rest = split(guide.ask_holder(screen) if setup.can_relax and not guide.brief else guide.ask(screen))
        if word in (NEXT, NOW, *own_words):
            return word, rest
        if word == "limp":
            _let_go(guide)
            continue
        with guide.working(screen, "Moving…", moves=True) as arm:
            if word in ("open", "close"):
                setup.grip(Grip(word))
            elif word == "arm":
                arm.armed()
            elif word not in ("where", "help"):
                arm.jog(word, rest, setup.draft.obstacles if setup.every_pose else None)
            guide.dialogue.say(arm.describe(arm.position()))


def _let_go(guide: Guide) -> None:
    if not guide.setup.can_relax:
        raise NotDone("This arm cannot be moved by hand.")
    guide.ask_holder(HOLD)
    with guide.working(HOLD, "Letting go…"):
        guide.setup.relax()
