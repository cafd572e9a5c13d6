"""The C3's kinematics against lengths from third-party models, and the inverse against the forward."""

import math
from dataclasses import replace

import numpy as np
import pytest

from c4_geometry.models import Fitting, load_model

EPSON_C3 = load_model("epson_c3")
LOW, HIGH = np.array([(joint.low, joint.high) for joint in EPSON_C3.joints]).T


def test_the_zero_pose_puts_the_flange_at_the_sum_of_the_links_lengths():
    flange = load_model("epson_c3", Fitting(tool_link="flange")).tool_pose((0.0,) * 6)
    assert flange == pytest.approx((0, 0.415, 0.570, -math.pi / 2, -math.pi / 2, 0), abs=1e-9)


@pytest.mark.parametrize(
    ("degrees", "place"),
    [
        ((90, 0, 0, 0, 0, 0), (-0.525, 0, 0.57)),
        ((0, -90, 90, 0, 0, 0), (0, 0.775, 0.32)),
        ((0, 0, 0, 90, 90, 0), (-0.175, 0.35, 0.57)),
    ],
)
def test_the_joints_turn_the_way_that_c4_assumes(degrees, place):
    assert EPSON_C3.tool_pose(tuple(np.radians(degrees)))[:3] == pytest.approx(place, abs=1e-9)


def test_the_inverse_finds_any_pose_again():
    for pose in np.random.default_rng(1).uniform(LOW, HIGH, (100, 6)):
        assert EPSON_C3.solve(EPSON_C3.tool_pose(tuple(pose)), tuple(pose + 0.001)) == pytest.approx(pose, abs=1e-6)


def test_a_far_start_gives_the_nearest_of_the_eight_solutions():
    pose, flipped = (0.3, -0.4, 0.2, 0.7, -1.0, -0.2), (0.3, -0.4, 0.2, 0.7 - math.pi, 1.0, math.pi - 0.2)
    for wanted, near in ((pose, (-1.5, 0.5, 0, 0, 0, -1.5)), (flipped, (-1.5, 0.5, 0, -2, 0, 4.5))):
        assert EPSON_C3.solve(EPSON_C3.tool_pose(pose), near) == pytest.approx(wanted, abs=1e-6)


def test_a_straight_wrist_keeps_joint_4_still():
    pose = (0.3, -0.4, 0.2, 0.7, 0.0, -0.2)
    near = (0.2, -0.3, 0.1, 0.7, 0.2, 0.3)
    assert EPSON_C3.solve(EPSON_C3.tool_pose(pose), near) == pytest.approx(pose, abs=1e-6)


def test_what_is_too_far_or_past_a_joints_range_has_no_solution():
    assert EPSON_C3.solve((0, 0.9, 0.3, math.pi, 0, 0), (0.0,) * 6) is None
    narrow = replace(EPSON_C3, joints=(replace(EPSON_C3.joints[0], low=-0.1, high=0.1), *EPSON_C3.joints[1:]))
    beside = (0.4, 0, 0.3, math.pi, 0, 0)
    assert EPSON_C3.solve(beside, (0.0,) * 6) and narrow.solve(beside, (0.0,) * 6) is None
