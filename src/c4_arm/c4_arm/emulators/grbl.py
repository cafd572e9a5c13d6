"""GRBL 1.1 on a carriage, with a gate on the coolant pin and a popper on the spindle pin.

The files named in comments are those of gnea/grbl 1.1h, unless they are said to be grblHAL's.
"""

import re
from collections.abc import Sequence

from c4_arm.emulators.device import Device, Travel

AXES = "XYZ"
BUFFER = 128  # bytes
BOOT_TIME = 1.0  # s
PULL_OFF = 1.0  # mm; homing ends this far from the switches, which are at the end of the travel (limits.c)
IDLE_DELAY = 0.025  # s; $1, for which st_go_idle blocks (stepper.c)
ALARM_DELAY = 0.5  # s for which an alarm's message blocks (report.c)
RUN_AWAY_TIME = 15.0  # s
HOMING_SPEED, TOP_SPEED, ACCELERATION = 100.0, 250.0, 1500.0  # mm/s, mm/s, mm/s^2
BAD_NUMBER, BAD_STATEMENT, DISABLED, NOT_IDLE, LOCKED, PAST_TRAVEL, UNSUPPORTED, NO_FEED = 2, 3, 5, 8, 9, 15, 20, 22
HARD_LIMIT, RESET_IN_MOTION, RESET_IN_HOMING = 1, 3, 6


class GrblCarriage(Device):
    """As in the firmware, `?` gets no answer during homing or after a hard limit, and a reset in motion is an alarm."""

    def __init__(
        self,
        axes: str = "XY",
        start: Sequence[float] = (-0.05, -0.05),
        travel: float = 0.6,
        *,
        homing: bool = True,
        reports_work_position: bool = False,
        homes_downwards: bool = False,
        hard_limits: bool = True,
        startup_line: str = "",
        grblhal: bool = False,
    ) -> None:
        super().__init__()
        self._axes = [AXES.index(axis) for axis in axes]
        self._true = [0.0, 0.0, 0.0]  # mm, in the machine coordinates that homing finds
        for axis, metres in zip(self._axes, start, strict=True):
            self._true[axis] = metres * 1000
        self._counted: tuple[float, ...] = (0.0, 0.0, 0.0)  # mm, as the controller believes
        self._reach, self._homing, self._work = travel * 1000, homing, reports_work_position
        self._downwards, self._hard_limits = homes_downwards, hard_limits
        self._startup_line, self._grblhal = startup_line, grblhal
        self._state = "Alarm" if homing else "Idle"
        self._inbox = bytearray()
        self._jogs: list[tuple[tuple[float, ...], float]] = []
        self._travel: Travel | None = None
        self._booting = self._dwell = self._settling = 0.0
        self._frozen = False
        self._cancelled = self._suspended = False  # during either it reads no lines
        self._after_jog = "Idle"
        self.gate_open = self.popper_out = False

    @property
    def position(self) -> tuple[float, ...]:
        return tuple(self._true[axis] / 1000 for axis in self._axes)

    def connected(self) -> None:
        self._stop()
        self._booting, self._counted, self._frozen = BOOT_TIME, (0.0, 0.0, 0.0), False
        self._state = "Alarm" if self._homing else "Idle"

    def alarm(self) -> None:
        self._stop()
        self._state, self._frozen = "Alarm", True
        self._send(f"ALARM:{HARD_LIMIT}", "[MSG:Reset to continue]")

    def run_away(self, *, jog: bool = False) -> None:
        """Another client unlocks it and starts a long, slow G1 or jog towards the farther end of the first axis."""
        self._stop()
        axis, end = self._axes[0], list(self._counted)
        way = self._reach / 3 * (1 if self._true[axis] < -self._reach / 2 else -1)
        end[axis] += way
        self._start(end, abs(way) / RUN_AWAY_TIME)
        self._state = "Jog" if jog else "Run"

    def receive(self, data: bytes) -> None:
        for byte in data if not self._booting else b"":
            if byte == 0x18:
                self._reset()
            elif self._frozen:
                continue
            elif byte == ord("?"):
                if self._state != "Home":
                    self._report()
            elif byte == 0x85:
                if self._grblhal:  # grblHAL's protocol.c, at CMD_JOG_CANCEL
                    self._inbox.clear()
                if self._state == "Jog":  # so a cancel that overtakes its jog's line is lost (serial.c)
                    self._hold("Idle")
            elif byte == ord("!"):
                self._hold("Hold")
            elif byte == ord("~"):
                if self._suspended and not self._travel:  # the rest of a held G1 is not emulated
                    self._state, self._suspended = "Idle", False
            elif byte < 0x80 and len(self._inbox) < BUFFER:
                self._inbox.append(byte)

    def advance(self, seconds: float) -> None:
        if self._booting:
            self._booting = max(0.0, self._booting - seconds)
            if not self._booting:
                self._greet()
        if self._settling:
            self._settling = max(0.0, self._settling - seconds)
            if not self._settling:
                self._state, self._cancelled = self._after_jog, False
        if self._dwell and not self._suspended:  # a hold stops a dwell's clock, and leaves the outputs on
            self._dwell = max(0.0, self._dwell - seconds)
            if not self._dwell:
                self._send("ok")
        while self._reads_lines and (end := re.search(rb"[\r\n]", self._inbox)):
            line = self._inbox[: end.start()].decode().upper().replace(" ", "")
            del self._inbox[: end.end()]
            if (code := self._obey(line)) is not None:
                self._send(f"error:{code}" if code else "ok")
        if self._travel:
            self._move(self._travel, seconds)

    @property
    def _reads_lines(self) -> bool:
        busy = self._dwell or self._settling or self._cancelled or self._suspended
        return not busy and self._state not in ("Home", "Run")

    def _hold(self, shown_as: str) -> None:
        """A feed hold or a jog cancel, as protocol_exec_rt_system takes it (protocol.c)."""
        if self._state == "Jog" and self._cancelled and 0 < self._settling <= IDLE_DELAY:
            # It is clearing up after the first cancel, and will be idle by the time that it sees this one.
            self._suspended, self._after_jog = True, shown_as
        elif self._state == "Jog":
            self._settling += IDLE_DELAY if self._settling and not self._cancelled else 0
            self._cancelled = True
            self._jogs.clear()
        elif self._state in ("Idle", "Run"):
            self._state, self._suspended = "Hold", True
        else:
            return
        if self._travel:
            self._travel.brake()

    def _move(self, travel: Travel, seconds: float) -> None:
        before, self._counted = self._counted, travel.advance(seconds)
        if not self.stalled:  # a held stepper skips, and the count goes on without it
            self._true = [true + b - a for true, a, b in zip(self._true, before, self._counted, strict=True)]
        gaps = [self._true[axis] + self._reach if self._downwards else -self._true[axis] for axis in self._axes]
        if self._hard_limits and self._state != "Home" and min(gaps) < 1e-6:
            self.alarm()
            return
        if not travel.done:
            return
        self._travel = None
        if self._jogs:
            self._start(*self._jogs.pop(0))
            return
        if self._state == "Home":
            self._counted = (self._home,) * 3
            self._send("ok")
        if self._state == "Jog":  # st_go_idle runs once as it stops, and once more to clear up after a cancel
            self._settling, self._after_jog = IDLE_DELAY * (1 + self._cancelled), "Idle"
        elif self._state != "Hold":
            self._state = "Idle"
        self.announce("arm at rest")

    @property
    def _home(self) -> float:
        return PULL_OFF - self._reach if self._downwards else -PULL_OFF

    def _start(self, end: Sequence[float], speed: float) -> None:
        self._travel = Travel(self._counted, end, min(speed, TOP_SPEED), ACCELERATION)

    def _obey(self, line: str) -> int | None:
        """0 for ok, an error's number, or None if the answer comes later."""
        if not line:
            return 0
        if line.startswith("$J="):
            return self._jog(line[3:]) if self._state in ("Idle", "Jog") else NOT_IDLE
        if line.startswith("$"):
            return self._system(line)
        if self._state != "Idle":
            return LOCKED
        if found := re.fullmatch(r"G4P(\d*\.?\d+)", line):
            self._dwell = float(found[1])
            return None if self._dwell else 0
        if line in ("M8", "M9"):
            self._switch(line == "M8", self.popper_out)
        elif found := re.fullmatch(r"M3S(\d+)|M5", line):
            self._switch(self.gate_open, bool(int(found[1] or 0)))
        else:
            return UNSUPPORTED
        return 0

    def _system(self, line: str) -> int | None:
        if line == "$$":
            self._send(f"$10={int(not self._work)}", "$13=0", "$20=1", f"$22={int(self._homing)}", "$30=1000", "$32=0")
            self._send(f"$21={int(self._hard_limits)}", f"$23={7 * self._downwards}", f"$27={PULL_OFF:.3f}")
            self._send(*(f"${130 + axis}={self._reach:.3f}" for axis in range(3)))
        elif line == "$N":
            self._send(f"$N0={self._startup_line}", "$N1=")
        elif line == "$X":
            self._state = "Idle" if self._state == "Alarm" else self._state
        elif line != "$H":
            return BAD_STATEMENT
        elif self._state == "Jog":
            return NOT_IDLE
        elif not self._homing:
            return DISABLED
        else:
            self._state = "Home"
            self._start(
                [at - true + self._home for at, true in zip(self._counted, self._true, strict=True)], HOMING_SPEED
            )
            return None
        return 0

    def _jog(self, words: str) -> int:
        if not re.fullmatch(r"([A-Z]-?\d*\.?\d+)+", words):
            return BAD_NUMBER
        words = re.sub(r"G(21|90|53)", "", words)
        values = {letter: float(number) for letter, number in re.findall(r"([A-Z])([^A-Z]+)", words)}
        if not set(values) <= {*AXES, "F"}:
            return UNSUPPORTED
        if values.get("F", 0) <= 0:
            return NO_FEED
        end = tuple(values.get(axis, at) for axis, at in zip(AXES, self._counted, strict=True))
        if self._homing and not all(-self._reach <= at <= 0 for at in end):
            return PAST_TRAVEL
        if self._travel:
            self._jogs.append((end, values["F"] / 60))
        else:
            self._start(end, values["F"] / 60)
        self._state = "Jog"
        return 0

    def _switch(self, gate: bool, popper: bool) -> None:
        if gate and not self.gate_open:
            self.announce("gripper opened")
        if popper and not self.popper_out:
            self.announce("popper pressed")
        self.gate_open, self.popper_out = gate, popper

    def _stop(self) -> None:
        self._travel, self._dwell, self._settling = None, 0.0, 0.0
        self._cancelled = self._suspended = False
        self._jogs.clear()
        self._inbox.clear()
        self._switch(False, False)

    def _reset(self) -> None:
        in_motion = self._travel or self._state == "Jog"  # mc_reset, in motion_control.c
        if in_motion:
            self._send(f"ALARM:{RESET_IN_HOMING if self._state == 'Home' else RESET_IN_MOTION}")
        self._state = "Alarm" if in_motion or self._state == "Alarm" else "Idle"
        self._stop()
        self._frozen, self._booting = False, IDLE_DELAY + (ALARM_DELAY if in_motion else 0)

    def _greet(self) -> None:
        self._send("", "Grbl 1.1h ['$' for help]")
        if self._state == "Alarm":
            self._send("[MSG:'$H'|'$X' to unlock]")

    def _report(self) -> None:
        place = ",".join(f"{at:.3f}" for at in self._counted)
        feed = self._travel.speed * 60 if self._travel else 0
        state = f"Hold:{int(bool(self._travel))}" if self._state == "Hold" else self._state
        self._send(f"<{state}|{'WPos' if self._work else 'MPos'}:{place}|FS:{feed:.0f},0>")

    def _send(self, *lines: str) -> None:
        self.outbox += "".join(f"{line}\r\n" for line in lines).encode()
