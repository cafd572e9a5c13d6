"""The SO-101 pointing down between small things, and its outline in a picture."""

import math
import os
import subprocess
import sys

import numpy as np
import pytest

from c4_geometry import outline
from c4_geometry.camera import Camera
from c4_geometry.models import load_model
from c4_geometry.shapes import ball, box, cylinder, transform

ARM = load_model("so101")
DOWN = (0, 0, -1)
POSE = ARM.point((0.2, 0, 0.02), DOWN, (0, 0, 0, 1, 0), across=(0, 1, 0))  # the fixed jaw is on the side of +Y
LENS = np.array([[120, 0, 80], [0, 120, 60], [0, 0, 1.0]]), np.array([-0.3, 0, 0, 0, 0])


@pytest.mark.parametrize("turn", [0.9, 1.5, 2.5, -2.0])
def test_the_tool_points_down_with_its_jaws_turned(turn):
    across = (math.cos(turn), math.sin(turn), 0)
    tip = ARM.body.tip(ARM.point((0.22, 0.05, 0.02), DOWN, POSE, across))
    assert tip[:3, 3] == pytest.approx((0.22, 0.05, 0.02), abs=1e-4)
    assert [*tip[:3, 0], *tip[:3, 2]] == pytest.approx([*across, *DOWN], abs=0.002)


def test_the_tool_tilts_only_as_far_as_it_may():
    far = (0.36, 0, 0.02)
    assert ARM.point(far, DOWN, POSE, tilt=0.02) is None
    assert 0.02 < math.acos(-ARM.body.tip(ARM.point(far, DOWN, POSE, tilt=0.6))[2, 2]) < 0.6
    assert ARM.point((0.7, 0, 0), DOWN, POSE, tilt=3) is None
    assert ARM.point((0.22, 0.05, 0.02), DOWN, POSE, across=(1, 0.3, 0)) is None, "beyond the wrist's end stops"


def test_distances_are_those_of_the_makers_jaws():
    """Its meshes end 7.3 mm past the tool's frame, where the fixed jaw is 7.3 mm thick and the gap is 15.8 mm."""
    things = [box((-1, -1, -1), (1, 1, 0)), ball((0.2, -0.001, 0.02), 0.0005), ball((0.2, -0.014, 0.02), 0.0005)]
    assert ARM.body.clearances(POSE, things, 0.05)[:, 0] == pytest.approx([0.0127, 0.0005, 0.0013], abs=2e-4)
    assert ARM.body.clearances(POSE, [ball((0.2, 0.0093, 0.02), 0.002)], 0.05) == pytest.approx(0, abs=5e-4)


def test_open_jaws_and_a_held_piece_take_more_room():
    neighbour = [cylinder((0.2, -0.04, 0), 0.008, 0.025)]
    shut, wide = (ARM.body.clearances(POSE, neighbour, 0.05, jaw).item() for jaw in (0, 0.25))
    assert shut > 0.004 > 0 > wide
    held = ball((-0.008, 0, 0), 0.02)
    assert ARM.body.clearances(POSE, neighbour, 0.05, held=held) == pytest.approx(0.004, abs=2e-4)


def test_fingers_that_mimic_open_by_their_share():
    frames = load_model("epson_c3").body.frames((0,) * 6, jaw=0.04)[0]
    assert math.dist(frames[-1, :3, 3], frames[-2, :3, 3]) == pytest.approx(0.04)


@pytest.mark.parametrize(("lens", "most"), [((0.15, -0.4, 0.12), 0.25), ((0.2, -0.1, 0.1), 0.9)], ids=["far", "near"])
@pytest.mark.parametrize("margin", [0, 0.01])
def test_the_outline_covers_what_is_near_the_arm_and_little_else(lens, most, margin):
    camera = Camera((160, 120), *LENS, transform(lens, (-math.pi / 2, 0, 0)))
    mask = outline.mask(outline.polygons(ARM.body, camera, POSE, 0.3, margin), camera.size)
    points = np.random.default_rng(0).uniform((-0.05, -0.06, 0), (0.26, 0.06, 0.25), (1500, 3))
    gaps = ARM.body.clearances(POSE, [ball(point, 0) for point in points], 0.02, 0.3)[:, 0]
    own = points[gaps < margin] - lens
    x, y = camera.project(lens + own[np.hypot(own[:, 0], own[:, 2]) < 0.45 * own[:, 1]]).round().astype(int).T
    assert len(x) > 3 and mask[y, x].all()
    assert (mask > 0).mean() < most


def test_what_is_behind_or_beside_the_lens_is_not_in_the_outline():
    camera = Camera((160, 120), *LENS, transform((0.12, 0, 0.05), (-math.pi / 2, 0, 0)))
    assert not outline.mask(outline.polygons(ARM.body, camera, POSE), camera.size).any()


def test_a_model_loads_no_opengl_and_leaves_the_users_choice():
    program = "from c4_geometry.models import load_model; import os, sys; load_model('so101'); "
    program += "print(os.environ['MUJOCO_GL'], {'OpenGL', 'glfw', 'scipy', 'trimesh'} & set(sys.modules))"
    said = subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"MUJOCO_GL": "egl"}, text=True)
    assert said == "egl set()\n"
