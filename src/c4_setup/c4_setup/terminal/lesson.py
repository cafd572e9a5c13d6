"""The conversation of `c4 teach`: walk through the poses, review them, and try them slowly."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import yaml

from c4_arm.drivers.interface import Grip
from c4_arm.motion.safety import UnsafePath
from c4_arm.moves.goals import PlayMove, Refused
from c4_arm.moves.journal import ArmJournal, Grasp
from c4_arm.moves.routines import Routines, go
from c4_arm.rig import BOARDS, Layout, Pose, Rig
from c4_arm.rig.layouts import KEYS, is_pose
from c4_graph.errors import UsageError
from c4_rules import Kind
from c4_setup.terminal.console import Console
from c4_setup.terminal.draft import Draft, Prompt
from c4_setup.terminal.pendant import NotDone, Pendant

JOG_HELP = """\
  Enter         record where the arm is now, whether you jogged it or moved it yourself
  AXIS STEP     jog (move a little) in degrees or millimetres: `1 -5` turns joint 1 back by 5 degrees.
                AXIS is a joint's name or number, or x, y or z if the rig has a model of the arm
  go            move straight to the pose that the file already has
  keep          keep the pose that the file already has
  skip          leave out a pose that this rig does not need
  open, close   open or close the gripper
  arm           allow the arm to move; a carriage first finds its home switches
  where         print where the arm is
  set KEY LIST  change a box that the arm must avoid, such as: set connect4.keep_out.board.max [0.13, 0.47, 0.24]
  quit          end without saving. Ctrl-C stops a motion"""
REVIEW_HELP = """\
  Enter         go on: first try every pose slowly, then save
  fix NAME      correct one pose, such as column_3 or column_3.over
  try [NAME]    slowly visit every station (a place such as a column), or only the one that you name
  fill          work out the stations between the taught ones again
  forget NAME   leave out a station, or another board's poses, such as tictactoe
  list          show the poses
  save          save without trying the poses
  set KEY LIST  change a box that the arm must avoid
  quit          end without saving. Ctrl-C stops a motion"""


class Lesson:
    """Its methods raise EOFError when the person quits."""

    def __init__(self, draft: Draft, pendant: Pendant, console: Console, journal: ArmJournal) -> None:
        self._draft, self._pendant, self._console, self._journal = draft, pendant, console, journal
        self._tried = False

    def ask(self, prompt: str) -> str:
        answer = self._console.ask(prompt, self._pendant.idle)
        if answer.lower() == "quit":
            raise EOFError
        return answer

    def walk(self) -> None:
        self._console.say(JOG_HELP)
        settled: list[str] = []  # the file's other poses may be an example's, or from before the board was moved
        for prompt in self._draft.prompts():
            self._teach(prompt, settled)
            settled.append(prompt.key)
        with self.attempt():
            self._draft.fill()

    def review(self) -> None:
        """Returns once the draft is sound and the person wants it saved."""
        self._list()
        self._console.say(REVIEW_HELP)
        for other in BOARDS:
            if other != self._draft.name and any(key.startswith(f"{other}.") for key in self._draft.values):
                self._console.say(f"The file also has {other}. If you do not need those poses, type: forget {other}")
        with self.attempt():
            self._draft.rig()
        while True:
            usual = "save" if self._tried else "try"
            word, _, rest = (self.ask(f"review [{usual}]>") or usual).partition(" ")
            with self.attempt():
                if word.lower() == "save":
                    self._layout(self._draft.rig())
                    return
                self._obey(word.lower(), rest.strip())

    def drop(self, column: int) -> None:
        """One whole move, slowly, in the top row of a flat board."""
        rig, kind = self._draft.rig(), Kind.PLACE if self._draft.board.flat else Kind.DROP
        layout = self._layout(rig)
        self._pendant.arm()
        if not self._journal.in_dispenser(layout):
            self._journal.fill(layout, 1)  # the one that the person was asked to load
        routines = Routines(rig, layout, self._journal, self._pendant, lambda phase: None)
        routines.run(PlayMove(0, 0, 0, self._draft.game, kind, 0, column))

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """What goes wrong inside is said, and nothing is lost."""
        try:
            yield
        except (NotDone, Refused) as error:
            self._console.say(str(error))
        except (UsageError, UnsafePath) as error:
            self._console.say(f"The rig cannot be used yet: {error}.")
        except KeyboardInterrupt:
            self._console.say("\nStopped.")

    def _teach(self, prompt: Prompt, settled: Sequence[str] = ()) -> None:
        self._console.say(f"\n{prompt.key}: {prompt.text}.")
        while True:
            word, _, rest = self.ask(f"{prompt.key}>").partition(" ")
            with self.attempt():
                if self._jog(prompt, word.lower(), rest.strip(), settled):
                    return

    def _jog(self, prompt: Prompt, word: str, rest: str, settled: Sequence[str]) -> bool:
        """Whether this pose is settled."""
        draft, pendant = self._draft, self._pendant
        known = draft.pose(prompt.key)
        match word:
            case "":
                self._refuse_clash(prompt, here := pendant.position, settled)
                draft.record(prompt.key, here)
            case "skip" if prompt.skips:
                draft.forget(prompt.skips)
            case "skip":
                raise NotDone(f"Every rig needs {prompt.key}.")
            case "keep" | "go" if known is None:
                raise NotDone(f"The file has no {prompt.key}.")
            case "keep" | "go" if draft.is_made_up(prompt.key):
                raise NotDone(f"The file's {prompt.key} is made up. Move the arm to your own, and press Enter.")
            case "keep" if known:
                self._refuse_clash(prompt, known, settled)
            case "go" if known:
                pendant.travel([known], layout=draft.obstacles)
            case "open" | "close":
                pendant.grip(Grip(word))
                self._journal.note(grasp=Grasp.EMPTY)
            case "arm":
                pendant.arm()
            case "set":
                self._set(rest)
            case "help":
                self._console.say(JOG_HELP)
            case _ if word != "where":
                pendant.jog(word, rest, draft.obstacles)
        if word not in ("skip", "keep", "set", "help"):
            self._console.say(pendant.describe(pendant.position))
        return word in ("", "skip", "keep")

    def _refuse_clash(self, prompt: Prompt, pose: Pose, settled: Sequence[str]) -> None:
        if clash := self._draft.clash(prompt.key, pose, settled):
            raise NotDone(f"Not recorded: {clash}. Move the arm first{', or type skip' * bool(prompt.skips)}.")

    def _obey(self, word: str, rest: str) -> None:
        commands: dict[str, Callable[[str], object]] = {
            "fix": self._fix,
            "try": self._try,
            "forget": self._forget,
            "set": self._set,
            "fill": lambda _: self._draft.fill(),
            "list": lambda _: self._list(),
        }
        if word not in commands:
            raise NotDone(REVIEW_HELP)
        self._tried = self._tried and word in ("list", "try")
        commands[word](rest)
        self._draft.rig()

    def _fix(self, name: str) -> None:
        draft = self._draft
        key = next(filter(is_pose, (name, f"{draft.name}.{name}", f"{draft.name}.{name}.at")), None)
        if key is None or not key.startswith(("home", f"{draft.name}.")):
            raise NotDone(f"There is no pose {name!r}. Type list.")
        self._console.say(
            "`go` moves there in a straight line. To get near it by the taught route, use `try STATION` first."
        )
        self._teach(Prompt(key, "correct it", "" if key == "home" or key.endswith(".at") else key))

    def _try(self, name: str) -> None:
        """With a name, the arm stays at that station to be looked at."""
        rig = self._draft.rig()
        layout = self._layout(rig)
        if name and name not in layout.stations:
            raise NotDone(f"There is no station {name!r}; there are {', '.join(layout.stations)}.")
        self.ask("Empty the board and the gripper, and stand clear. Enter starts, and Ctrl-C stops:")
        self._pendant.arm()
        if "dispenser" in layout.stations:  # closed fingers would hit its chips; a hopper's gate must stay shut
            self._pendant.grip(Grip.OPEN)
            self._journal.note(grasp=Grasp.EMPTY)
        for station in [name] if name else layout.stations:
            self._console.say(f"Going to {station}.")
            go(rig, layout, self._pendant, layout.stations[station].way_in)
        if not name:
            go(rig, layout, self._pendant, ())
            self._tried = True

    def _layout(self, rig: Rig) -> Layout:
        layout = rig.layout_for(self._draft.game)
        if layout is None:
            raise NotDone(f"Some poses for {self._draft.game} are missing. Type fix or fill.")
        return layout

    def _forget(self, name: str) -> None:
        draft = self._draft
        prefixes = [
            f"{draft.name}.{name}.",
            f"{draft.name}.{name}_",
            *[f"{name}."] * (name in BOARDS and name != draft.name),
        ]
        if not any(map(draft.forget, prefixes)):
            raise NotDone(f"There is nothing called {name!r} to forget.")

    def _set(self, words: str) -> None:
        key, _, text = words.partition(" ")
        try:
            value = yaml.safe_load(text)
        except (yaml.YAMLError, ValueError, RecursionError):
            value = None
        if value is None or not key.startswith(f"{self._draft.name}.") or is_pose(key):
            raise NotDone(
                f"set takes a key of {self._draft.name} and its value, but it cannot change a pose. Type help."
            )
        self._draft.change({key: value})

    def _list(self) -> None:
        for key in filter(is_pose, KEYS):
            if key in self._draft.values and key.startswith(("home", f"{self._draft.name}.")):
                self._console.say(f"{key}: {self._pendant.describe(tuple(self._draft.values[key]))}")
