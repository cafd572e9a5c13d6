"""A dialogue with a controller, written as a generator that yields wherever it waits, so that `poll` never does."""

from collections.abc import Callable, Generator
from time import monotonic, sleep
from typing import TypeAlias, TypeVar

from c4_arm.drivers.interface import DriverFault
from c4_language import Words

__all__ = ["Script", "finish", "now", "pause", "sleep", "step", "until"]

T = TypeVar("T")
Script: TypeAlias = Generator[None, None, T]


def now() -> float:
    return monotonic()


def until(condition: Callable[[], object], seconds: float, complaint: Words | str) -> Script[None]:
    """Looks once more after the deadline, since the one who was held up may be this process."""
    deadline, late = now() + seconds, False
    while not condition():
        if late:
            raise DriverFault(complaint)
        late = now() > deadline
        yield


def pause(seconds: float) -> Script[None]:
    end = now() + seconds
    while now() < end:
        yield


def finish(script: Script[None], listen: Callable[[], object]) -> None:
    """Runs a script to its end, for `connect` and `enable`, which may wait."""
    for _ in script:
        sleep(0.002)
        listen()


def step(script: Script[None] | None) -> Script[None] | None:
    """Runs a script to its next wait. None once it has ended."""
    return script if script is not None and next(script, script) is None else None
