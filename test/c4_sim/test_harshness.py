"""What makes the simulator hard on a robot: lenses, light, late frames, people, paper, knocks and loose servos."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from c4_arm.emulators.feetech import POSITION, Command
from c4_description.table import EPSON_C3, SO101, Placement
from c4_rules import Kind
from c4_sim.rendering.exposure import Exposure
from c4_sim.scene import Paper
from c4_sim.simulated_rig import Flaws, SimulatedRig
from c4_sim.world.controller import Waypoint
from support.sim import DrivenWorld, cells

SQUARES = np.pad(np.kron(np.indices((4, 5)).sum(axis=0) % 2 * 255, np.ones((90, 90))), 45, constant_values=255)
CHESS = Paper(SQUARES.astype(np.uint8), SQUARES.astype(np.uint8), (0.12, 0.10))  # its squares are 20 mm
CORNERS = np.array([(x, y, 0.0) for x in (-0.03, -0.01, 0.01, 0.03) for y in (-0.02, 0.0, 0.02)])
LEVEL = (math.pi / 2, 0.0, 0.0, 0.0, 0.0, 0.0)


def worst_corner(rig, number, to_table):
    """In pixels, from where the true camera says that each is to where the picture has it."""
    pose = rig.table_to_arm() @ to_table
    wanted = rig.true_camera(number).project(CORNERS * rig.flaws.print_scale @ pose[:3, :3].T + pose[:3, 3])
    grey = cv2.cvtColor(rig.camera(number), cv2.COLOR_BGR2GRAY)
    start = np.ascontiguousarray(wanted[:, None] + 1, np.float32)  # where there is no corner, it stays a pixel out
    found = cv2.cornerSubPix(grey, start, (4, 4), (-1, -1), (cv2.TERM_CRITERIA_COUNT, 30, 0))
    return np.linalg.norm(found[:, 0] - wanted, axis=1).max()


def test_a_sheet_is_where_the_true_lens_puts_it_before_and_after_a_knock():
    with SimulatedRig("tictactoe", 1, Flaws.drawn(1)) as rig:
        rig.lay_sheet(CHESS, Placement(rig.world.table.board_at.on_table((-0.06, 0.04, 0.003))))
        pose, matrix = rig.world.sheet[1], np.eye(4)
        yaw = 2 * math.atan2(pose.rotation[3], pose.rotation[0])
        matrix[:3, :3], matrix[:3, 3] = cv2.Rodrigues(np.array([0, 0, yaw]))[0], pose.position
        before = rig.true_camera()
        assert worst_corner(rig, 0, matrix) < 0.3
        rig.knock_camera((0.005, 0.0, 0.0), (0.0, 0.0, 0.03))
        assert worst_corner(rig, 0, matrix) < 0.3
        moved = np.linalg.inv(before.pose) @ rig.true_camera().pose
        assert np.linalg.norm(moved[:3, 3]) == pytest.approx(0.005)
        assert cv2.Rodrigues(moved[:3, :3])[0].ravel() == pytest.approx((0, 0, 0.03), abs=1e-9)
    assert before.distortion.any() and math.dist(before.matrix[:2, 2], (319.5, 239.5)) > 1


@pytest.mark.parametrize("roll", [math.pi / 2, -math.pi / 2], ids=["one face", "the other"])
def test_a_card_in_the_jaws_is_seen_by_a_second_camera_and_falls_when_they_open(roll):
    with SimulatedRig("connect4", 2, Flaws.drawn(2), workcell=EPSON_C3) as rig:
        world, at = rig.world, np.array([[0, 0, 1, 0], [1, 0, 0, 0], [0, 1, 0, 0.06], [0, 0, 0, 1.0]])
        rig.put_arm((0.5, 0.0, 0.0, 0.0, -0.7, roll + math.pi / 2, 0.001))
        rig.hold_card(CHESS, at)
        assert 0.0005 < np.abs(world.card.in_tool - at).max() < 0.1
        assert worst_corner(rig, 1, world.room.tool @ world.card.in_tool) < 0.4
        world.finger.follow(["finger"], [Waypoint(0.1, (0.02,))])
        rig.advance(0.2)
        assert world.scene().papers == ()


def test_a_card_collides():
    world = DrivenWorld()
    world.hold_card((CHESS, np.array([[0, 0, 1, 0], [1, 0, 0, 0], [0, 1, 0, 0.04], [0, 0, 0, 1.0]])))
    world.go((0.0, 0.45, 0.27))
    assert world.collisions == ["card hit board"]


def test_the_arm_casts_a_shadow_where_the_lamp_says():
    look = replace(Flaws.drawn(0).look, lamp=(0.0, -0.28, -0.96), shade=0.6)
    with SimulatedRig("tictactoe", flaws=Flaws(look=look)) as rig:
        rig.put_arm((0.0, 0.0, 0.0, 0.0, 0.0, 0.0))
        wrist = rig.world.room.data.joint("wrist_roll").xanchor
        spot = wrist + np.multiply(look.lamp, wrist[2] / 0.96)
        shaded = rig.camera(1)
        rig.put_arm(LEVEL)
        x, y = rig.true_camera(1).project((rig.table_to_arm() @ (*spot, 1))[:3])[0].astype(int)
        assert shaded[y, x].mean() / rig.camera(1)[y, x].mean() == pytest.approx(0.6, abs=0.05)


def test_frames_are_older_than_their_stamps_and_blurred_by_motion():
    def film(flaws, seconds):
        with SimulatedRig("tictactoe", flaws=flaws, workcell=EPSON_C3) as rig:
            rig.world.reach_in(replace(rig.world.plan_visit(0, (0.0, 0.5, 0.02)), speed=1.6))
            rig.advance(seconds)
            return rig.frame()

    late = film(Flaws(latency=0.1), 0.58)
    assert late.stamp == 0.58 and late.taken == pytest.approx(0.48, abs=0.01)
    then, now = (film(Flaws(), seconds).picture for seconds in (late.taken // 0.01 * 0.01, 0.58))
    assert cv2.absdiff(late.picture, then).mean() < 0.5 < 2.5 < cv2.absdiff(late.picture, now).mean()
    blurred = film(Flaws(latency=0.1, shutter=0.03), 0.58).picture
    assert (cv2.absdiff(blurred, then) > 20).mean() > 0.01
    assert cv2.absdiff(blurred, then).mean() < cv2.absdiff(blurred, now).mean() / 2


def test_a_camera_now_and_then_stalls():
    with SimulatedRig("tictactoe", flaws=Flaws(stall=0.2), workcell=EPSON_C3) as rig:
        stamps = [rig.advance(0.05) or rig.frame().stamp for _ in range(100)]
    assert stamps == sorted(stamps) and 1 <= len(stamps) - len(set(stamps)) <= 3


def test_automatic_exposure_follows_a_change_of_light_late():
    exposure, grey = Exposure(0), np.full((480, 640, 3), 150, np.uint8)
    means = [exposure.expose(grey, frame / 15, 0.7 if frame else 1.0).mean() for frame in range(30)]
    assert means[1] / means[0] == pytest.approx(0.7, abs=0.02)
    assert means[-1] / means[0] == pytest.approx(1.0, abs=0.04)


@pytest.mark.parametrize("workcell", [SO101, EPSON_C3], ids=["so101", "c3"])
@pytest.mark.parametrize("game", ["connect4", "tictactoe"])
def test_hands_come_from_all_round_and_leave(workcell, game):
    rig = SimulatedRig(game, workcell=workcell)
    visits = [rig.world.plan_visit(seed) for seed in range(40)]
    assert len({int(visit.bearing / math.tau * 8) for visit in visits}) >= 6
    assert np.ptp([visit.clothes.skin[0] for visit in visits]) > 0.5
    visit = rig.reach_in(1)
    watch = rig.watch(visit.target, within=0.03)
    rig.advance(2 * visit.seconds + visit.stay + 0.1)
    assert 0.7 * visit.seconds < watch.entered < visit.seconds < watch.left - visit.stay
    assert (watch.stopping, rig.world.visitor) == (0, None)


def test_a_watch_times_the_arms_stop_and_notes_a_touch():
    rig = SimulatedRig("connect4", workcell=EPSON_C3)
    world = rig.world
    world.reach_in(replace(world.plan_visit(0, world.room.tip), speed=0.9, stay=1.0))
    watch = rig.watch(world.room.tip, within=0.1)
    world.arm.follow(world.arm.names, [Waypoint(1.5, (*world.joints[:5], 1.0))])
    rig.advance(3.0)
    assert watch.touched and watch.entered + watch.stopping == pytest.approx(1.5, abs=0.03)


def test_somebody_who_sits_beyond_the_board_is_seen_to_move():
    with SimulatedRig("connect4") as rig:
        pictures = [rig.camera()]
        rig.world.seat(0)
        pictures += [rig.advance(1.5) or rig.camera() for _ in range(3)]
    came, stayed, moved = ((cv2.absdiff(*pictures[n : n + 2]) > 20).mean() for n in range(3))
    assert came > 0.02 and stayed == 0 and moved > 0.002


@pytest.mark.parametrize(
    ("game", "kind", "board"), [("connect4", Kind.DROP, cells("1000000")), ("tictactoe", Kind.PLACE, (1,) + (0,) * 8)]
)
def test_a_bumped_board_takes_its_pieces_with_it_and_is_put_back(game, kind, board):
    world = DrivenWorld(game, board)
    home, cell = world.table.board_at, board.index(1)
    world.move_hand(kind, 0, 1, 2)
    while not world.pieces.falling:
        world.advance(0.02)
    world.inject("board_bumped")
    world.settle()
    assert math.dist(world.table.board_at.position, home.position) == pytest.approx(0.01)
    piece, wanted = world.pieces.placed[cell].pose, world.table.cell_pose(cell)
    assert piece.position + piece.rotation == pytest.approx(wanted.position + wanted.rotation)
    world.wait(4)
    assert (world.table.board_at, world.cells[cell : cell + 2], world.pieces.missed) == (home, (1, 2), 0)


def test_play_and_flex_are_hidden_from_a_noisy_encoder():
    world = SimulatedRig("tictactoe", flaws=Flaws(play=math.radians(2), flex=math.radians(1), jitter=0.5)).world
    world.put_arm(LEVEL)
    counts = {world.advance(0.01) or world.bus.servos[0].word(POSITION) for _ in range(100)}
    assert 2 <= len(counts) <= 5
    commands = [Command(True, angle, 3.0, 1.0, 16) for angle in LEVEL]
    world.bus.advance = lambda step: world.servos.advance(step, commands)
    world.advance(1.0)
    # Half the play, and the elbow's 0.45 N m.
    assert math.degrees(world.joints[2] - world.servos.angles[2]) == pytest.approx(1 + 0.45, abs=0.03)
    assert not world.moving
