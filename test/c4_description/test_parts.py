"""The parts to print, as `c4 parts` makes them. Millimetres."""

import numpy as np
import pytest
import trimesh

from c4_bringup.cli import COMMANDS, dispatch
from c4_bringup.commands import parts as command
from c4_description.parts import find_openscad
from c4_description.table import Dispenser, Funnel, Riser, UprightBoard

BOARDS = {
    "smallest": {field: least for field, _, least, _ in command.MEASUREMENTS.values()},
    "usual": {},
    "largest": {field: most for field, _, _, most in command.MEASUREMENTS.values()},
}


def parts(*words):
    return dispatch("c4", COMMANDS, ["parts", *map(str, words)])


@pytest.fixture(scope="module", params=BOARDS)
def made(request, tmp_path_factory):
    if not find_openscad():
        pytest.skip("needs OpenSCAD")
    sizes, folder = BOARDS[request.param], tmp_path_factory.mktemp("parts")
    flags = [f"--{flag}={sizes[field]}" for flag, (field, *_) in command.MEASUREMENTS.items() if field in sizes]
    assert parts(folder, *flags) == 0
    board = UprightBoard(**{field: value / 1000 for field, value in sizes.items()})
    return board, {path.stem: trimesh.load(path) for path in folder.glob("*.stl")}


def solid(mesh, *points):
    """Whether each point is in the plastic, by the solid angle that the mesh makes there."""
    a, b, c = np.moveaxis(mesh.triangles - np.array(points)[:, None, None], 2, 0)
    a, b, c = (v / np.linalg.norm(v, axis=-1, keepdims=True) for v in (a, b, c))
    angles = np.arctan2((a * np.cross(b, c)).sum(-1), 1 + (a * b + b * c + c * a).sum(-1))
    return (angles.sum(-1) > np.pi).tolist()


def test_each_piece_is_one_watertight_body_that_fits_the_bed(made):
    assert len(made[1]) == 11
    for name, mesh in made[1].items():
        assert mesh.is_volume, name
        assert mesh.body_count == 1, name
        assert mesh.extents.max() <= 220, name


def test_the_funnel_has_the_simulators_mouth_and_throat_over_every_column(made):
    board, meshes = made
    funnel = Funnel(board)
    assert meshes["funnel_long"].extents[0] + meshes["funnel_short"].extents[0] == pytest.approx(funnel.length * 1000)
    for name, count in (("funnel_long", 4), ("funnel_short", 3)):
        for column in range(count):
            x = (column + 0.25) * board.pitch * 1000
            for width, z in ((funnel.throat, -0.1), (funnel.mouth, 0.1 - funnel.height * 1000)):  # upside down
                assert solid(meshes[name], (x, width * 500 - 0.1, z), (x, width * 500 + 0.1, z)) == [False, True]
            assert solid(meshes[name], (column * board.pitch * 1000, 0, -10)) == [True]


def test_the_seat_holds_a_chip_where_it_is_released(made):
    board, meshes = made
    bottom = (Funnel(board).release(0)[2] - board.piece_diameter / 2 - board.height) * 1000
    assert solid(meshes["seat"], (0, 0, -bottom - 0.2), (0, 0, -bottom + 0.2)) == [False, True]


def test_every_chip_has_room_in_the_rack_and_the_first_rests_in_the_pocket(made):
    board, meshes = made
    rack, mesh = Dispenser(board), meshes["rack_lower"] + meshes["rack_upper"]
    radius, middle = board.piece_diameter * 500, (rack.wall + rack.slot / 2) * 1000
    assert np.allclose(
        mesh.bounds[:, :2] / 1000, [(rack.front, -rack.chip_height), (rack.rack_end, rack.top)], atol=1e-5
    )
    rim = np.array([(np.cos(a), np.sin(a), 0) for a in np.linspace(0, 2 * np.pi, 12)]) * (radius - 0.2)
    for x, _, z in np.array(rack.chips) * 1000:
        assert not any(solid(mesh, *np.add(rim, (x + 1, z + 1, middle))))
    assert solid(mesh, (1, -radius - 0.3, middle), (-radius - 0.3, -0.5, middle)) == [True, True]
    for back, z in ((mesh, 1), (meshes["lid_lower"], 1)):
        assert solid(back, (0, rack.rim * 1000 - 0.1, z), (0, rack.rim * 1000 + 0.1, z)) == [True, False]


def test_the_riser_and_its_ties_set_the_layouts_distances(made):
    board, meshes = made
    riser = Riser(board)
    assert meshes["riser"].extents[1:] == pytest.approx((riser.height * 1000, riser.width * 1000))
    for name, stop in (
        ("board_tie", riser.board_at.position[0] - board.width / 2 - riser.front),
        ("dispenser_tie", -riser.dispenser_at.position[1] + Dispenser(board).front - riser.width / 2),
    ):
        assert solid(meshes[name], (stop * 1000 - 0.1, 0, 10), (stop * 1000 + 0.1, 0, 10)) == [True, False]


@pytest.mark.parametrize(
    ("flag", "said"),
    [
        ("--pitch=0.035", "from 24 to 38 millimetres"),
        ("--height=nan", "--height is nan"),
        ("--slot=6", "more than --chip-thickness"),
    ],
)
def test_senseless_measurements_are_refused(tmp_path, capsys, flag, said):
    assert parts(tmp_path / "new", flag) == 2
    assert said in capsys.readouterr().err
    assert not (tmp_path / "new").exists()


def test_nothing_is_written_over(tmp_path, capsys):
    (tmp_path / "funnel.scad").write_text("mine")
    assert parts(tmp_path) == parts(tmp_path / "funnel.scad") == 2
    assert "not empty" in capsys.readouterr().err
    assert (tmp_path / "funnel.scad").read_text() == "mine"


def test_without_openscad_the_sources_are_left_with_a_word(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(command, "find_openscad", lambda: None)
    assert parts(tmp_path, "--pitch=34") == 1
    assert "OpenSCAD is not installed" in capsys.readouterr().err
    assert "board_pitch = 34.0;" in (tmp_path / "sizes.scad").read_text()
