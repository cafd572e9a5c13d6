"""A hobby servo as a gripper, on an Arduino running StandardFirmata."""

from dataclasses import dataclass
from typing import Annotated

from c4_arm.drivers.interface import Driver, DriverFault, Grip, Gripper, GripperStatus, Wiring
from c4_arm.drivers.script import Script, pause, step
from c4_arm.rig import DriverSettings, Rig
from c4_graph.errors import UsageError
from c4_graph.settings import about
from c4_serial.firmata import Firmata, Mode

PULSES = (544, 2400)  # microseconds; the Servo library's range
TIMEOUT = 1.0  # s


@dataclass(frozen=True)
class ServoSettings(DriverSettings):
    section = "servo"
    port: Annotated[str, about("The Arduino's serial port, such as /dev/ttyACM0")]
    pin: Annotated[int, about("The servo's signal pin", 2, 127)]
    open: Annotated[int, about("The pulse that opens the gripper, in microseconds", *PULSES)]
    closed: Annotated[int, about("The pulse that grips a chip, in microseconds", *PULSES)]
    travel_time: Annotated[float, about("How long the gripper takes to open or close", 0.05, 5, "s")] = 0.5


class ServoGripper:
    """A servo reports nothing, so it is done when its travel time is up and the board still answers."""

    has_popper = False

    def __init__(self, rig: Rig, wiring: Wiring) -> None:
        self._servo = servo = rig.settings_of(ServoSettings)
        self._board = wiring.shared(
            ("firmata", servo.port), lambda: Firmata(servo.port, "servo.port", TIMEOUT, DriverFault)
        )
        self._action: Script[None] | None = None

    def connect(self) -> None:
        self._board.open()
        self._board.require(self._servo.pin, Mode.SERVO, "servo.pin")

    def enable(self) -> None:
        """The servo gets no pulses before the first grip: they would centre it, and drop a held chip."""

    def start(self, grip: Grip) -> None:
        self._board.set_mode(self._servo.pin, Mode.SERVO)
        self._board.set_analog(self._servo.pin, self._servo.open if grip is Grip.OPEN else self._servo.closed)
        self._action = step(self._travel())

    def poll(self) -> GripperStatus:
        self._board.listen()
        self._action = step(self._action)
        return GripperStatus(moving=self._action is not None)

    def stop(self) -> None:
        """It finishes its stroke: nothing tells where it is, so it cannot be told to stay there."""

    def close(self) -> None:
        self._board.close()

    def _travel(self) -> Script[None]:
        yield from pause(self._servo.travel_time)
        answers = self._board.answers
        while self._board.answers == answers:  # `listen` has the deadline
            yield


def _check(rig: Rig) -> None:
    servo = rig.settings_of(ServoSettings)
    if servo.open == servo.closed:
        raise UsageError("servo.open and servo.closed are the same, so the gripper would never move")


GRIPPER: Driver[Gripper] = Driver(ServoSettings, ServoGripper, _check)
