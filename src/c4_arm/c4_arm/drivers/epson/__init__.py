"""An Epson C3 over Remote Ethernet. A motion is over when the joints are read back at its end, and not before."""

import math
import re
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Literal

from c4_arm.drivers.epson.link import Flag, RemoteEthernet, Reply, garbled
from c4_arm.drivers.interface import Arm, ArmStatus, Driver, DriverFault, Wiring
from c4_arm.drivers.script import Script, finish, now, step, until
from c4_arm.rig import DriverSettings, Pose, Rig
from c4_arm.rig.layouts import poses_of
from c4_geometry.models import load_model
from c4_graph.errors import UsageError
from c4_graph.settings import about
from c4_language import Words, say

TERMINATORS = {"crlf": "\r\n", "cr": "\r", "lf": "\n"}
STILL = math.radians(0.02)  # between two readings
STRAIGHT_WRIST = math.radians(1)  # JA() names a pose, so nearer than this the controller may spin joints 4 and 6
READ_JOINTS = '"Print ' + ", ".join(f"Agl({joint})" for joint in range(1, 7)) + '"'
TROUBLES = (Flag.SERIOUS_ERROR, Flag.EMERGENCY_STOP, Flag.SAFEGUARD, Flag.ERROR)  # the worst first
HALTED = Flag.SERIOUS_ERROR | Flag.EMERGENCY_STOP | Flag.ERROR


@dataclass(frozen=True)
class EpsonSettings(DriverSettings):
    section = "epson"
    host: Annotated[str, about("The controller's address")]
    port: Annotated[int, about("The controller's Remote Ethernet port", 1, 65535)] = 5000
    password: Annotated[str, about("The controller's Remote Ethernet password", shown=lambda _: "***")] = ""
    terminator: Annotated[Literal["crlf", "cr", "lf"], about("The controller's Remote Ethernet terminator")] = "crlf"
    robot: Annotated[int, about("The robot's number on the controller", 1, 16)] = 1
    power: Annotated[Literal["low", "high"], about("The power mode, where low limits the speed and the torque")] = "low"
    timeout: Annotated[float, about("How long a reply may take", 0.1, 60, "s")] = 5.0
    motion_timeout: Annotated[float, about("How long a motion to one waypoint may take", 1, 600, "s")] = 30.0


class EpsonArm:
    def __init__(self, rig: Rig, wiring: Wiring) -> None:
        self._rig = rig
        self._settings = own = rig.settings_of(EpsonSettings)
        self._tops = [joint.max_speed for joint in load_model("epson_c3").joints]  # what the controller calls 100%
        self._link = RemoteEthernet(own.host, own.port, TERMINATORS[own.terminator], own.timeout)
        self._dialogue: Script[None] | None = None
        self._flags, self._code = Flag(0), ""
        self._position: Pose | None = None
        self._route: deque[Pose] = deque()
        self._pace: list[str] = []
        self._enabled = self._going = self._aborted = self._leaving_off = False
        self._drifting = False  # something else is moving it
        self._stopping = False

    def connect(self) -> None:
        self._link.open()
        finish(self._log_in(), self._link.listen)
        self._dialogue = self._serve()

    def enable(self) -> None:
        self._leaving_off = True
        if self._dialogue is not None:
            finish(self._dialogue, self._link.listen)  # so that no question is left open
        self._leaving_off = False
        finish(self._turn_on(), self._link.listen)
        self._dialogue = self._serve()

    def follow(self, waypoints: Sequence[Pose], speed: float, acceleration: float) -> None:
        if any(abs(pose[4]) < STRAIGHT_WRIST for pose in waypoints):
            raise DriverFault(say("driver-epson-straight-wrist"))
        allowed = min(1.0, *(joint.max_speed / top for joint, top in zip(self._rig.joints, self._tops, strict=True)))
        percent, ramp = (max(1, round(100 * share)) for share in (speed * allowed, acceleration))
        # Sent with every motion, because a reset or a stop at the controller puts its defaults back.
        self._pace = [f"Power {self._settings.power.title()}", f"Speed {percent}", f"Accel {ramp},{ramp}"]
        self._route = deque(waypoints)

    def poll(self) -> ArmStatus:
        self._link.listen()
        try:
            self._dialogue = step(self._dialogue)
        except DriverFault:
            self.stop()
            self._enabled = self._going = False
            self._dialogue = self._serve()  # to see it come to rest
            raise
        return ArmStatus(self._position, self._going or bool(self._route) or self._stopping or self._drifting)

    def stop(self) -> None:
        self._route.clear()
        self._stopping = True
        with suppress(DriverFault):
            if self._going and not self._aborted:
                self._aborted = True
                self._link.send("Abort")
            elif not self._going and self._drifting:
                self._link.send("Stop")  # an Abort would not end a program

    def close(self) -> None:
        if self._going:
            self.stop()
        with suppress(DriverFault):
            if self._dialogue is not None and not self._going:  # logging out during a motion is an error
                if self._enabled:
                    self._link.send("SetMotorsOff", self._settings.robot)
                self._link.send("Logout")
        self._link.close()

    @property
    def _left_running(self) -> bool:
        """As by a client that was killed, or whose cable was pulled."""
        return Flag.AUTO in self._flags and Flag.READY not in self._flags and not self._trouble()

    def _log_in(self) -> Script[None]:
        (yield from self._link.ask("Login", self._settings.password)).insist("Login")
        yield from self._look()

    def _turn_on(self) -> Script[None]:
        self._enabled = False
        yield from self._read_status()
        if self._left_running:
            yield from self._link.ask("Abort")
            busy = say("driver-epson-program")
            for _ in until(lambda: not self._left_running, self._settings.timeout, busy):
                yield from self._read_status()
        if self._flags & (Flag.ERROR | Flag.EMERGENCY_STOP) and Flag.AUTO in self._flags:
            yield from self._link.ask("Reset")  # if it fails, the status says why
            yield from self._read_status()
        if trouble := self._trouble():
            raise DriverFault(trouble)
        (yield from self._link.ask("SetMotorsOn", self._settings.robot)).insist("SetMotorsOn")
        self._enabled = True
        yield from self._look()

    def _serve(self) -> Script[None]:
        """At rest it keeps asking, which is the heartbeat that the controller's idle timeout wants."""
        while self._going or not self._leaving_off:
            if self._stopping:
                yield from self._come_to_rest()
            elif not self._route:
                yield from self._look()
            elif self._pace:
                statement = self._pace.pop(0)
                (yield from self._execute(statement)).insist(statement)
            else:
                yield from self._go(self._route.popleft())

    def _come_to_rest(self) -> Script[None]:
        """A controller in trouble has cut its motors, and gives no readings. One in Teach mode takes no stop."""
        self._position = None
        while not self._leaving_off:
            measured_before = self._position is not None
            yield from self._look()
            if (measured_before and self._position and not self._drifting) or self._flags & HALTED:
                break
            if self._drifting:
                yield from self._link.ask("Stop")
        self._stopping = False

    def _execute(self, statement: str) -> Script[Reply]:
        reply = yield from self._link.ask("Execute", f'"{statement}"')
        if not reply.ok:
            yield from self._read_status()
        return reply

    def _go(self, target: Pose) -> Script[None]:
        statement = f"Go JA({','.join(f'{math.degrees(angle):.3f}' for angle in target)})"
        replies, limit = self._link.replies, self._settings.motion_timeout
        self._going, self._aborted = True, False
        replies.pop("abort", None)
        self._link.send("Execute", f'"{statement}"')
        deadline, answered, before = now() + limit, False, None
        while True:
            # Taken before the status, which then explains a refusal.
            reply, abort = None if answered else replies.get("execute"), replies.get("abort")
            yield from self._read_status()
            if abort:
                abort.insist("Abort")
            elif reply and not self._aborted:
                reply.insist(statement)
            answered = answered or bool(reply or abort)
            if answered and Flag.READY in self._flags:
                here = yield from self._read_position()
                still = here and before and math.dist(here, before) < STILL
                if here and still and (abort or (not self._aborted and self._rig.near(here, target))):
                    break
                before = here
            if now() > deadline:
                raise DriverFault(say("driver-epson-late", seconds=limit))
        self._going = False

    def _look(self) -> Script[None]:
        yield from self._read_status()
        before = self._position
        if self._trouble() or Flag.READY not in self._flags:
            self._position, self._drifting = None, self._left_running  # the pendant or a program has the arm
        elif here := (yield from self._read_position()):
            self._drifting = before is not None and math.dist(here, before) >= STILL
        else:
            self._position, self._drifting = None, True

    def _read_status(self) -> Script[None]:
        text = (yield from self._link.ask("GetStatus")).insist("GetStatus")
        found = re.fullmatch(r"([01]{10,11}),(\d{4})", text)
        if not found:
            raise garbled(text)
        self._flags, self._code = Flag(int(found[1], 2)), found[2]
        if self._enabled and (trouble := self._trouble()):
            raise DriverFault(trouble)

    def _trouble(self) -> Words:
        for flag in TROUBLES:
            if flag in self._flags:
                return say("driver-epson-trouble", flag=str(flag.name), number=self._code)
        return Words() if Flag.AUTO in self._flags else say("driver-epson-not-auto")

    def _read_position(self) -> Script[Pose | None]:
        """None if the controller is too busy to say."""
        replies = self._link.replies
        replies.pop("printed", None)
        self._link.send("Execute", READ_JOINTS)
        yield from self._link.wait(
            "Print", lambda: "printed" in replies or not replies.get("execute", Reply(True, "")).ok
        )
        if "printed" not in replies:
            return None
        words = replies["printed"].value.split()
        if len(words) != 6 or not all(re.fullmatch(r"-?\d*\.?\d+(e[-+]?\d+)?", word, re.IGNORECASE) for word in words):
            raise garbled(replies["printed"].value)
        self._position = tuple(math.radians(float(word)) for word in words)
        return self._position


def _check(rig: Rig) -> None:
    own = rig.settings_of(EpsonSettings)
    if [joint.unit for joint in rig.joints] != ["rad"] * 6:
        raise UsageError("joints.names and joints.units must give an Epson C3 six joints, in rad")
    if not re.fullmatch(r"[!-~]*", own.password):
        raise UsageError("epson.password takes only ASCII letters, digits and signs")
    if not own.host.strip():
        raise UsageError("epson.host is empty. It takes the controller's address")
    for key, pose in poses_of(rig).items():
        if abs(pose[4]) < STRAIGHT_WRIST:
            raise UsageError(
                f"{key} has joint 5 at zero, where an Epson may spin its wrist. Bend it by a degree or more"
            )


ARM: Driver[Arm] = Driver(EpsonSettings, EpsonArm, _check, defaults={"model": "epson_c3"})
