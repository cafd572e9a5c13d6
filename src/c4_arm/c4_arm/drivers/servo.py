"""A hobby servo as a gripper, on an Arduino running StandardFirmata."""

from c4_arm.drivers.interface import Driver, DriverFault, Grip, Gripper, GripperStatus, Wiring
from c4_arm.drivers.script import Script, pause, step
from c4_arm.keys import Key
from c4_arm.rig import Rig
from c4_graph.errors import UsageError
from c4_serial.firmata import Firmata, Mode

PULSES = (544, 2400)  # microseconds; the Servo library's range
TIMEOUT = 1.0  # s


class ServoGripper:
    """A servo reports nothing, so it is done when its travel time is up and the board still answers."""

    has_popper = False

    def __init__(self, rig: Rig, wiring: Wiring) -> None:
        self._settings, port = rig.settings, rig.settings["servo.port"]
        self._board = wiring.shared(("firmata", port), lambda: Firmata(port, "servo.port", TIMEOUT, DriverFault))
        self._pin: int = rig.settings["servo.pin"]
        self._action: Script[None] | None = None

    def connect(self) -> None:
        self._board.open()
        self._board.require(self._pin, Mode.SERVO, "servo.pin")

    def enable(self) -> None:
        """The servo gets no pulses before the first grip: they would centre it, and drop a held chip."""

    def start(self, grip: Grip) -> None:
        self._board.set_mode(self._pin, Mode.SERVO)
        self._board.set_analog(self._pin, self._settings["servo.open" if grip is Grip.OPEN else "servo.closed"])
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
        yield from pause(self._settings["servo.travel_time"])
        answers = self._board.answers
        while self._board.answers == answers:  # `listen` has the deadline
            yield


def _check(rig: Rig) -> None:
    if rig.settings["servo.open"] == rig.settings["servo.closed"]:
        raise UsageError("servo.open and servo.closed are the same, so the gripper would never move")


GRIPPER: Driver[Gripper] = Driver(
    keys={
        "servo.port": Key(str, "The Arduino's serial port, such as /dev/ttyACM0"),
        "servo.pin": Key(int, "The servo's signal pin", limits=(2, 127)),
        "servo.open": Key(int, "The pulse that opens the gripper, in microseconds", limits=PULSES),
        "servo.closed": Key(int, "The pulse that grips a chip, in microseconds", limits=PULSES),
        "servo.travel_time": Key(float, "How long the gripper takes to open or close", 0.5, (0.05, 5), unit="s"),
    },
    make=ServoGripper,
    check=_check,
)
