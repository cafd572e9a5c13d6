"""`python -m c4_arm.emulators RIG`: serves a rig's emulators to `c4 arm` or `c4 play`, and takes mishaps by name."""

import argparse
import signal
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from c4_arm.emulators.cable import Cable, Fault
from c4_arm.emulators.emulated_rig import EmulatedRig
from c4_arm.emulators.firmata import FirmataBoard
from c4_arm.rig import rig_file
from c4_graph.errors import USAGE_EXIT, UsageError

HELP = (
    f"Type {', '.join(Fault)} to cause that fault, or behave to end it. "
    "Type a cell's number to open or close its switch. Ctrl-C quits."
)


def serve(path: Path) -> None:
    with EmulatedRig(rig_file.load(path)) as emulated:
        if not emulated.cables:
            raise UsageError(f"{path} names no hardware to emulate")
        for cable in emulated.cables.values():
            cable.device.announce = partial(_tell, next(iter(emulated.cables.values())))
        copy = emulated.folder / path.name
        rig_file.save(copy, emulated.sections)
        print(f"ready --rig {copy}", flush=True)
        print(HELP, file=sys.stderr)
        for line in sys.stdin:
            _obey(emulated, line.strip())
        signal.pause()  # started in the background, it has no keyboard


def _tell(arm: Cable, event: str) -> None:
    print(event, *(f"{value:.4f}" for value in arm.device.position), flush=True)


def _obey(emulated: EmulatedRig, word: str) -> None:
    switches = emulated.cables.get("switches")
    if word in list("123456789") and switches and isinstance(switches.device, FirmataBoard):
        pins = emulated.sections["switches"].get("pins", range(2, 11))
        switches.device.grounded ^= set(pins[int(word) - 1 : int(word)])
    elif word == "behave":
        for cable in emulated.cables.values():
            cable.behave()
    elif word in list(Fault):
        for cable in emulated.cables.values():
            cable.misbehave(Fault(word))
    else:
        print(HELP, file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m c4_arm.emulators", description="Emulate a rig's controllers.")
    parser.add_argument("rig", type=Path, metavar="RIG", help="the rig's file; it is not changed")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            serve(parser.parse_args().rig)
    except UsageError as error:
        parser.exit(USAGE_EXIT, f"{parser.prog}: {error}\n")


if __name__ == "__main__":
    main()
