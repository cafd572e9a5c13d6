"""The parts of the tutorials that start no robot, and what can be checked without running anything."""

import re
import shlex
import subprocess
import sys
from importlib import import_module

import pytest

from c4_bringup import cli, options
from c4_description.parts import find_openscad
from tutorials.reading import ROOT, TUTORIALS, Step, missing, split, steps
from tutorials.student import Student

each_tutorial = pytest.mark.parametrize("path", TUTORIALS, ids=lambda path: path.stem)


@pytest.mark.parametrize("path", [path for path in TUTORIALS if split(path)[0]], ids=lambda path: path.stem)
def test_the_commands_print_what_the_tutorial_promises(path, probe, tmp_path):
    if "./c4 parts" in path.read_text() and not find_openscad():
        pytest.skip("OpenSCAD is not installed")
    Student(probe, tmp_path).follow(split(path)[0])


@each_tutorial
def test_commands_that_are_not_run_are_accepted_by_the_parser(path, monkeypatch):
    commands = re.findall(r"(?<!`)`(\./c4 [^`]+)`", path.read_text())
    for step in steps(path):
        assert step.notes.get("needs") in (None, "hardware", "ros"), step.place
        if step.notes.get("needs") == "hardware":
            commands += step.text.splitlines()
    for command in commands:
        program, name, *words = shlex.split(command)
        assert program == "./c4", command
        if name != "test":
            check = (lambda args: not options.parse(vars(args))) if name == "play" else (lambda args: 0)
            monkeypatch.setattr(import_module(cli.COMMANDS[name][0]), "run", check)
            assert cli.dispatch("c4", cli.COMMANDS, [name, *words]) == 0, command


@each_tutorial
def test_the_buttons_in_bold_are_on_a_page(path):
    folders = ("c4_ui/c4_ui/page", "c4_setup/c4_setup", "c4_replay/c4_replay", "c4_language/c4_language/catalogues/en")
    files = [file for folder in folders for file in (ROOT / "src" / folder).rglob("*.*")]
    pages = "".join(file.read_text() for file in files if file.suffix in (".html", ".js", ".py", ".ftl"))
    labels = [words for words in re.findall(r"\*\*([^*]+)\*\*", path.read_text()) if not words.endswith(".")]
    assert [label for label in labels if not re.search(f'([">]|= ){re.escape(label)} ?["<\\n]', pages)] == []


def test_the_files_that_a_reader_saves_do_not_fail_their_next_lint(tmp_path):
    pytest.importorskip("ruff")
    for step in (step for path in TUTORIALS for step in steps(path) if step.notes.get("as", "").endswith(".py")):
        (tmp_path / step.notes["as"]).write_text(step.text)
    assert list(tmp_path.iterdir())
    for check in (["check"], ["format", "--check"]):
        subprocess.run(
            [sys.executable, "-m", "ruff", *check, "--config", "pyproject.toml", tmp_path], cwd=ROOT, check=True
        )


def test_the_index_lists_every_tutorial():
    index = (ROOT / "docs/tutorials/README.md").read_text()
    assert re.findall(r"\]\((\d[^)]*)\)", index) == [path.name for path in TUTORIALS] != []


@pytest.mark.parametrize(
    ("notes", "output", "lacking"),
    [
        ({}, "a  1\nbetween\nb 2\nb 2", None),
        ({}, "a 1\nb 2", "b 2"),
        ({}, "b 2\nb 2\na 1", "b 2"),
        ({}, "a 11\nb 2\nb 2", "a 1"),
        ({"in any order": ""}, "b 2\nb 2\na 1", None),
        ({"in any order": ""}, "b 2\na 1", "b 2"),
        ({"varies": r"\d"}, "a 7\nb 8\nb 9", None),
        ({"varies": r"\d"}, "c 7\nb 8\nb 9", "a 1"),
        ({"may lack": "b"}, "a 1", None),
    ],
)
def test_output_that_breaks_a_promise_is_noticed(notes, output, lacking):
    assert missing(Step("see", "a 1\nb 2\nb 2\n", "", notes), output) == lacking
