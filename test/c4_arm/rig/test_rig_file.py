"""Rig files as people write them, and as they get them wrong."""

import pytest

from c4_arm.rig import layouts, rig_file, schema
from c4_graph.errors import UsageError
from support.small_rig import CONFIG, taught_rig, taught_values

SIM = (CONFIG / "sim.yaml").read_text()


def load(tmp_path, content):
    path = tmp_path / "rig.yaml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return rig_file.load(path)


def test_the_simulators_rig_plays_all_games_at_the_default_speed():
    rig = rig_file.load_rig(CONFIG / "sim.yaml")
    assert all(rig.layout_for(game) for game in ("connect4", "popout", "tictactoe"))
    assert (rig.speed, rig.acceleration) == (0.4, 0.2)


def test_examples_load_before_they_are_taught():
    assert rig_file.load_rig(CONFIG / "manual.yaml").driver == "manual"
    assert rig_file.load_rig(CONFIG / "ros2_control.yaml").layout_for("connect4") is None


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf" + SIM.replace("\n", "\r\n").encode(),
        "# 45\xb0\n" + SIM,
        SIM.replace("1.0,", "1,").replace(" 0.0,", " 0,").replace("0.002\n", "2e-3\n").replace("3.0", "3"),
        SIM.replace("/**/arm", "arm"),
        SIM.replace("/**/arm", "/**"),
        SIM + "/**:\n  ros__parameters: {speed: 0.9}\n",
        SIM.replace(": ", ":\xa0"),
        SIM.replace(": ", ":\t").replace("\n", " \t\r\n\t\r\n\t# a note\r\n"),
    ],
    ids=[
        "windows",
        "not only ASCII",
        "whole numbers",
        "plain node name",
        "/**",
        "own wins",
        "no-break spaces",
        "stray tabs",
    ],
)
def test_other_spellings_mean_the_same(tmp_path, content):
    assert load(tmp_path, content) == rig_file.load(CONFIG / "sim.yaml")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("speed:", "sped:", "no key sped; did you mean speed"),
        ("driver:", "drvier:", "drvier; did you mean driver"),
        ("column_3", "colum_3", "connect4.colum_3.at"),
        ("driver: ros2_control", "driver: kuka", "driver is 'kuka'"),
        ("driver: ros2_control", "", "driver is missing"),
        ("speed: 0.4", "speed: 010", "010 would be read as octal .line 10"),
        ("speed: 0.4", "speed: 40", "speed has 40"),
        ("speed: 0.4", "speed: 0,4", "speed has '0,4'"),
        ("speed: 0.4", "speed: .nan", "speed has nan"),
        ("speed: 0.4", "speed: true", "speed has True"),
        ("speed: 0.4", "speed:", "speed has no value"),
        ("speed: 0.4", "speed: 0.4\n    speed: 0.9", "speed is given twice"),
        ("length: 0.11", "length: 110", "tool.length .*not millimetres"),
        ("[0.105, 0.450, 0.260", "[105, 450, 260", "connect4.column_1.at .*not millimetres"),
        ("0.450, 0.260, 3.14159", "0.450, 0.260, 180", "connect4.column_1.at .*not degrees"),
        ("[0.105, 0.450, 0.260", "[0.105, 0.950, 0.260", "connect4.column_1.at is out of the arm's reach"),
        ("[0.105, 0.450, 0.260", "[0.105, 0.450, 0.200", "connect4.column_1.at, .*keep_out.board"),
        ("[0.105, 0.450, 0.260,", "[0.105, 0.450,", "connect4.column_1.at has 5 values"),
        ("max: [0.17, 0.525, 0.6]", "max: [170, 525, 600]", "neutral_area.max .*not millimetres"),
        ("min: [-0.17, 0.375", "min: [-0.3, 0.3", "connect4.wait is inside connect4.neutral_area"),
        ("min: [-0.17, 0.375", "min: [0.18, 0.375", "neutral_area.min must be below"),
        ("      column_4:", "      #", "connect4.column_4.at is missing"),
        ("        person:", "        #", "connect4.keep_out.person is missing"),
        ("    home:", "    #", "home is missing"),
        ("gripper_open: 0.048", "gripper_open: 48", "ros2_control.gripper_open"),
        ("timeout: 3.0", "controller: my arm", "ros2_control.controller"),
        (
            "/**/arm",
            "/**:\n  ros__parameters: {sped: 1}\n/**/arm",
            "sped under .* its node's section. Did you mean speed",
        ),
        ("ros__parameters", "ros_parameters", "two underscores"),
        ("/**/arm", "/**/amr", "belongs in /\\*\\*/arm"),
        ("    speed", "\tspeed", "line 10.*tabs"),
    ],
)
def test_a_mistake_is_refused_by_name(tmp_path, old, new, words):
    assert old in SIM
    with pytest.raises(UsageError, match=words):
        load(tmp_path, SIM.replace(old, new, 1))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"home": [0, 90, 0]}, "home is out of reach: out would be at 90"),
        ({"joints__max": 170}, "joints.max .*not degrees"),
        ({"joints__units": "m", "joints__max": 250}, "joints.max .*not millimetres"),
        ({"joints__min": [0, 0]}, "joints.min has 2 values"),
        ({"joints__names": ["a", "a", "b"]}, "joints.names"),
        ({"pose_format": "tool"}, "needs a model"),
        ({"connect4__column_1": [0, 0, 0]}, "keys such as connect4.column_1"),
    ],
)
def test_a_mistake_in_a_rig_without_a_model_is_refused_by_name(changes, words):
    with pytest.raises(UsageError, match=words):
        taught_rig(**changes)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\x89PNG\r\n\x1a\n\0\0",
        b"- 1",
        b"[" * 5000,
        b"a: &a {b: *a}",
        b"#" * 300_000,
        b"a: !!python/name:os.getcwd",
    ],
    ids=["empty", "picture", "list", "deep", "loop", "huge", "python"],
)
def test_what_is_no_rig_file_gets_one_sentence(tmp_path, content):
    with pytest.raises(UsageError, match=r"rig\.yaml: "):
        load(tmp_path, content)


@pytest.mark.parametrize(("encoding", "line"), [("utf-16", 1), ("cp1252", 2)])
def test_another_encoding_is_refused_with_its_cure(tmp_path, encoding, line):
    with pytest.raises(UsageError, match=rf"rig\.yaml: line {line} is not UTF-8 text; save the file with"):
        load(tmp_path, ("\n# 45\xb0\n" + SIM).encode(encoding))


def test_a_choice_may_be_in_any_case(tmp_path):
    text = SIM
    for word in (": ros2_control", ": epson_c3", ": topic", ": tool"):
        text = text.replace(word, word.upper())
    values = load(tmp_path, text)["arm"]
    assert schema.parse(values) == rig_file.load_rig(CONFIG / "sim.yaml")
    assert schema.parse(schema.with_poses(values, {})).home == pytest.approx(schema.parse(values).home, abs=1e-6)
    grbl = (CONFIG / "grbl.yaml").read_text().replace("driver: grbl", "driver: GRBL")
    assert schema.parse(load(tmp_path, grbl)["arm"]).driver == "grbl"


def test_simulated_time_for_every_node_reaches_each_section(tmp_path):
    text = "/**:\n  ros__parameters: {use_sim_time: true}\n/**/game:\n  ros__parameters: {attempts: 5}\n"
    assert load(tmp_path, text) == {"arm": {"use_sim_time": True}, "game": {"attempts": 5, "use_sim_time": True}}


def test_a_rig_without_pops_offers_popout_since_a_person_can_pop():
    values = {name: value for name, value in taught_values().items() if ".pop_" not in name}
    assert schema.parse(values).layouts["connect4"].games == ("connect4", "popout")


def test_saving_keeps_other_sections_and_every_earlier_file(tmp_path):
    path = tmp_path / "rig.yaml"
    path.write_text(SIM)
    sections = {"arm": taught_values(), "vision": {"mirrored": True}}
    backups = [rig_file.save(path, sections), rig_file.save(path, sections)]
    assert rig_file.load(path) == sections
    assert backups[0].read_text() == SIM and backups[1].read_text() == path.read_text()
    with pytest.raises(UsageError):
        rig_file.save(path, {"arm": taught_values(speed=7)})
    assert rig_file.load(path) == sections


def test_saving_keeps_a_link_a_link_and_a_private_file_private(tmp_path):
    real, link = tmp_path / "real.yaml", tmp_path / "rig.yaml"
    real.write_text(SIM)
    real.chmod(0o600)
    link.symlink_to(real)
    backup = rig_file.save(link, {"arm": taught_values()})
    assert link.is_symlink() and rig_file.load(real) == {"arm": taught_values()}
    assert real.stat().st_mode & 0o777 == backup.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "secret", [{"camera": {"source": "rtsp://me:sesame@camera.invalid/video"}}, {"ui": {"token": "sesame-sesame"}}]
)
def test_a_rig_with_a_password_is_private_and_so_is_its_backup(tmp_path, secret):
    path, sections = tmp_path / "rig.yaml", {"arm": taught_values(), **secret}
    rig_file.save(path, sections)
    assert path.stat().st_mode & 0o777 == 0o600
    path.chmod(0o644)
    backup = rig_file.save(path, sections)
    assert path.stat().st_mode & 0o777 == backup.stat().st_mode & 0o777 == 0o600
    assert rig_file.load(path) == sections


def test_a_password_is_never_in_a_file_that_others_could_open(tmp_path, monkeypatch):
    path, sections = tmp_path / "rig.yaml", {"arm": taught_values(), "ui": {"token": "sesame-sesame"}}
    rig_file.save(path, sections)
    path.chmod(0o644)
    monkeypatch.setattr("os.chmod", lambda *args, **options: None)  # too late for whoever has it open
    backup = rig_file.save(path, sections)
    assert path.stat().st_mode & 0o777 == backup.stat().st_mode & 0o777 == 0o600


def test_a_rig_with_no_password_stays_readable_by_others(tmp_path):
    path, sections = tmp_path / "rig.yaml", {"arm": taught_values(), "camera": {"source": "0"}}
    rig_file.save(path, sections)
    path.chmod(0o644)
    rig_file.save(path, sections)
    assert path.stat().st_mode & 0o777 == 0o644


def test_changing_one_pose_of_a_file_in_tool_format_keeps_the_rest():
    values = rig_file.load(CONFIG / "sim.yaml")["arm"]
    before = layouts.poses_of(schema.parse(values))
    moved = {"connect4.column_1.at": before["connect4.column_2.at"]}
    after = layouts.poses_of(schema.parse(schema.with_poses(values, moved)))
    assert after == {name: pytest.approx(pose, abs=1e-6) for name, pose in (before | moved).items()}


@pytest.mark.parametrize(("section", "shared"), [("/**", True), ("/**/arm", False)])
def test_sim_time_for_every_node_is_told_from_the_arms_own(tmp_path, section, shared):
    sections = load(tmp_path, f"{section}:\n  ros__parameters:\n    use_sim_time: true\n")
    assert sections == {"arm": {"use_sim_time": True}}
    assert rig_file.shared_sim_time(tmp_path / "rig.yaml") is shared


def test_following_the_board_needs_a_model():
    with pytest.raises(UsageError, match="board_pose needs a model"):
        schema.parse({**rig_file.load(CONFIG / "grbl.yaml")["arm"], "connect4.board_pose": [0.3, 0, 0]})
