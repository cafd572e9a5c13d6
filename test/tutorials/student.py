"""Does what a tutorial says, in a temporary folder that looks like a checkout.

Only these differ from a reader's run: the folders, a free port, a picture file for the webcam, and a `./c4` that
installs nothing.
"""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from importlib import import_module

from c4_graph.qos import LATCHED
from c4_interfaces.msg import GameState, SimState
from c4_interfaces.srv import MoveHand
from support.probe import PATIENCE
from support.recording import shipped
from tutorials.reading import CTRL_C, ROOT, missing

# This Python is already set up, and need not be in a checkout's .venv.
PYTHON = shlex.quote(sys.executable)
PROGRAMS = {
    ".venv/bin/python": f'exec {PYTHON} "$@"',
    "c4": f"""case $1 in
        test) shift; exec {PYTHON} packaging/checks.py "$@";;
        play|setup) exec {PYTHON} -m c4_bringup "$@" --port 0;;
        *) exec {PYTHON} -m c4_bringup "$@";;
    esac""",
}
COPIED = ("pyproject.toml", "test/conftest.py", "test/c4_replay/test_replay.py")
KEEPS_RUNNING = re.compile(r"^(\./c4 (play|setup)|\.venv/bin/python)", re.M)
EMPTY_BOARD, ONE_YELLOW_CHIP = 0, 2  # pictures in the bag `misread`


class Student:
    def __init__(self, probe, folder):
        self._probe, self._folder = probe, folder / "c4"
        self._terminals = {}  # output file: process
        self._until_ctrl_c = {}  # output file: what a reader's own node had printed by then
        for name in ("packaging", "test/bags", "test/support", "training"):
            shutil.copytree(ROOT / name, self._folder / name, ignore=shutil.ignore_patterns("__pycache__", "my_game"))
        for name in COPIED:
            self._save(name, (ROOT / name).read_text())
        for name, script in PROGRAMS.items():
            self._save(name, f"#!/bin/sh\n{script}\n").chmod(0o755)
        self._show_webcam(EMPTY_BOARD)
        self._games = probe.listen(GameState, "game/state", LATCHED)
        self._worlds = probe.listen(SimState, "sim/state", LATCHED)
        self._acts = {
            CTRL_C: self._interrupt,
            r"you: play column (\d)": self._play,
            r"you: drop a yellow chip": self._drop_yellow_chip,
            r"you: change (\w+) to (\w+) in (\S+), and start it again": self._edit_and_restart,
            r"the robot: plays column (\d)": self._expect_answer,
            r"the robot: waits for the (\w+)": self._expect_waiting,
        }

    game = property(lambda self: self._games[-1] if self._games else GameState())

    def follow(self, steps):
        try:
            for step in steps:
                try:
                    self._do(step)
                except AssertionError as error:
                    outputs = "\n".join(path.read_text() for path in self._terminals)
                    raise AssertionError(f"{step.place}: {error}\n{self.game.problem}\n{outputs}") from None
        finally:
            self._interrupt()
        for path in self._terminals:
            output = self._until_ctrl_c.get(path, path.read_text())
            assert "Traceback" not in output, output

    def _do(self, step):
        if step.kind == "save":
            self._save(step.notes["as"], step.text)
        elif step.kind == "see":
            self._see(step)
        elif step.kind == "act":
            acts = [(act, found) for words, act in self._acts.items() if (found := re.fullmatch(words, step.text))]
            assert acts, f"nobody knows how to do {step.text!r}"
            acts[0][0](*acts[0][1].groups())
        elif step.notes.get("needs") == "ros":
            self._check_echoes(step.text)
        elif "needs" not in step.notes:
            self._type(step)

    def _save(self, name, text):
        path = self._folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def _type(self, step):
        self._typed = step
        script, lasting = KEEPS_RUNNING.subn(r"exec \1", re.sub(r"--camera 0\b", "--camera webcam.jpg", step.text))
        # A reader's terminal has no DDS profile, and their pytest is not run by another.
        environment = {name: text for name, text in os.environ.items() if not name.startswith(("FASTRTPS", "PYTEST"))}
        path = self._folder.parent / f"terminal-{len(self._terminals)}.txt"
        with path.open("w") as out:
            process = self._terminals[path] = self._probe.spawn(
                ["sh", "-ec", script],
                cwd=self._folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=out,
                process_group=0,
            )
        if not lasting:
            status = process.wait(4 * PATIENCE)
            assert status == int(step.notes.get("exits with", 0)), f"it exited with {status}"

    def _running(self):
        return [path for path, process in self._terminals.items() if process.poll() is None]

    def _see(self, step):
        """In the latest terminal, or in one whose program still runs."""

        def lacking(path):
            return missing(step, re.sub(r"(?<=//127\.0\.0\.1:)\d+", "8044", path.read_text()))

        def printed():
            running = self._running()
            found = any(lacking(path) is None for path in (latest, *running))
            assert found or latest in running, f"it did not print {lacking(latest)!r}"
            return found

        latest = list(self._terminals)[-1]
        self._probe.until(printed, f"this output:\n{step.text}")

    def _interrupt(self):
        for path in reversed(self._running()):
            self._end(path)

    def _end(self, path):
        process = self._terminals[path]
        if ".venv/bin/python" in process.args[-1]:  # plain rclpy raises if Ctrl-C comes while it sends a reply
            self._until_ctrl_c[path] = path.read_text()
        process.send_signal(signal.SIGINT)
        process.wait(PATIENCE)

    def _edit_and_restart(self, old, new, name):
        self._end(list(self._terminals)[-1])
        self._save(name, re.sub(rf"\b{old}\b", new, (self._folder / name).read_text()))
        self._type(self._typed)

    def _await_turn(self):
        self._probe.until(
            lambda: self.game.phase == GameState.OPPONENT_TURN and not self.game.problem.code, "the reader's turn"
        )

    def _play(self, column):
        """By the service that a click on the page calls."""
        self._await_turn()
        self._probe.until(lambda: self._worlds and not self._worlds[-1].hand_busy, "the simulated hand")
        move = next(move for move in self.game.legal_moves if move.column == int(column) - 1)
        assert not self._probe.call(MoveHand, "sim/hand", move=move, colour=self.game.to_move).problem.code

    def _show_webcam(self, number):
        pictures = [message for topic, *_, message in shipped("misread") if topic == "/camera/image_raw/compressed"]
        (self._folder / "next.jpg").write_bytes(bytes(pictures[number].data))
        (self._folder / "next.jpg").replace(self._folder / "webcam.jpg")

    def _drop_yellow_chip(self):
        self._await_turn()
        self._show_webcam(ONE_YELLOW_CHIP)

    def _expect_answer(self, column):
        self._probe.until(lambda: self.game.ply == 2, "the robot's move")
        assert self.game.moves[1] == column, f"the moves were {self.game.moves}"

    def _expect_waiting(self, node):
        self._probe.until(lambda: node in self.game.problem.text, f"the game to name the {node}")
        assert not any(re.search("^ready", path.read_text(), re.M) for path in self._terminals)

    def _check_echoes(self, text):
        """With no `ros2` to run, asks the running robot whether it has each topic and field."""
        for line in text.splitlines():
            if not line.startswith("export "):
                echo = re.fullmatch(r"ros2 topic echo (\S+) --field (\w+)", line)
                assert echo, f"nobody knows how to check {line!r}"
                sources = self._probe.until(
                    lambda topic=echo[1]: self._probe.node.get_publishers_info_by_topic(topic), echo[1]
                )
                package, _, name = sources[0].topic_type.split("/")
                assert echo[2] in getattr(import_module(f"{package}.msg"), name).get_fields_and_field_types(), line
