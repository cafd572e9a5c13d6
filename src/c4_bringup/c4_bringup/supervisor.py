"""Runs the graph's nodes as separate processes, starts any that dies again, and ends them all."""

import os
import signal
import sys
import time
from multiprocessing.process import BaseProcess

from c4_bringup import forking
from c4_bringup.graph import NodeSpec
from c4_bringup.restarts import Restarts

POLL = 0.1  # s
GRACE = 10.0  # s for the nodes to end by themselves
AWAKE = ("arm", "sim")  # during a Ctrl-Z: the one halts the other


class _Child:
    def __init__(self, spec: NodeSpec, environment: dict[str, str]) -> None:
        self.spec, self.environment = spec, environment
        self.process: BaseProcess | None = None
        self._since = 0.0  # when it started, or when it is due to
        self._restarts = Restarts(spec)

    def start(self) -> None:
        self.process = forking.start(self.spec, self.environment)
        self._since = time.monotonic()

    def restart_if_ended(self) -> int | None:
        """The status with which the whole graph should end, if it should."""
        now = time.monotonic()
        if self.process is None:
            if now >= self._since:
                self.start()
            return None
        if (status := self.process.exitcode) is None:
            return None
        verdict = self._restarts.judge(status, now - self._since)
        if verdict.text:
            print(f"c4 play: {verdict.text}", file=sys.stderr)
        if verdict.delay is None:
            return verdict.status
        self.process, self._since = None, now + verdict.delay
        return None


def supervise(specs: list[NodeSpec], environment: dict[str, str]) -> int:
    signals: set[int] = set()
    for number in forking.HANDLED:
        if number != signal.SIGHUP or signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda received, _: signals.add(received))
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # or `stty tostop` would freeze a node that prints, in mid-move
    children = [_Child(spec, environment) for spec in specs]
    forking.preload()
    try:
        while signals <= {signal.SIGTSTP}:
            if signal.SIGTSTP in signals:
                signals.discard(signal.SIGTSTP)
                _suspend(children)
            for child in children:
                if (status := child.restart_if_ended()) is not None:
                    return status
            time.sleep(POLL)
        return 0
    finally:
        _end(children)


def _signal(children: list[_Child], number: int) -> None:
    for child in children:
        if child.process and child.process.pid and child.process.is_alive():
            os.kill(child.process.pid, number)


def _suspend(children: list[_Child]) -> None:
    """Passes Ctrl-Z on, and returns after `fg`. The arm's node takes it as a stop, and the others sleep."""
    _signal([child for child in children if child.spec.executable not in AWAKE], signal.SIGSTOP)
    _signal([child for child in children if child.spec.executable == "arm"], signal.SIGTSTP)
    print("\nc4 play: stopping the arm. To go on, type fg, and then reset the arm on the page.", file=sys.stderr)
    handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    signal.raise_signal(signal.SIGTSTP)
    signal.signal(signal.SIGTSTP, handler)
    _signal(children, signal.SIGCONT)


def _end(children: list[_Child]) -> None:
    """The simulator goes last, as hardware would, so that the arm's node can see the arm come to rest."""
    deadline = time.monotonic() + GRACE
    for last in (False, True):
        group = [child for child in children if (child.spec.executable == "sim") is last]
        _signal(group, signal.SIGTERM)
        _signal(group, signal.SIGCONT)
        for process in (child.process for child in group if child.process):
            process.join(max(deadline - time.monotonic(), 1))
            process.kill()
            process.join()
