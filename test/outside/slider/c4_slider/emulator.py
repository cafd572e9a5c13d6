"""The made-up controller. It takes lines: `go X Y SPEED`, `stop`, `gate open`, `gate close`, `reset` and `ask N`.

It answers only `ask`, with N, its position, whether it is moving, and whether it is in alarm.
"""

from c4_arm.emulators.device import Device, Travel

ACCELERATION = 1.0  # m/s²


class Controller(Device):
    def __init__(self, start):
        super().__init__()
        self._at, self._travel, self._queue = tuple(start), None, []
        self._heard, self._gate, self._alarmed = b"", "close", False

    @property
    def position(self):
        return self._at

    def connected(self):
        self._heard = b""

    def receive(self, data):
        *lines, self._heard = (self._heard + data).split(b"\n")
        for line in lines:
            match line.decode().split():
                case ["go", x, y, speed] if not self._alarmed:
                    self._queue.append(((float(x), float(y)), float(speed)))
                case ["stop"]:
                    self._travel, self._queue = None, []
                case ["gate", state] if state != self._gate:
                    self._gate = state
                    self.announce("gripper opened" if state == "open" else "gripper closed")
                case ["reset"]:
                    self._alarmed = False
                case ["ask", number]:
                    moving = bool(self._travel or self._queue)
                    self.outbox += f"{number} {self._at[0]} {self._at[1]} {moving:d} {self._alarmed:d}\n".encode()

    def advance(self, seconds):
        if self._queue and not self._travel:
            self._travel = Travel(self._at, *self._queue.pop(0), ACCELERATION)
        if self._travel and not self.stalled:
            self._at = self._travel.advance(seconds)
            if self._travel.done:
                self._travel = None

    def alarm(self):
        self._alarmed, self._travel, self._queue = True, None, []

    def run_away(self):
        self._queue.append(((self._at[0] + 0.1, self._at[1]), 0.01))
