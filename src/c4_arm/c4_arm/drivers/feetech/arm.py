"""The five joints. Goals are streamed a little ahead of the arm, so if c4 dies the arm stops, and stays up."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np

from c4_arm.drivers import script
from c4_arm.drivers.feetech import servos
from c4_arm.drivers.feetech.bus import shared_bus
from c4_arm.drivers.feetech.sag import MOST_SAG, Sag
from c4_arm.drivers.feetech.servos import COUNT, GOAL, HIGH, JOINTS, LOW, TORQUE, named
from c4_arm.drivers.interface import ArmStatus, DriverFault, Wiring
from c4_arm.drivers.script import Script
from c4_arm.drivers.timing import RAMP, trajectory
from c4_arm.rig import Pose, Rig
from c4_geometry.kinematics import Array
from c4_language import say

JITTER = 2.5 * COUNT  # rad by which a joint at rest may seem to move
REST_TIME = 0.1  # s
BRAKING = 0.03  # rad that a stop lets the arm run on
MOST_BEHIND = 0.3  # rad; the path waits for an arm that is further behind
LONGEST_STEP = 0.06  # s of the path in one round, so that a late poll makes no leap
CORNER = 2.5  # tolerances from a waypoint at which the next line may start
ROUND = 8  # the same at a rounded corner: the arm trails its goals, so it covers most of that before it turns
MOST_PLAY = 0.04  # rad
UNLOADED = [0, 4]  # the pan and the roll, whose play no weight takes up
SLOW = 0.2  # rad/s, below which what is left of an error is sag and not lag
GAIN = 10.0  # of the error, added to the goal each second
FINE_TIME = 0.3  # s spent on the last half of the tolerance
PATIENCE = 1.5  # s without arriving; an overload trips after 2
STRAIN, LONGEST_STRAIN = 800, 1.4  # the load that trips it, and the s after which the path waits for that to ease
TAKING_WEIGHT = 0.3  # s
GENTLY = 0.01  # rad of an error that count as sag during a stream
LAG = 0.15  # s by which a servo may trail a stream of goals


class FeetechArm:
    def __init__(self, rig: Rig, wiring: Wiring) -> None:
        self._joints, self._bus = rig.joints, shared_bus(rig, wiring)
        self._tolerances = np.array([joint.tolerance for joint in rig.joints])
        self._sag = Sag()
        self._enabled = False
        self._in_doubt = False  # nothing counts as done until more samples show whether a symptom was noise
        self._motion: Script[None] | None = None  # takes a step for each sample
        self._sent: dict[int, int] = {}  # the last goals, in counts
        self._brakes: dict[int, int] | None = None  # the goals of a stop, until the arm is at rest
        self._lift: Array = np.zeros(len(JOINTS))  # what is added to the path for sag
        self._aim: Array | None = None  # the newest pose of a stream
        self._stream: Script[None] | None = None

    def connect(self) -> None:
        self._bus.open(calibrated=JOINTS)
        self._low, self._high = (np.array([self._bus.settings[one][end] for one in JOINTS]) for end in (LOW, HIGH))
        self._middle = (self._low + self._high) / 2
        self._sample = self._bus.sample
        self._position = self._still_at = self._angles(self._sample.servos[one].position for one in JOINTS)
        self._speeds, self._interval, self._still_since = np.zeros(len(JOINTS)), 0.0, -math.inf
        self._strained: Array = np.zeros(len(JOINTS))  # s

    def enable(self) -> None:
        self._motion = self._brakes = None
        speeds = {one: round(joint.max_speed / COUNT) for one, joint in zip(JOINTS, self._joints, strict=True)}
        self._sent = self._bus.take_hold(speeds, 1000, round(MOST_SAG / COUNT))
        self._measure()
        self._enabled = True
        self._motion = self._take_weight(self._position)

    def relax(self) -> None:
        self._enabled, self._motion, self._brakes, self._sent = False, None, None, {}
        self._bus.let_go(JOINTS)

    def follow(self, waypoints: Sequence[Pose], speed: float, acceleration: float, rounded: bool = False) -> None:
        self._check(waypoints, self._tolerances)
        self._brakes = None
        self._motion = self._travel(np.array(waypoints), speed, acceleration, rounded)

    def sweep(self, waypoints: Sequence[Pose], speed: float, acceleration: float) -> None:
        self.follow(waypoints, speed, acceleration, rounded=True)

    def steer(self, pose: Pose) -> None:
        beyond = np.maximum(self._angles(self._low) - self._position, self._position - self._angles(self._high))
        self._check([pose], self._tolerances + beyond.clip(0))  # a stream starts where the arm is
        if self._aim is None or self._motion is not self._stream:
            self._brakes = None
            self._motion = self._stream = self._steered(np.array(pose))
        self._aim = np.array(pose)

    def settle(self) -> None:
        if self._aim is not None and self._motion is self._stream:
            self._motion = self._arrive(self._aim)

    def _check(self, waypoints: Sequence[Pose], slacks: Array) -> None:
        if not self._enabled:
            raise DriverFault(say("driver-feetech-torque-off", part="arm"))
        ends = zip(JOINTS, self._angles(self._low), self._angles(self._high), slacks, strict=True)
        for (one, low, high, slack), values in zip(ends, zip(*waypoints, strict=True), strict=True):
            if outside := [value for value in values if not low - slack <= value <= high + slack]:
                raise DriverFault(
                    say("driver-feetech-out-of-range", servo=named(one), angle=outside[0], low=low, high=high)
                )

    def poll(self) -> ArmStatus:
        self._bus.listen()
        if self._bus.sample is not self._sample:
            self._measure()
            self._in_doubt = False
            if self._brakes is not None:  # an ailing servo must not keep a stop from being confirmed
                self._brake(self._brakes)
                self._brakes = None if self._at_rest else self._brakes
            elif self._enabled:
                self._bus.check_holding(JOINTS)
                self._in_doubt = bool(self._bus.symptoms(JOINTS))
                self._motion = script.step(self._motion)
        self._bus.speak()
        moving = self._motion is not None or self._brakes is not None or self._in_doubt or not self._at_rest
        asked = tuple((self._angles(self._sent.values()) - self._lift).tolist()) if self._enabled else None
        return ArmStatus(tuple(self._position.tolist()), moving, commanded=asked)

    def stop(self) -> None:
        if not self._bus.is_open:
            return
        if self._brakes is None:
            self._brakes, self._still_since = {}, script.now()
        if self._motion is not None:
            here = self._position + self._lift
            self._send(np.clip(self._angles(self._sent.values()), here - BRAKING, here + BRAKING))
            self._motion, self._brakes = None, dict(self._sent)
        self._brake(self._brakes)
        with suppress(DriverFault):  # the next poll says so
            self._bus.flush()

    def close(self) -> None:
        self._bus.close()

    @property
    def _at_rest(self) -> bool:
        return self._sample.time - self._still_since >= REST_TIME

    @property
    def _step(self) -> float:
        """The seconds that the newest sample counts for."""
        return min(self._interval, LONGEST_STEP)

    def _angles(self, counts: Iterable[int]) -> Array:
        angles: Array = (np.array(list(counts)) - self._middle) * COUNT
        return angles

    def _measure(self) -> None:
        before, self._sample = self._sample, self._bus.sample
        position = self._angles(self._sample.servos[one].position for one in JOINTS)
        self._interval = max(self._sample.time - before.time, 0.001)
        self._speeds, self._position = np.abs(position - self._position) / self._interval, position
        loads = np.abs([self._sample.servos[one][servos.LOAD] for one in JOINTS])
        self._strained = np.where(loads > STRAIN, self._strained + self._step, 0.0)
        if np.abs(position - self._still_at).max() > JITTER:
            self._still_at, self._still_since = position, max(self._sample.time, self._still_since)

    def _send(self, goal: Array) -> None:
        counts = np.clip(np.rint(goal / COUNT + self._middle), self._low, self._high)
        self._sent = {one: int(count) for one, count in zip(JOINTS, counts, strict=True)}
        self._bus.write(GOAL, self._sent)

    def _brake(self, brakes: dict[int, int]) -> None:
        """Catches joints that follow another's goal. One that only bears a weight keeps its goal, or it sinks."""
        for one in JOINTS:
            state = self._sample.servos[one]
            if not state[TORQUE]:  # a goal would turn it on
                continue
            going = state[servos.PRESENT_SPEED] or abs(state[GOAL] - state.position) * COUNT > MOST_SAG
            if one not in brakes and going and state[GOAL] != self._sent.get(one):
                brakes[one] = self._sent[one] = state.position
            if brakes.get(one, state[GOAL]) != state[GOAL]:
                self._bus.write(GOAL, {one: brakes[one]})

    def _take_weight(self, place: Array) -> Script[None]:
        """A joint gives way when its motor takes over from a hand or the table."""
        self._lift = self._angles(self._sent.values()) - place
        end = script.now() + TAKING_WEIGHT
        while script.now() < end:
            self._correct(place)
            yield

    def _travel(self, waypoints: Array, speed: float, acceleration: float, rounded: bool) -> Script[None]:
        start = self._position
        self._lift = np.clip(self._angles(self._sent.values()) - start, -MOST_SAG, MOST_SAG)
        for number, end in enumerate(waypoints, 1):
            corner, lift, left = None, self._sag.expected(end), len(waypoints) - number
            # With no idea of the sag at the last corner, it stops there to find out, or it could sink past the end.
            if left > 1 or (left == 1 and lift is not None):
                corner = self._nearness(start, end, waypoints[number]) if rounded else CORNER
            yield from self._line(start, end, lift, speed, acceleration, RAMP if corner == ROUND else 0.0)
            yield from self._arrive(end, corner)
            start = end
        self._still_at, self._still_since = self._position, -math.inf

    def _nearness(self, start: Array, corner: Array, end: Array) -> float:
        """In tolerances, for a corner that may be rounded."""
        before, after = corner - start, end - corner
        turns_back = (before * after < 0) & (np.abs(before) > MOST_PLAY) & (np.abs(after) < MOST_PLAY)
        if turns_back[UNLOADED].any():  # within its gears' play, so the link stays wherever the corner left it
            return 1.0
        return ROUND if self._sag.knows(corner) else CORNER  # or else what is left of the way may be sag

    def _line(
        self, start: Array, end: Array, lift: Array | None, speed: float, acceleration: float, spared: float
    ) -> Script[None]:
        """It ends `spared` seconds early, when the goals are within a few counts of the end."""
        points = trajectory(self._joints, [tuple(start), tuple(end)], speed, acceleration)
        along = end - start
        length = max(float(along @ along), 1e-12)
        times = [0.0, *(point.time for point in points)]
        shares = [0.0, *(float((point.positions - start) @ along) / length for point in points)]
        first, last = self._lift, self._lift if lift is None else lift
        time, wanted, waited = 0.0, start, 0.0
        while time < times[-1] - spared:
            if np.abs(wanted - self._position).max() <= MOST_BEHIND and self._strained.max() < LONGEST_STRAIN:
                time, waited = time + self._step, 0.0
            elif (waited := waited + self._step) > PATIENCE / 3:
                raise self._stalled(wanted)
            share = float(np.interp(time, times, shares))
            wanted, self._lift = start + along * share, first + (last - first) * share
            self._send(wanted + self._lift)
            yield

    def _steered(self, start: Array) -> Script[None]:
        """A joint that is among its latest goals only lags. Beyond them it sags, or something is in its way."""
        self._lift = np.clip(self._angles(self._sent.values()) - start, -MOST_SAG, MOST_SAG)
        recent, waited, lift = deque([(script.now(), start)]), 0.0, self._lift
        while self._aim is not None:
            recent.append((script.now(), self._aim))
            while len(recent) > 2 and recent[1][0] < script.now() - LAG:
                recent.popleft()
            goals = np.array([goal for _, goal in recent])
            error = np.clip(self._position, goals.min(axis=0), goals.max(axis=0)) - self._position
            far = np.abs(error).max() > MOST_BEHIND
            if not (far or ((np.abs(error) > CORNER * self._tolerances) & (self._speeds < SLOW)).any()):
                waited, lift = 0.0, self._lift
            elif (waited := waited + self._step * (3 if far else 1)) > PATIENCE:
                self._lift = lift
                raise self._stalled(self._aim)
            # One that trails its motion may only be slow, and what was added for it would carry it past the end.
            trailing = error * (goals[-1] - goals[0]) > 0
            self._correct(self._aim, np.where(trailing, 0.0, error).clip(-GENTLY, GENTLY))
            yield

    def _arrive(self, end: Array, corner: float | None = None) -> Script[None]:
        """Within so many tolerances of a `corner`, or else at rest."""
        waited, lift = 0.0, self._lift
        while True:
            error = float((np.abs(end - self._position) / self._tolerances).max())
            still = bool((self._speeds * self._interval < 1.5 * COUNT).all())
            if error <= corner if corner else still and error <= (0.5 if waited < FINE_TIME else 1):
                self._sag.learn(end, self._lift, at_rest=not corner)
                return
            if waited > PATIENCE:
                self._lift = lift  # what was added since is a push against whatever is in the way
                raise self._stalled(end)
            waited += self._step
            self._correct(end)
            yield

    def _correct(self, place: Array, error: Array | None = None) -> None:
        error = place - self._position if error is None else error
        sagging = (self._speeds < SLOW) & (np.abs(error) > 0.75 * COUNT)
        change = sagging * error * GAIN * self._step
        self._lift = np.clip(self._lift + change, -MOST_SAG, MOST_SAG)
        self._send(place + self._lift)

    def _stalled(self, wanted: Array) -> DriverFault:
        errors = np.abs(wanted - self._position)
        worst = int((errors / self._tolerances).argmax())
        degrees = round(math.degrees(errors[worst]), 1)
        self.stop()
        return DriverFault(say("driver-feetech-stalled", servo=named(JOINTS[worst]), degrees=degrees))
