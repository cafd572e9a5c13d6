import os
import re
from pathlib import Path

import psutil
import pytest
from diagnostic_msgs.msg import DiagnosticArray

from c4_bringup.environment import ros_environment
from c4_graph import dds_profile


@pytest.mark.parametrize("lan", [False, True])
def test_both_shipped_profiles_have_the_marks(lan):
    profile = Path(ros_environment(lan)[dds_profile.PROFILE]).read_bytes()
    assert dds_profile.PORTS in profile
    assert dds_profile.ROOM in profile


def test_a_profile_of_the_users_own_is_left_alone(tmp_path, monkeypatch):
    (own := tmp_path / "own.xml").write_text("<profiles/>")
    monkeypatch.setenv(dds_profile.PROFILE, str(own))
    with dds_profile.fitted(0):
        assert os.environ[dds_profile.PROFILE] == str(own)


@pytest.mark.parametrize(("limit", "in_memory"), [("212992\n", True), (None, True), ("4194304\n", False)])
def test_a_reader_of_pictures_listens_in_shared_memory_only_if_it_must(limit, in_memory, tmp_path, monkeypatch):
    monkeypatch.setattr(dds_profile, "SHARED_MEMORY", tmp_path)
    monkeypatch.setattr(dds_profile, "SOCKET_LIMIT", tmp_path / "limit")
    if limit:
        (tmp_path / "limit").write_text(limit)
    with dds_profile.fitted(0):
        profile = Path(os.environ[dds_profile.PROFILE]).read_text()
    assert (dds_profile.ONLY_UDP not in profile) is in_memory
    assert f"<receiveBufferSize>{dds_profile.SOCKET_BUFFER}<" in profile


def test_nodes_take_other_ports_than_the_usual_and_are_still_heard_on_this_machine_alone(probe, domain):
    usual = {*range(7000, 7040), *range(7411 + 250 * domain, 7420 + 250 * domain, 2)}
    for number in range(8):
        node = probe.start("c4_bringup.announcer_node", namespace=f"/try{number}")
        reports = probe.listen(DiagnosticArray, "/diagnostics")
        name = f"/try{number}/announcer"
        probe.until(lambda reports=reports, name=name: name in [each.status[0].name for each in reports], "a report")
        sockets = [each.laddr for each in psutil.Process(node.pid).net_connections("udp")]
        assert {each.ip for each in sockets if each.port < 32768} == {"127.0.0.1"}
        node.terminate()
        node.wait()
        if usual.isdisjoint(each.port for each in sockets):
            return
    pytest.fail("every node took a usual port")


@pytest.mark.parametrize("domain_id", [0, 101])
def test_no_node_gets_the_port_of_any_that_was_killed(domain_id, tmp_path, monkeypatch):
    monkeypatch.setattr(dds_profile, "SHARED_MEMORY", tmp_path)
    for life in range(300):
        ports = {name: int(value) for name, value in re.findall(r"<(\w+)>(\d+)", dds_profile.fresh_ports(domain_id))}
        first = ports["portBase"] + 250 * domain_id
        assert first + ports["offsetd1"] == 7410 + 250 * domain_id  # where the others look for it
        for port in (first + ports["offsetd3"] + 2 * (life % 32), ports["portBase"] - 400):
            (tmp_path / f"fastrtps_port{port}").touch(exist_ok=False)


@pytest.mark.parametrize("picture_mb", [1, 2, 12])
def test_what_killed_nodes_leave_behind_cannot_shut_pictures_out(picture_mb):
    size, buffers = map(int, re.findall(r">(\d+)<", dds_profile.room(picture_mb)))
    assert buffers * 65500 >= 0.99 * picture_mb * 2**20
    assert (size - (buffers - 1) * 65500) / buffers >= 65500  # the largest gap, at its smallest


def test_the_simulator_has_room_for_two_pictures(probe):
    reports = probe.listen(DiagnosticArray, "/diagnostics")
    node = probe.start("c4_sim.node")
    probe.until(lambda: reports, "a report")
    shared = [each.size for each in psutil.Process(node.pid).memory_maps() if each.path.startswith("/dev/shm/")]
    assert max(shared) > 2 * 640 * 480 * 3


def test_a_killed_nodes_shared_memory_is_freed_and_a_living_ones_is_kept(probe):
    reports, segments = probe.listen(DiagnosticArray, "/diagnostics"), {}
    nodes = {name: probe.start("c4_bringup.announcer_node", namespace=f"/{name}") for name in ("killed", "living")}
    probe.until(lambda: len({each.status[0].name for each in reports}) == 2, "both reports")
    for name, node in nodes.items():
        locks = [file.path for file in psutil.Process(node.pid).open_files() if re.search(r"_\w{16}_el$", file.path)]
        segments[name] = [Path(path) for lock in locks for path in (lock, lock.removesuffix("_el"))]
        for lock in locks:
            os.utime(lock, (0, 0))
    nodes["killed"].kill()
    nodes["killed"].wait()
    with dds_profile.fitted(0):
        assert {path.exists() for path in segments["killed"]} == {False}
        assert {path.exists() for path in segments["living"]} == {True}
