"""Users' own URDFs: five to seven joints, their bodies, and files that are wrong."""

import math
import sys

import numpy as np
import pytest
import trimesh

from c4_arm.rig import rig_file, schema
from c4_arm.rig.fitness import objection
from c4_geometry.models import Fitting, load_model
from c4_geometry.shapes import ball, box
from c4_graph.errors import UsageError

AXES = {"x": "1 0 0", "y": "0 1 0", "z": "0 0 1"}
LIMIT = '<limit lower="-2.5" upper="2.5" velocity="2" effort="1"/>'
RIG = """/**/arm:
  ros__parameters:
    driver: ros2_control
    ros2_control: {gripper_joint: finger, gripper_open: 0.04, gripper_closed: 0.0}
    model: arm.urdf
    pose_format: tool
    home: [0.1, 0.1, 0.05, 3.1416, 0, 3]
"""


def tower(axes="zyyyz", shape=""):
    """An arm that stands straight up, with a joint every 0.1 m. Its third link has the collision shape."""
    text = '<robot name="tower"><link name="l0"/><gazebo/>'
    for number, axis in enumerate([*axes, None], 1):
        kind, rest = ("revolute", f'<axis xyz="{AXES[axis]}"/>{LIMIT}') if axis else ("fixed", "")
        body = f"<collision><geometry>{shape}</geometry></collision>" if shape and number == 3 else ""
        text += f'<link name="l{number}">{body}</link><joint name="j{number}" type="{kind}"><origin xyz="0 0 0.1"/>'
        text += f'<parent link="l{number - 1}"/><child link="l{number}"/>{rest}</joint>'
    return f"{text}</robot>"


@pytest.fixture
def model_of(tmp_path):
    def load(text, **fitting):
        (tmp_path / "arm.urdf").write_text(text)
        return load_model(str(tmp_path / "arm.urdf"), Fitting(**fitting))

    return load


def covers(model, point):
    return model.body.clearances((0,) * len(model.joints), [ball(point, 1e-4)], 0.01).item() <= 0


def assert_finds_poses_again(model):
    low, high = np.array([(joint.low, joint.high) for joint in model.joints]).T
    for pose in np.random.default_rng(4).uniform(low, high, (3, len(low))):
        solved = model.solve(model.tool_pose(pose), (0.0,) * len(low))
        assert np.all((low <= solved) & (solved <= high))
        assert model.tool_pose(solved) == pytest.approx(model.tool_pose(pose), abs=1e-4)


@pytest.mark.parametrize("axes", ["zyyyz", "zyyzyz", "zyzyzyz"])
def test_five_six_or_seven_joints_reach_their_poses(model_of, axes, capsys):
    model = model_of(tower(axes))
    bent = (0, math.pi / 2, *[0] * (len(axes) - 2))
    assert model.tool_pose(bent)[:3] == pytest.approx((0.1 * (len(axes) - 1), 0, 0.2))
    assert_finds_poses_again(model)
    assert capsys.readouterr().err == ""


def test_a_joint_may_slide(model_of):
    model = model_of(tower("xzyyzy").replace("revolute", "prismatic", 1))
    assert model.joints[0].unit == "m" and model.tool_pose((0.3, 0, 0, 0, 0, 0))[:3] == pytest.approx((0.3, 0, 0.7))
    assert_finds_poses_again(model)


def test_five_joints_reach_the_place_and_lean_as_little_as_they_can(model_of):
    model, near = model_of(tower()), (0, 1, 1, 1, 0)
    solved = model.solve((0.15, 0, 0.05, math.pi + 0.2, 0, math.pi), near)  # this arm cannot lean sideways
    assert model.tool_pose(solved)[:3] == pytest.approx((0.15, 0, 0.05), abs=1e-6)
    assert (solved[0], sum(solved[1:4]), solved[4]) == pytest.approx((0, math.pi, 0), abs=1e-3)
    assert model.solve((0.15, 0, 0.05, math.pi + 0.4, 0, math.pi), near) is None


def test_the_so101s_gripper_is_beside_its_chain(shared_data):
    model = load_model(str(shared_data / "so101" / "so101_new_calib.urdf"))
    assert model.joint_names == ("shoulder_pan", "shoulder_lift", "elbow_flex", "wrist_flex", "wrist_roll")
    assert_finds_poses_again(model)
    down = model.solve((0.2, 0.05, 0.03, math.pi, 0, 2.5), (0.0,) * 5)
    assert model.tool_pose(down)[:3] == pytest.approx((0.2, 0.05, 0.03), abs=1e-6)
    assert model.body.clearances(down, [box((-1, -1, -1), (1, 1, 0))], 0.01) > 0  # of the table


@pytest.mark.parametrize(
    ("shape", "inside", "outside"),
    [
        ('<box size="0.3 0.02 0.02"/>', (0.149, 0.009, 0.309), (0.1, 0.011, 0.3)),
        ('<sphere radius="0.09"/>', (0.089, 0, 0.3), (0.091, 0, 0.3)),
        ('<cylinder radius="0.06" length="0.1"/>', (0.058, 0, 0.34), (0.061, 0, 0.34)),
        ('<mesh filename="arm.stl"/>', (0.019, 0, 0.35), (0.021, 0, 0.35)),
        ("", (0.019, 0, 0.35), (0.021, 0, 0.35)),
    ],
)
def test_the_body_has_the_collision_shapes_or_else_rods(model_of, shape, inside, outside):
    model = model_of(tower(shape=shape), link_radius=0.02)
    assert covers(model, inside) and not covers(model, outside)


@pytest.mark.parametrize(
    "name", ["../meshes/a.stl", "package://my_arm/meshes/a.obj", "package://meshes/a.dae", "file:///gone/meshes/a.STL"]
)
def test_a_mesh_is_found_around_the_urdf_and_scaled(tmp_path, name, caplog):
    for folder in ("meshes", "urdf"):
        (tmp_path / folder).mkdir()
    file, scale = tmp_path / "meshes" / name.rpartition("/")[2], "0.001 0.001 0.001"
    trimesh.creation.box((300, 20, 20)).export(file)
    if file.suffix == ".dae":  # which gives its own unit
        file.write_text(file.read_text().replace("</asset>", '<unit name="mm" meter="0.001"/></asset>', 1))
        scale = "1 1 1"
    (path := tmp_path / "urdf/arm.urdf").write_text(tower(shape=f'<mesh filename="{name}" scale="{scale}"/>'))
    model = load_model(str(path))
    assert covers(model, (0.149, 0.009, 0.309)) and not covers(model, (0.1, 0.011, 0.3))
    assert caplog.text == ""


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "not found"),
        (b"solid", "cannot be read"),
        (trimesh.creation.box((99,) * 3).export(None, "stl"), "metres"),
    ],
    ids=["missing", "broken", "in millimetres"],
)
def test_a_mesh_that_cannot_be_used_is_a_rod_and_is_named_once(model_of, tmp_path, caplog, content, words):
    if content:
        (tmp_path / "a.stl").write_bytes(content)
    for _ in range(2):
        assert covers(model_of(tower(shape='<mesh filename="a.stl"/>'), link_radius=0.02), (0.019, 0, 0.35))
    assert caplog.text.count("a.stl") == 1 and words in caplog.text


def test_a_flat_mesh_counts(model_of, tmp_path):
    trimesh.creation.box((0.3, 0.3, 0)).export(tmp_path / "a.stl")
    assert covers(model_of(tower(shape='<mesh filename="a.stl"/>')), (0.14, 0.14, 0.3))


def test_links_that_always_touch_do_not_collide(model_of):
    solid = '<collision><geometry><sphere radius="{}"/></geometry></collision>'
    text = tower(shape='<sphere radius="0.02"/>').replace('"l1">', f'"l1">{solid.format(0.19)}')
    assert model_of(text).body.overlap((0,) * 5)[0] == 0
    text = tower(shape='<sphere radius="0.02"/>').replace('"l1">', f'"l1">{solid.format(0.06)}')
    assert model_of(text).body.overlap((0, 2.5, -2.5, 0, 0)) == (pytest.approx(0.0169, abs=1e-4), "l1", "l3")


@pytest.mark.parametrize("tool", ["l6", "l5"])
def test_the_text_has_the_tools_length(model_of, tool):
    model = model_of(tower(), tool_link=tool, tool_length=0.2)
    again = model_of(model.urdf, tool_link=model.tool_link)
    assert model.tool_pose((0,) * 5)[2] == pytest.approx(0.7) == again.tool_pose((0,) * 5)[2]


def test_the_c3s_gripper_is_what_the_tool_keys_say():
    model = load_model("EPSON_C3", Fitting(tool_length=0.2, tool_radius=0.02, has_tool=True))
    assert model.tool_pose((0,) * 6)[:3] == pytest.approx((0, 0.615, 0.57), abs=1e-9)
    assert covers(model, (0.019, 0.45, 0.57)) and not covers(model, (0.021, 0.45, 0.57))


def rig_of(path, text=None, **keys):
    if text:
        path.write_text(text)
    gripper = {"gripper_joint": "finger", "gripper_open": 0.04, "gripper_closed": 0.0}
    values = {"driver": "ros2_control", "model": str(path), "connect4.chips": 21}
    values |= {f"ros2_control.{key}": value for key, value in gripper.items()}
    return schema.parse(values | {key.replace("__", "."): value for key, value in keys.items()})


def ending_at_a_joint(axes):
    return tower(axes).partition(f'<link name="l{len(axes) + 1}">')[0] + "</robot>"


@pytest.mark.parametrize(("old", "new"), [("j6", "jointGripper"), ("j6", "Jaw"), ("l6", "left_finger")])
@pytest.mark.parametrize("named", [False, True])
def test_a_jaw_is_not_a_joint_of_the_arm(model_of, old, new, named):
    head, joint, jaw = ending_at_a_joint("zyyyxy").partition('name="j6"')
    text = (head + joint + jaw.replace("0 0 0.1", "-0.03 0.01 0")).replace(old, new)
    model = model_of(text, tool_length=0.12, tool_link="l6".replace(old, new) * named)
    assert model.joint_names == ("j1", "j2", "j3", "j4", "j5")
    assert model.tool_pose((0,) * 5)[:3] == pytest.approx((-0.12, 0, 0.5)), "along the wrist's axis, past the jaw"
    assert covers(model, (-0.119, 0, 0.5))
    assert model_of(model.urdf, tool_link=model.tool_link).tool_pose((0,) * 5) == model.tool_pose((0,) * 5)


def test_a_wrist_that_carries_the_gripper_is_a_joint_of_the_arm(model_of):
    assert len(model_of(ending_at_a_joint("zyyzyz").replace("j6", "gripper_roll")).joints) == 6
    assert len(model_of(ending_at_a_joint("zyyzyz").replace("l6", "gripper")).joints) == 6


@pytest.mark.parametrize(
    "text",
    [
        ending_at_a_joint("zyyzyz"),
        ending_at_a_joint("zyyyzy").replace("j6", "jaw"),
        tower().replace("l6", "tool0"),
        tower().replace("l6", "arm_flange"),
    ],
    ids=["last joint", "jaw", "tool0", "flange"],
)
def test_an_arm_whose_finger_tips_are_unknown_does_not_move(tmp_path, text):
    rig = rig_of(tmp_path / "arm.urdf", text)
    assert "tool.length" in str(objection(rig, rig.layouts["connect4"]))
    rig = rig_of(tmp_path / "arm.urdf", tool__length=0.2)
    assert not objection(rig, rig.layouts["connect4"])
    assert covers(rig.model, rig.model.tool_pose((0,) * len(rig.joints))[:3])


def test_a_frame_after_the_last_solid_link_is_the_flange_whatever_it_is_called(model_of):
    wrist = '<link name="l5"><collision><geometry><mesh filename="wrist.stl"/></geometry></collision></link>'
    head, _, frame = tower("zyyzy").replace('<link name="l5"></link>', wrist).rpartition("0 0 0.1")
    text = f"{head}0 -0.1 0{frame}"  # as in ROBOTIS's OMY, its Z is not the way that the tool points
    assert not model_of(text).has_gripper and model_of(text, tool_link="l6").has_gripper
    assert model_of(text, tool_length=0.25).tool_pose((0,) * 5)[:3] == pytest.approx((0, -0.25, 0.5))


def test_the_rig_gives_the_speeds_that_the_urdf_leaves_at_zero(tmp_path):
    text = tower().replace('velocity="2"', 'velocity="0"').replace("<gazebo/>", '<xacro:property name="a" value="1"/>')
    with pytest.raises(UsageError, match=r"joints\.max_speed is missing"):
        rig_of(tmp_path / "arm.urdf", text.replace("<robot", '<robot xmlns:xacro="http://www.ros.org/wiki/xacro"'))
    joint = rig_of(tmp_path / "arm.urdf", joints__max_speed=1.5).joints[0]
    assert (joint.max_speed, joint.max_acceleration) == pytest.approx((1.5, 15))


def test_files_made_like_the_makers(shared_data):
    assert len(rig_of(shared_data / "faults/jaw_at_the_end.urdf").joints) == 5
    assert len(rig_of(shared_data / "faults/zero_velocity.urdf", joints__max_speed=1.0).joints) == 6


BRANCH = '<link name="x"/><joint name="b" type="fixed"><parent link="l5"/><child link="x"/></joint></robot>'
BAD = {
    "xacro": tower().replace("<gazebo/>", "<xacro:include/>"),
    "xacro file": tower().replace("0 0 0.1", "0 0 ${up}"),
    "at most 2000000 bytes": " " * 2_000_001,
    "at most 1000 links": tower().replace("<gazebo/>", "<link/>" * 1001),
    "nested too deeply": "<robot>" * 100,
    "entities": '<!DOCTYPE robot [<!ENTITY a "b">]>' + tower(),
    "not valid XML": tower()[:-3],
    "not a URDF": "<sdf/>",
    "no links": "<robot/>",
    "loop, but": tower().replace('parent link="l0"', 'parent link="l6"'),
    "loop: two": tower().replace('child link="l6"', 'child link="l2"'),
    "link l9, and there is none": tower().replace('parent link="l0"', 'parent link="l9"'),
    "no joints connect": tower().replace("<gazebo/>", '<link name="x"/>'),
    "j1 needs a <limit>": tower().replace(LIMIT, ""),
    "velocity above 0": tower().replace('velocity="2"', 'velocity="nan"'),
    "not a valid URDF.*j1": tower().replace('velocity="2"', ""),
    "not a valid URDF.*origin": tower().replace("0 0 0.1", "0 0 0,1"),
    "no direction": tower().replace("0 0 1", "0 0 0"),
    "not in metres": tower().replace("0 0 0.1", "0 0 100"),
    "size is not in metres": tower(shape='<sphere radius="40"/>'),
    "must turn or slide": tower().replace("revolute", "floating"),
    "4 joints move": tower("zyyy"),
    "set links.tool.*l6, x": tower().replace("</robot>", BRANCH),
}


@pytest.mark.parametrize("words", BAD)
def test_a_bad_urdf_is_refused_with_its_cause(model_of, words):
    with pytest.raises(UsageError, match=f"arm.urdf': .*{words}"):
        model_of(BAD[words])


@pytest.mark.parametrize(
    ("name", "words"),
    [("kuka", "none, epson_c3"), ("gone.urdf", "No such file"), ("package://gone/a", "no ROS package")],
)
def test_a_model_that_is_not_there(name, words):
    with pytest.raises(UsageError, match=words):
        load_model(name)


def test_a_rig_finds_its_urdf_beside_it_and_still_does_once_saved_and_moved(tmp_path, monkeypatch):
    (folder := tmp_path / "one").mkdir()
    (folder / "arm.urdf").write_text(tower().replace("</robot>", BRANCH))
    (folder / "rig.yaml").write_text(RIG + "    links: {base: l0, tool: l6}\n")
    sections = rig_file.load(folder / "rig.yaml")
    rig = schema.parse(sections["arm"])  # as the node does
    assert rig.model.tool_pose(rig.home)[:3] == pytest.approx((0.1, 0.1, 0.05), abs=1e-6)
    rig_file.save(folder / "rig.yaml", sections)
    moved = folder.rename(tmp_path / "two") / "rig.yaml"
    assert rig_file.load_rig(moved) == rig
    monkeypatch.setattr(sys, "argv", ["arm", "--ros-args", "--params-file", str(moved)])
    assert schema.parse(sections["arm"] | {"model": "arm.urdf"}) == rig


def test_a_urdf_in_a_ros_package(tmp_path, monkeypatch):
    for name, text in (("ament_index/resource_index/packages/my_arm", ""), ("my_arm/arm.urdf", tower())):
        (path := tmp_path / "share" / name).parent.mkdir(parents=True)
        path.write_text(text)
    monkeypatch.setenv("AMENT_PREFIX_PATH", str(tmp_path))
    assert load_model("package://my_arm/arm.urdf").tool_link == "l6"
