"""Which nodes are started again, and what is said of those that are not."""

import signal
import subprocess
import sys

import pytest

from c4_bringup.graph import NodeSpec
from c4_bringup.restarts import LONGEST_DELAY, MOST_RELAPSES, Restarts
from c4_graph.journal import Journal


def verdicts(folder, status, count, ready=False, lifetime=1.0):
    Journal(folder / "announcer.json").write({"ready": ready})
    restarts = Restarts(NodeSpec("sim", folder / "sim.yaml", "/"))
    return [restarts.judge(status, lifetime) for _ in range(count)]


@pytest.mark.parametrize(("status", "named", "code"), [(-signal.SIGILL, "SIGILL", 132), (1, "status 1", 1)])
def test_a_node_that_dies_at_every_start_is_given_up(tmp_path, status, named, code):
    *tries, last = verdicts(tmp_path, status, 3)
    assert all(verdict.delay for verdict in tries)
    assert (last.delay, last.status) == (None, code)
    assert "cannot start" in last.text and named in last.text


def test_quick_deaths_after_ready_back_off_and_are_never_called_a_false_start(tmp_path):
    *tries, last = verdicts(tmp_path, 1, MOST_RELAPSES, ready=True)
    delays = [verdict.delay for verdict in tries]
    assert delays == sorted(delays) and delays[-1] == LONGEST_DELAY
    assert last.delay is None and "keeps dying" in last.text


def test_a_node_that_runs_for_a_while_is_always_started_again(tmp_path):
    assert {verdict.delay for verdict in verdicts(tmp_path, -signal.SIGKILL, 30, lifetime=60)} == {0.5}


def test_a_simulator_that_crashes_at_its_import_ends_the_graph_with_no_ready_line(probe, tmp_path, monkeypatch):
    crash = "lambda event, args: event == 'import' and args[0] == 'c4_sim.world.world' and signal.raise_signal(9)"
    (tmp_path / "sitecustomize.py").write_text(f"import signal, sys\nsys.addaudithook({crash})\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    command = [sys.executable, "-m", "c4_bringup", "play", "--port", "0", "--nodes", "sim"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (137, "")
    assert "the sim node cannot start: it was killed by SIGKILL" in done.stderr
