"""An arm's joints, and a position for each."""

from dataclasses import dataclass

Pose = tuple[float, ...]  # one position a joint, in rad or m


@dataclass(frozen=True)
class Joint:
    name: str
    unit: str  # rad or m
    low: float
    high: float
    max_speed: float  # unit/s at 100%
    max_acceleration: float  # unit/s2 at 100%
    tolerance: float  # this near its target, it has arrived
