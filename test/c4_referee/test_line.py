"""Ports: their settings, what stands in the way of opening them, and lines that go down and come back."""

import errno
import os
import socket
import termios
from contextlib import closing
from queue import Queue

import pytest

from c4_referee.line import Line, Link
from c4_referee.port import PortError, open_port
from c4_referee.state import Delivery
from support.cable import PATIENCE, Cable


@pytest.fixture
def cable(tmp_path):
    with Cable(tmp_path / "line") as plugged:
        yield plugged


def refusal(name):
    with pytest.raises(PortError) as caught:
        open_port(str(name))
    return caught.value.problem.code, caught.value.problem.text


def test_the_line_is_9600_8n2_with_no_flow_control(cable):
    with open_port(cable.path):
        inputs, _, control, _, speed_in, speed_out, _ = termios.tcgetattr(cable.terminal)
    assert speed_in == speed_out == termios.B9600
    assert control & (termios.CSIZE | termios.CSTOPB | termios.PARENB | termios.CRTSCTS) == termios.CS8 | termios.CSTOPB
    assert not inputs & (termios.IXON | termios.IXOFF)


def test_a_busy_port(cable):
    with open_port(cable.path):
        code, text = refusal(cable.path)
    assert (code, f"fuser -v {cable.path}" in text) == ("port_busy", True)


def test_a_forbidden_port(cable, monkeypatch):
    def forbid(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", forbid)  # file modes would not stop root
        code, text = refusal(cable.path)
    assert (code, "sudo usermod -aG" in text) == ("port_forbidden", True)


def test_names_that_are_no_port(tmp_path):
    (tmp_path / "notes").write_text("kept")
    assert refusal(tmp_path / "absent")[0] == "port_missing"
    assert refusal(tmp_path / "notes")[0] == refusal(tmp_path)[0] == "port_unusable"
    assert refusal("nonsense://")[0] == refusal("socket://")[0] == "port_unreachable"


def test_a_url_is_reopened():
    news = Queue()
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        closing(Line(f"socket://127.0.0.1:{server.getsockname()[1]}", news.put)) as line,
    ):
        server.settimeout(PATIENCE)
        line.open()
        for byte in (b"1", b"2"):
            with server.accept()[0] as host:
                assert news.get(timeout=PATIENCE) == Link(None)
                host.sendall(b"N")
                assert news.get(timeout=PATIENCE) == b"N"
                assert (line.write(byte), host.recv(9)) == (Delivery.SENT, byte)
            assert news.get(timeout=PATIENCE).problem.code == "port_lost"


def test_a_closed_pseudo_terminals_number_is_not_tried_again(cable):
    news = Queue()
    with closing(Line(os.ttyname(cable.terminal), news.put)) as line:
        line.open()
        assert news.get(timeout=PATIENCE) == Link(None)
        cable.pull()
        assert news.get(timeout=PATIENCE).problem.code == "port_closed"
        assert line.write(b"1") is Delivery.PENDING
