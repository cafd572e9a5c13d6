"""A camera on the network, such as a phone with a webcam app: MJPEG over HTTP, or RTSP."""

import re
import threading
from typing import Any

import cv2

from c4_graph.errors import UsageError
from c4_language import Words, say
from c4_vision.camera.frame_source import LONGEST_SIDE, open_with_ffmpeg, shrink
from c4_vision.errors import SourceError
from c4_vision.pixels import Picture

SCHEMES = ("http", "https", "rtsp", "rtsps")
URL = re.compile(r"([A-Za-z][\w+.-]*)://(.*)", re.DOTALL)
OPEN_S = 5  # for a connection and its first frames
SILENCE_S = 3  # without a frame, after which the connection is given up
RETRY_S = 0.25


def without_secrets(source: str) -> str:
    """A source as it may be shown. Of a URL that is only the host: cameras take passwords in the path and query too."""
    if not (url := URL.fullmatch(source)):
        return source
    login, _, rest = url[2].rpartition("@")
    host = re.split("[/?#]", rest)[0]
    plain = not re.search("[/?#]", login) and re.fullmatch(r"([\w.-]+|\[[\w:.%]+\])(:\d+)?", host)
    return f"{url[1]}://{host if plain else '...'}"


class Stream:
    """A thread takes every frame as it comes and keeps the newest, so that a slow reader never falls behind."""

    period = 0.0

    def __init__(self, url: str, longest: int = LONGEST_SIDE) -> None:
        scheme, _, rest = url.partition("://")
        self._url, self._name, self._longest = f"{scheme.lower()}://{rest}", without_secrets(url), longest
        if scheme.lower() not in SCHEMES or not rest:
            raise UsageError(
                f"The camera {self._name} is not a stream's address: give an {', '.join(SCHEMES)} URL with a host."
            )
        self._news = threading.Condition()
        self._newest: Any = None  # a frame not yet handed out, or the words for why there is none
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._follow, name="stream", daemon=True)

    def read(self) -> Picture:
        if self._thread.ident is None:
            self._thread.start()
        with self._news:
            self._news.wait_for(lambda: self._newest is not None, OPEN_S + SILENCE_S)
            newest, self._newest = self._newest, None
        if newest is None or isinstance(newest, Words):
            raise SourceError(newest or say("vision-stream-stopped", address=self._name))
        return shrink(newest, self._longest)

    def close(self) -> None:
        self._closed.set()
        if self._thread.is_alive():
            self._thread.join(OPEN_S + SILENCE_S)

    def _follow(self) -> None:
        while not self._closed.is_set():
            try:
                gave_frames = self._take_frames()
            except cv2.error:  # Its text may hold the URL.
                gave_frames = False
            if not gave_frames:
                self._hand_over(say("vision-stream-silent", address=self._name))
            self._closed.wait(RETRY_S)

    def _take_frames(self) -> bool:
        """For as long as one connection lasts."""
        settings = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 1000 * OPEN_S, cv2.CAP_PROP_READ_TIMEOUT_MSEC, 1000 * SILENCE_S]
        if hasattr(cv2, "CAP_PROP_N_THREADS"):  # Each further thread of a decoder holds a frame back.
            settings += [cv2.CAP_PROP_N_THREADS, 1]
        capture, gave_frames = open_with_ffmpeg(self._url, *settings), False
        try:
            while not self._closed.is_set():
                got, frame = capture.read()
                if not got:
                    break
                gave_frames = True
                self._hand_over(frame)
        finally:
            capture.release()
        return gave_frames

    def _hand_over(self, news: Any) -> None:
        with self._news:
            self._newest = news
            self._news.notify_all()
