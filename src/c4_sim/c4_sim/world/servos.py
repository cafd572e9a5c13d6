"""The mechanics of an arm on hobby servos: it lags, sags and bends under its own weight, and has play in its gears.

Inertia is left out, which makes a step cheap: behind a gear of 345 to 1, the motor's own drag is the greater force.
"""

import math
from collections.abc import Callable, Sequence

from c4_arm.emulators.feetech import JAW, STALL_TORQUE, STIFFNESS, TOP_SPEED, Command
from c4_sim.scene import Point
from c4_sim.world.controller import Joint

FRICTION = 0.052  # N m in the gears, as the maker's own model has it
BEARING = 0.01  # N m; a lighter weight does not take up the play
DRAG = STALL_TORQUE / TOP_SPEED  # N m s/rad
LAG = 0.04  # s
CREEP = 0.002  # rad/s; any slower is at rest


class Servos:
    """`angles` are the motors', which the encoders read. `links` are where the arm truly is."""

    def __init__(self, joints: Sequence[Joint], weights: Callable[[], Point], play: float, flex: float) -> None:
        """`weights` gives gravity's torque on each joint. `play` and `flex` are as in `Flaws`."""
        self._joints, self._weights, self._flex = joints, weights, flex
        self.slack = play / 2  # each way
        self.loads = [0.0] * len(joints)
        self.jaw_stop = -math.inf  # the angle at which the jaw meets what it holds
        self.limp = True
        self.put([joint.start for joint in joints])

    def put(self, links: Sequence[float], play: Sequence[float] = (0.0,) * 6) -> None:
        """By hand. The arm stays there until its torque is on."""
        self.links, self._shafts, self._bends = list(links), list(links), [0.0] * len(links)
        self.angles = [link + slack for link, slack in zip(links, play, strict=True)]
        self.supported = True

    def advance(self, seconds: float, commands: Sequence[Command]) -> None:
        powered = [command.torque_on for command in commands[:JAW]]
        self.limp = not any(powered)
        self.supported &= not all(powered)
        for index, (joint, command, weight) in enumerate(zip(self._joints, commands, self._weights(), strict=True)):
            if self.supported and not command.torque_on:
                self.loads[index] = 0.0
                continue
            angle = self.angles[index] + _turn(self.angles[index], command, weight, seconds)
            stop = self.jaw_stop if index == JAW else -math.inf
            self.angles[index] = angle = _within(angle, max(joint.low, stop - self.slack), joint.high)
            self.loads[index] = _drive(angle, command) / STALL_TORQUE
            shaft = self._shafts[index]
            if abs(weight) > BEARING:
                shaft += math.copysign(TOP_SPEED * seconds / 10, weight)
            shaft = _within(_within(shaft, angle - self.slack, angle + self.slack), max(joint.low, stop), joint.high)
            bending = (self._flex * weight * (index != JAW) - self._bends[index]) * min(seconds / LAG, 1.0)
            if abs(bending) > CREEP * seconds:
                self._bends[index] += bending
            self._shafts[index], self.links[index] = shaft, shaft + self._bends[index]


def _drive(angle: float, command: Command) -> float:
    most = STALL_TORQUE * command.torque_limit * command.torque_on
    return _within(STIFFNESS * command.p_gain * (command.goal - angle), -most, most)


def _turn(angle: float, command: Command, weight: float, seconds: float) -> float:
    """How far the motor turns in that time."""
    torque = _drive(angle, command) + weight
    if abs(torque) <= FRICTION:
        return 0.0
    far = (abs(torque) - FRICTION) / DRAG * seconds
    burden = weight - math.copysign(FRICTION, torque)
    if command.torque_on and command.p_gain and abs(burden) <= STALL_TORQUE * command.torque_limit:
        balance = command.goal + burden / (STIFFNESS * command.p_gain)
        far = min(far, command.speed * seconds, abs(balance - angle) * -math.expm1(-seconds / LAG))
    return math.copysign(far, torque) if far > CREEP * seconds else 0.0


def _within(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))
