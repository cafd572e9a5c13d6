"""Times a camera's frames in a way that does not jump when a system clock is set, here or on the camera's computer."""

LEAP = 1.0  # s by which stamps may run ahead of arrivals, as when frames were held up or a bag is played fast


class FrameClock:
    """Follows the stamps, which say best how far apart two frames were taken, and bridges those that jump or stick."""

    def __init__(self) -> None:
        self._last: tuple[float, float] | None = None
        self.time = 0.0
        """The newest frame's, in seconds since the first."""

    def take(self, stamp: float, arrival: float) -> float:
        """The next frame's time. `arrival` is on a steady clock."""
        if self._last:
            stamped, waited = stamp - self._last[0], max(arrival - self._last[1], 0.0)
            self.time += stamped if 0 < stamped <= waited + LEAP else waited
        self._last = (stamp, arrival)
        return self.time
