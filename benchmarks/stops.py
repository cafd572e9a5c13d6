"""`c4 bench stops`: stops each driver at random moments, in real time, and asks its emulator what really happened."""

import argparse
import random
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from functools import partial

import numpy as np

from benchmarks.processes import busy
from c4_arm.drivers.ros2_control import in_namespace
from c4_arm.emulators.emulated_rig import ARMS, EmulatedRig
from c4_arm.emulators.ros2_control import Ros2ControlEmulator
from c4_arm.motion.hardware import POLL, Hardware, NotStopped
from c4_arm.rig import Pose, Rig, rig_file, schema
from c4_graph import folders
from c4_graph.errors import UsageError

DRIVERS = (*ARMS, "ros2_control")
LATEST = 0.5  # s into a motion
WATCH = 0.2  # s for which the arm is watched after it is said to be at rest
SHOWN = {"rad": (np.degrees(1), "deg"), "m": (1000, "mm")}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stops", type=int, default=200, help="how many for each driver")
    parser.add_argument("--load", type=int, default=0, metavar="N", help="run N busy processes meanwhile")
    parser.add_argument("--driver", choices=DRIVERS, help="only this one")
    parser.add_argument("--seed", type=int, default=1)


def run(args: argparse.Namespace) -> int:
    if args.stops < 1 or not 0 <= args.load <= 64:
        raise UsageError("--stops must be at least 1, and --load from 0 to 64")
    drivers = [args.driver] if args.driver else DRIVERS
    with busy(args.load), ProcessPoolExecutor(len(drivers)) as pool:
        rows = list(pool.map(partial(_try_driver, stops=args.stops, seed=args.seed), drivers))
    print(f"{'driver':14}{'at rest':>10}{'median ms':>11}{'worst ms':>10}{'worst travel':>15}")
    print(*(line for line, _ in rows), sep="\n")
    return int(any(failures for _, failures in rows))


def _try_driver(driver: str, stops: int, seed: int) -> tuple[str, int]:
    """The time is from the stop to the driver's word that the arm is at rest. Travel is the farthest joint's."""
    dice, times, travels, failures = random.Random(seed), [], [], 0
    with ExitStack() as stack:
        rig, truth = _emulate(driver, stack)
        hardware = stack.enter_context(closing(Hardware(rig)))
        hardware.connect()
        hardware.enable()
        stations = rig.layouts["connect4"].stations
        ends = [stations[name].way_in[0] for name in ("column_1", "column_7")]
        tolerances = [joint.tolerance for joint in rig.joints]
        for _ in range(stops):
            farther = max(ends, key=lambda end: float(np.abs(np.subtract(end, truth())).max()))
            hardware.arm.follow([farther], rig.speed, rig.acceleration)
            _poll_for(hardware, dice.uniform(0, LATEST))
            hardware.poll()
            before, pressed = truth(), time.monotonic()
            try:
                hardware.halt()
            except NotStopped:
                failures += 1
                hardware.rest()
                continue
            halted = truth()
            times.append(time.monotonic() - pressed)
            _poll_for(hardware, WATCH)
            failures += bool((np.abs(np.subtract(truth(), halted)) > tolerances).any())
            travels.append(np.abs(np.subtract(truth(), before)).max())
    factor, unit = SHOWN[rig.joints[0].unit]
    median, worst = np.percentile(times or [np.nan], (50, 100)) * 1000
    travel = f"{max(travels, default=np.nan) * factor:.1f} {unit}"
    return f"{driver:14}{f'{stops - failures}/{stops}':>10}{median:11.0f}{worst:10.0f}{travel:>15}", failures


def _emulate(driver: str, stack: ExitStack) -> tuple[Rig, Callable[[], Pose]]:
    if driver in ARMS:
        sections = rig_file.load(folders.config_file("so101.yaml" if driver == "feetech" else f"{driver}.yaml"))
        emulated = stack.enter_context(EmulatedRig({**sections, "arm": {**sections["arm"], "simulated": False}}))
        return emulated.rig, lambda: emulated.cables[driver].device.position
    values = {**rig_file.load(folders.config_file("sim.yaml"))["arm"], "simulated": False}
    rig = in_namespace(schema.parse(values), f"/bench_{random.getrandbits(32)}")  # so that no real controller hears it
    emulator = stack.enter_context(Ros2ControlEmulator(rig))
    return rig, lambda: emulator.position


def _poll_for(hardware: Hardware, seconds: float) -> None:
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        hardware.poll()
        time.sleep(min(POLL, left))
