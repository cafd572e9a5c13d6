"""A phone's stream, from a server on this machine."""

import base64
import signal
import subprocess
import threading
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pytest
from diagnostic_msgs.msg import DiagnosticArray
from rcl_interfaces.srv import GetParameters
from sensor_msgs.msg import Image

from c4_graph.errors import UsageError
from c4_vision.camera.open_camera import open_camera
from c4_vision.camera.stream import without_secrets
from c4_vision.errors import SourceError


class Phone(BaseHTTPRequestHandler):
    """Sends pictures of the server's `level` of grey, and hangs up while there is none."""

    def do_GET(self):
        if self.headers["Authorization"] != "Basic " + base64.b64encode(b"me:hunter2").decode():
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="phone"')
            self.end_headers()
            return
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with suppress(OSError):
            while (level := self.server.level) is not None:
                jpeg = cv2.imencode(".jpg", np.full((48, 64, 3), level, np.uint8))[1].tobytes()
                head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
                self.wfile.write(head + jpeg + b"\r\n")
                threading.Event().wait(0.01)

    def log_message(self, *_):
        pass


@pytest.fixture
def phone():
    with ThreadingHTTPServer(("127.0.0.1", 0), Phone) as server:
        server.level, server.url = 50, f"http://me:hunter2@127.0.0.1:{server.server_port}/video"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.level = None
        server.shutdown()


def test_frames_that_nobody_read_are_dropped(phone):
    with closing(open_camera(phone.url)) as stream:
        assert stream.read().mean() == pytest.approx(50, abs=3)
        phone.level = 200
        with stream._news:
            assert stream._news.wait_for(lambda: stream._newest is not None and stream._newest.mean() > 100, 30)
        assert stream.read().mean() == pytest.approx(200, abs=3)


def test_a_wrong_password_is_explained_and_not_repeated(phone, capfd):
    with closing(open_camera(phone.url.replace("me:", "you:"))) as stream, pytest.raises(SourceError) as error:
        stream.read()
    assert "password" in str(error.value) and "hunter2" not in str(error.value) + "".join(capfd.readouterr())


def test_the_node_takes_a_dropped_stream_up_again_and_keeps_its_password(phone, probe):
    images, reports = probe.listen(Image, "camera/image_raw"), probe.listen(DiagnosticArray, "/diagnostics")
    node = probe.start("c4_vision.camera_node", {"source": phone.url}, stderr=subprocess.PIPE)
    probe.until(lambda: images and reports and reports[-1].status[0].values, "a picture")
    phone.level = None
    probe.until(lambda: "No video comes" in reports[-1].status[0].message, "the loss")
    phone.level = 200
    probe.until(lambda: images[-1].data[0] > 100, "the new picture")
    client = probe.node.create_client(GetParameters, "camera/get_parameters")
    probe.until(client.service_is_ready, "the parameters")
    answer = client.call_async(GetParameters.Request(names=["source"]))
    probe.until(answer.done, "the source")
    assert answer.result().values[0].string_value == f"http://127.0.0.1:{phone.server_port}"
    node.send_signal(signal.SIGINT)
    said = str(node.communicate()[1])
    assert node.returncode == 0 and "No video comes" in said and "hunter2" not in said + str(reports)


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("rtsp://me:hun@ter2@phone:554/live", "rtsp://phone:554"),
        ("http://phone/video?user=me&pwd=hunter2", "http://phone"),
        ("rtsp://[::1]:554/user=me&password=hunter2", "rtsp://[::1]:554"),
        ("http://me:hun/ter2@phone/video", "http://..."),
        ("http://phone/video?pwd=hun@ter2", "http://..."),
        ("http://me:hunter2", "http://..."),
        ("me@home.mp4", "me@home.mp4"),
    ],
)
def test_only_a_urls_host_is_shown(source, shown):
    assert without_secrets(source) == shown


@pytest.mark.parametrize("start", ["htp://", "http:/", ""])
def test_a_mistyped_url_is_refused_and_not_repeated(start):
    with pytest.raises(UsageError, match="rtsp") as error:
        open_camera(f"{start}me:hunter2@127.0.0.1/video")
    assert "hunter2" not in str(error.value)
