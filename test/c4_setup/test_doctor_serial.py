"""`c4 doctor` names a program that has a serial port open, even one that takes no lock."""

import os
import subprocess
from contextlib import contextmanager

import pytest

from c4_bringup.cli import COMMANDS, dispatch


@pytest.fixture
def line(domain, tmp_path, monkeypatch):
    """A name for a pseudo-terminal, its far end and its near end."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    far, near = os.openpty()
    (tmp_path / "port").symlink_to(os.ttyname(near))
    yield tmp_path / "port", far, near
    os.close(far)
    os.close(near)


@contextmanager
def holding(*descriptors):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, pass_fds=descriptors) as process:
        yield process


def doctor(capsys, *words):
    return dispatch("c4", COMMANDS, ["doctor", *map(str, words)]), capsys.readouterr().out


def test_a_monitor_on_the_referees_line_is_named(line, capsys):
    port, _, near = line
    with holding(near) as monitor:
        status, said = doctor(capsys, "serial", "--referee", port)
    assert status == 1
    assert f"cat (process {monitor.pid})" in said
    assert doctor(capsys, "serial", "--referee", port)[0] == 0


def test_a_monitor_on_the_switches_port_is_named(line, capsys, tmp_path):
    port, _, near = line
    (tmp_path / "rig.yaml").write_text(f"/**/switches:\n  ros__parameters:\n    port: {port}\n")
    with holding(near) as monitor:
        status, said = doctor(capsys, "switches", "--rig", tmp_path / "rig.yaml")
    assert status == 1
    assert f"cat (process {monitor.pid})" in said


def test_the_program_that_made_a_pseudo_terminal_is_its_far_end_and_no_rival(line, capsys):
    port, far, near = line
    with holding(far, near):
        assert doctor(capsys, "serial", "--referee", port)[0] == 0
