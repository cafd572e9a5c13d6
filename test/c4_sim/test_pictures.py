"""What the camera shows, and the choice of OpenGL."""

from itertools import count

import numpy as np
import pytest

from c4_graph.errors import UsageError
from c4_sim.rendering import opengl
from c4_sim.rendering.lens import intrinsics
from c4_sim.rendering.painter import Painter
from c4_sim.rendering.sensor import Sensor
from c4_sim.world.world import World
from c4_vision.watcher import Watcher
from support.sim import WAITING, DrivenWorld, cells


@pytest.fixture(scope="module")
def painter():
    painter = Painter()
    yield painter
    painter.close()


def changed(first, second):
    return np.argwhere(np.abs(first.astype(int) - second).max(axis=2) > 40)


@pytest.mark.parametrize(
    ("game", "board", "low"), [("connect4", cells("1000000"), True), ("tictactoe", (1,) + (0,) * 8, False)]
)
def test_the_first_column_is_on_the_pictures_left_and_the_first_row_on_top(painter, game, board, low):
    picture = painter.camera(DrivenWorld(game, board).scene())
    pixels = changed(painter.camera(DrivenWorld(game).scene()), picture)
    row, column = pixels.mean(axis=0)
    blue, green, red = np.median(picture[tuple(pixels.T)], axis=0)
    assert len(pixels) > 200
    assert (column < 290, row > 240) == (True, low)
    assert red > 2 * max(blue, green)


@pytest.mark.parametrize("cell", [0, 8])
def test_the_intrinsics_say_where_a_piece_is_drawn(painter, cell):
    world = DrivenWorld("tictactoe", tuple(int(other == cell) for other in range(9)))
    picture = painter.camera(world.scene()).astype(int)
    new = (picture != painter.camera(DrivenWorld("tictactoe").scene())).any(axis=2)
    red = np.where(new & (picture[..., 2] > 3 * picture[..., 1]), picture[..., 2], 0)
    top_of_the_x = np.argwhere(red >= np.median(red[red > 0]) - 5).mean(axis=0)[::-1]
    x, y, z = np.subtract(world.table.cell_pose(cell).position, world.table.cameras["camera"].position)
    ray = intrinsics(world.table.cameras["camera"]) @ (-x, y, -z - world.table.piece_height / 2)
    assert top_of_the_x == pytest.approx(ray[:2] / ray[2], abs=0.4)


def test_a_still_scene_is_drawn_once_but_its_frames_differ(painter):
    drawn, world = [], DrivenWorld()
    sensor = Sensor(lambda scene: drawn.append(scene) or painter.camera(scene), 0)
    first, second = sensor.frame(world.scene()), sensor.frame(world.scene())
    assert len(drawn) == 1
    assert 0 < np.abs(first.astype(int) - second).max() <= 4


def test_camera_faults_show_and_pass(painter):
    world, sensor = DrivenWorld(), Sensor(painter.camera, 0)

    def during(fault):
        world.inject("none")
        world.inject(fault)
        return sensor.frame(world.scene())

    usual = during("none")
    assert np.array_equal(during("camera_frozen"), usual)
    assert during("camera_dark").max() < 15
    assert len(changed(during("camera_bumped"), usual)) > 20_000
    assert len(changed(during("none"), usual)) == 0


def test_a_fine_view_shows_the_same_as_a_quick_one(painter):
    scene = DrivenWorld(board=cells("1200000")).scene()
    quick, fine = painter.view(scene, fine=False), painter.view(scene, fine=True)
    assert quick.std() > 20
    assert np.abs(quick.astype(int) - fine).mean() < 2


@pytest.mark.parametrize(
    ("asked", "working", "outcome"),
    [
        ("", "egl osmesa", "egl"),
        ("", "osmesa glfw", "osmesa"),
        ("", "glfw", "glfw"),
        ("osmesa", "egl osmesa", "osmesa"),
        ("", "", "sudo apt install libosmesa6"),
        ("egl", "osmesa", "does not work"),
        ("vulkan", "egl", "one of egl, osmesa, glfw"),
    ],
)
def test_the_choice_of_opengl(monkeypatch, asked, working, outcome):
    monkeypatch.setenv("MUJOCO_GL", asked)
    for name in opengl.BACK_ENDS:
        monkeypatch.setitem(opengl.BACK_ENDS, name, lambda name=name: name in working.split())
    if outcome in opengl.BACK_ENDS:
        assert opengl.choose() == outcome
    else:
        with pytest.raises(UsageError, match=outcome):
            opengl.choose()


def test_a_held_o_is_still_blue_when_the_table_is_set_for_connect4(painter):
    world = DrivenWorld()
    world.go(WAITING)
    world.finger.positions[0] = 0.030
    before = painter.view(world.scene(), fine=False)
    world.held = ("tictactoe", 2)
    after = painter.view(world.scene(), fine=False)
    blue, _, red = np.median(after[tuple(changed(before, after).T)], axis=0)
    assert blue > 2 * red


def test_vision_that_starts_in_mid_game_keeps_old_chips_when_one_of_their_colour_is_added():
    watcher, painter, stamps = Watcher.for_game("connect4"), Painter(), count(step=0.1)
    sensor = Sensor(painter.camera, 1)
    for bottom in ((2, 1, 2, 0, 1, 0, 2), (2, 1, 2, 0, 1, 2, 2)):
        world = World("connect4", 1)
        world.set_board("connect4", (0,) * 35 + bottom, 1)
        views = [watcher.see(sensor.frame(world.scene()), next(stamps)) for _ in range(6)]
        assert views[-1].cells[35:] == bottom
    painter.close()
