"""Trajectories stay on their lines and within their limits."""

import numpy as np
import pytest

from c4_arm.drivers import timing
from c4_arm.rig.safety import UnsafePath
from c4_geometry.models import load_model

JOINTS = load_model("epson_c3").joints
TOP_SPEED, TOP_ACCELERATION = np.array([(joint.max_speed, joint.max_acceleration) for joint in JOINTS]).T


@pytest.mark.parametrize("size", [1e-7, 0.01, 0.3, 3.0])
def test_positions_alone_show_speed_acceleration_and_jerk_within_limits(size, monkeypatch):
    monkeypatch.setattr(timing, "SAMPLE", 0.004)
    end = np.random.default_rng(2).uniform(-size, size, 6)
    points = timing.trajectory(JOINTS, [(0.0,) * 6, tuple(end)], 0.4, 0.2)
    positions = np.array([np.zeros(6), *(point.positions for point in points)])
    for order, limit in enumerate((0.4 * TOP_SPEED, 0.2 * TOP_ACCELERATION, 0.2 * TOP_ACCELERATION / timing.RAMP), 1):
        assert (np.abs(np.diff(positions, order, axis=0)) / points[0].time ** order <= limit * 1.001).all()
    assert np.ptp(positions / end, axis=1).max() < 1e-9  # every joint has gone the same share of its way


def test_a_long_move_uses_the_speed_it_is_allowed():
    points = timing.trajectory(JOINTS, [(0.0,) * 6, (2.5, 0, 0, 0, 0, 0)], 0.4, 0.2)
    assert max(point.velocities[0] for point in points) == pytest.approx(0.4 * TOP_SPEED[0])


def test_it_rests_at_each_waypoint_in_order():
    path = [(0.0,) * 6, (0.5,) * 6, (0.5,) * 6, (-0.2,) * 6]
    points = timing.trajectory(JOINTS, path, 0.4, 0.2)
    assert [point.positions for point in points if point.velocities == point.accelerations == (0,) * 6][-1] == path[-1]
    assert any(point.positions == path[1] and point.velocities == (0,) * 6 for point in points)
    assert (np.diff([0, *(point.time for point in points)]) > 0).all()


def test_a_trajectory_past_a_speed_limit_is_refused():
    with pytest.raises(UnsafePath, match="joint_1"):
        timing.trajectory(JOINTS, [(0.0,) * 6, (2.9, 0, 0, 0, 0, 0)], 1.5, 1)
