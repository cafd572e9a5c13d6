"""The serial line to GRBL 1.1: lines that are acknowledged, status reports, and single real-time bytes."""

import math
import re
from contextlib import suppress

from c4_arm.drivers.interface import DriverFault
from c4_arm.drivers.script import Script, finish, now, pause, step, until
from c4_language import say
from c4_serial.port import SerialPort

BAUD = 115200
STATUS, HOLD, RESET = b"?", b"!", b"\x18"
MOVING = ("Jog", "Run", "Home", "Hold:1", "Door:2", "Door:3")
STATUS_PERIOD = 0.2  # s; the most that GRBL's makers advise
BOOT_TIME = 2.5  # s; an Arduino restarts when its port is opened
ALARM_TIME = 0.5  # s for which GRBL is busy after it has raised an alarm
LONGEST = 256  # bytes in a line
NEEDED = {13: 0, 22: 1, 32: 0}  # reports in millimetres, homing, and no laser mode


class GrblLink:
    """The carriage and its gate share one."""

    def __init__(self, port: str, timeout: float) -> None:
        self._port, self._timeout = port, timeout
        self._serial = SerialPort(port, BAUD, "GRBL", "grbl.port", DriverFault)
        self._unread = b""
        self._greeted = self._watching = self._alarmed = False
        self._asked, self._unanswered_since = -math.inf, math.inf
        self._owed: list[str] = []  # lines that await their ok
        self._halt: Script[None] | None = None
        self._resets = 0
        self.halting = False
        self.settings: dict[int, float] = {}
        self.state = ""
        """Idle, Jog, Hold:0 and so on; empty from an ok until the report that follows it."""
        self.millimetres: tuple[float, ...] = ()

    def open(self) -> None:
        if self._serial.is_open:
            return
        self._serial.open()
        finish(self._greet(), self.listen)

    def close(self) -> None:
        if self._owed or self.state not in ("Idle", "Alarm"):
            self.halt()
        self._serial.close()
        self._halt = None
        self._greeted = self._watching = self.halting = False

    def halt(self) -> None:
        """Sends a stop at once. `listen` repeats it, and `halting` lasts until GRBL has reported rest."""
        if self._watching and not self.halting:
            with suppress(DriverFault):  # the next `listen` meets the same fault
                self._go_on_halting()

    def command(self, *lines: str, takes: float = 0.0) -> Script[None]:
        """The lines go out together, so that the later ones are obeyed even if the link then fails."""
        resets = self._resets
        self._owed += lines
        self._serial.write("".join(f"{line}\n" for line in lines).encode())
        complaint = say("driver-grbl-unacknowledged", line=repr(lines[0]))
        yield from until(lambda: not self._owed, takes + self._timeout, complaint)
        if self._resets != resets:
            raise DriverFault(say("driver-grbl-discarded", line=repr(lines[0]), port=self._port))

    def listen(self) -> None:
        started = now()
        *lines, self._unread = (self._unread + self._serial.read()).split(b"\n")
        self._unread = self._unread[-LONGEST:]
        for line in lines:
            self._hear(line.decode("ascii", "replace").strip())
        if self.halting:
            self._go_on_halting()
        if not (self._watching and self._greeted) or "$H" in self._owed:  # it answers nothing while it homes
            return
        if started - self._unanswered_since > self._timeout:
            if self.halting and not self._pulsing:
                self._serial.write(RESET)  # it may be homing for another program
            raise DriverFault(say("driver-grbl-silent", port=self._port))
        if started - self._asked >= STATUS_PERIOD:
            self._serial.write(STATUS)
            self._asked = now()
            self._unanswered_since = min(self._unanswered_since, self._asked)

    def _go_on_halting(self) -> None:
        script = self._halt or self._come_to_rest()
        self._halt, self.halting = None, True  # so that a fault starts it afresh, and cannot pass for rest
        self._halt = step(script)
        self.halting = self._halt is not None

    @property
    def _pulsing(self) -> bool:
        return any(line.startswith("G4") for line in self._owed)

    @property
    def _needs_reset(self) -> bool:
        """While it homes, and after a limit switch, it heeds nothing else."""
        return "$H" in self._owed or self.state == "Home" or self._alarmed or not self._greeted

    def _come_to_rest(self) -> Script[None]:
        """A feed hold brakes any motion but homing. A reset at rest then empties the queue and keeps the position.

        The jog cancel, 0x85, will not do: it is lost if it overtakes its jog, a second one can hang GRBL, it does
        not stop a G1, and grblHAL drops the lines that would end a pulse.
        """
        while True:
            hold = not self._pulsing  # a hold would freeze a pulse with its solenoid on
            still = 0
            while still < 2 and not self._needs_reset:  # the first report may be old
                if hold:
                    self._serial.write(HOLD)
                yield from self._fresh_report()
                still = 0 if self.state in MOVING else still + 1
                hold = hold or self.state in MOVING
            if hold or self._needs_reset:
                yield from self._reset()
                yield from self._fresh_report()
            if self.state not in MOVING and not self._alarmed:
                return

    def _fresh_report(self) -> Script[None]:
        self.state, self._asked = "", -math.inf
        while not (self.state or self._alarmed):  # `listen` asks, and notices silence
            yield

    def _reset(self) -> Script[None]:
        self._greeted, self._alarmed, sent = False, False, -math.inf
        self._resets += 1
        self._owed.clear()
        complaint = say("driver-grbl-silent-after-stop", port=self._port)
        for _ in until(lambda: self._greeted, ALARM_TIME + self._timeout, complaint):
            if now() - sent >= STATUS_PERIOD:
                self._serial.write(RESET)
                sent = now()
            yield

    def _greet(self) -> Script[None]:
        for _ in pause(BOOT_TIME):
            if self._greeted:
                break
            yield
        if not self._greeted:
            self._serial.write(RESET)  # for boards that do not restart
        complaint = say("driver-grbl-absent", port=self._port, baud=str(BAUD))
        yield from until(lambda: self._greeted, ALARM_TIME + self._timeout, complaint)
        yield from self.command("$$")
        yield from self.command("$N")
        for number, value in NEEDED.items():
            if self.settings.get(number, value) != value:
                raise DriverFault(say("driver-grbl-setting", number=number, line=f"${number}={value}"))
        if not int(self.settings.get(10, 1)) & 1:
            raise DriverFault(say("driver-grbl-setting", number=10, line="$10=1"))
        self._watching = True

    def _hear(self, line: str) -> None:
        if re.match(r"Grbl\w* 1\.[1-9]", line):
            if self._watching and not self.halting:
                raise DriverFault(say("driver-grbl-restarted"))
            self._greeted = True
        elif not self._greeted:
            return
        elif found := re.fullmatch(r"<(\w+(?::\d)?)\|MPos:((?:-?\d+\.\d+,){2,}-?\d+\.\d+)(\|[ -~]*)?>", line):
            self.state, self.millimetres = found[1], tuple(map(float, found[2].split(",")))
        elif line == "ok" and self._owed:
            del self._owed[0]
            self.state = ""
        elif found := re.fullmatch(r"\$(\d+)=(\d*\.?\d+)", line):
            self.settings[int(found[1])] = float(found[2])
        elif found := re.match(r"(\$N\d=).*([XYZ]|G28|G30|M0?[3478](?!\d))", line):
            raise DriverFault(say("driver-grbl-start-up-line", line=line, cure=found[1]))
        elif found := re.fullmatch(r"error:(\d{1,9})", line):
            refused = self._owed[0] if self._owed else "unknown"
            raise DriverFault(say("driver-grbl-refused", line=refused, number=int(found[1])))
        elif found := re.fullmatch(r"ALARM:(\d{1,9})", line):
            self._alarmed = True
            raise DriverFault(say("driver-grbl-alarm", number=int(found[1])))
        else:
            return  # a message or noise; a lost report is asked for again, and a lost ok runs into its deadline
        self._unanswered_since = math.inf
