"""config/c4.service, installed as docs/play.md says."""

import argparse
import os
import re
import shlex
import shutil
import subprocess

import pytest

from c4_bringup import graph, options
from c4_bringup.commands import play
from c4_graph import folders

UNIT = folders.config_file("c4.service")


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    def verify():
        home = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path)}
        done = subprocess.run(["systemd-analyze", "--user", "verify", UNIT], env=home, capture_output=True, text=True)
        return done.returncode, [line for line in done.stderr.splitlines() if UNIT.name in line]

    assert "not executable" in verify()[1][0]
    (tmp_path / "c4").symlink_to(UNIT.parents[1])
    assert verify() == (0, [])  # a misspelt key is only a warning


def test_the_unit_starts_a_booth_on_the_saved_rig(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    folders.saved_rig().parent.mkdir()
    shutil.copy(folders.config_file("manual.yaml"), folders.saved_rig())
    line = re.search(r"^ExecStart=\S+ play (.*)", UNIT.read_text(), re.MULTILINE)[1]
    parser = argparse.ArgumentParser()
    play.add_arguments(parser)
    chosen = options.parse(vars(parser.parse_args([*shlex.split(line.replace("%E", str(tmp_path))), "--camera", "0"])))
    nodes = graph.parameters(chosen, tmp_path)
    assert (chosen.rig, nodes["ui"]["booth"], nodes["ui"]["simulated"]) == (str(folders.saved_rig()), True, False)
