"""A node that asks for it dies when it hangs."""

import signal
import subprocess
import sys

HANGS = """
import ctypes
from c4_graph.clock import every
from c4_graph.node import C4Node
from c4_graph.run import run

def stuck():
    ctypes.PyDLL(None).sleep(100)  # as DDS may: in C, and holding Python's lock

def make():
    node = C4Node("hangs")
    every(node, 0.1, stuck)  # before the watchdog has had a turn
    return node

run(make, hung_after=3)
"""


def test_a_node_that_hangs_in_c_dies_and_says_where(domain):
    done = subprocess.run([sys.executable, "-c", HANGS], capture_output=True, text=True, timeout=60)
    assert done.returncode == -signal.SIGALRM
    assert "in stuck" in done.stderr
