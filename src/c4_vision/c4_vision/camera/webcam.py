"""A camera on this computer, and the others that Linux knows of, for when it is missing."""

import time
from pathlib import Path

import cv2

from c4_language import Words, say
from c4_vision.camera.frame_source import longest_side, shrink
from c4_vision.errors import SourceError
from c4_vision.pixels import Picture

SYSFS = Path("/sys/class/video4linux")
RIBBON = ("unicam", "rp1-cfe")  # the CSI receivers of a Raspberry Pi up to 4, and of a 5
NOT_CAMERAS = ("bcm2835-codec", "bcm2835-isp", "pispbe", "rpivid", "rpi-hevc")  # a Pi's decoders and image processors


class Webcam:
    """A camera that may be unplugged at any time, and is opened again when it is back."""

    period = 0.0

    def __init__(self, device: Path, size: tuple[int, int], rate: float) -> None:
        self._device, self._size, self._rate = device, size, rate
        self._capture: cv2.VideoCapture | None = None

    def read(self, not_before: float = 0.0) -> Picture:
        """Frames that come before that `time.monotonic()` are not decoded: many cameras know only 30 a second."""
        if self._capture is None:
            self._capture = self._open()
        try:
            while (got := self._capture.grab()) and time.monotonic() < not_before:
                pass
            if got:
                got, frame = self._capture.retrieve()
        except cv2.error:  # It is opened afresh, as after any other failure.
            got = False
        if not got:
            self.close()
            if _fact(self._device.resolve().name, "name").startswith(RIBBON):
                raise SourceError(say("vision-webcam-ribbon", device=str(self._device)))
            raise SourceError(say("vision-webcam-silent", device=str(self._device)) + cameras_here())
        return shrink(frame, longest_side(self._size))

    def close(self) -> None:
        if self._capture is not None:
            self._capture.release()
        self._capture = None

    def _open(self) -> cv2.VideoCapture:
        try:
            self._device.open("rb", buffering=0).close()
        except FileNotFoundError:
            raise SourceError(say("vision-webcam-missing", device=str(self._device)) + cameras_here()) from None
        except PermissionError:
            raise SourceError(say("vision-webcam-forbidden", device=str(self._device))) from None
        except OSError as error:
            raise SourceError(
                say("vision-webcam-failed", device=str(self._device), error=str(error.strerror))
            ) from None
        capture = cv2.VideoCapture(str(self._device), cv2.CAP_V4L2)
        # OpenCV would choose YUYV, of which USB 2 carries few frames above 640 x 480. A camera without MJPG keeps it.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, self._size[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, self._size[1])
        capture.set(cv2.CAP_PROP_FPS, self._rate)
        return capture


def cameras_here() -> Words:
    """One or two sentences. No device is opened."""
    numbers = sorted(int(entry.name[5:]) for entry in SYSFS.glob("video*") if entry.name[5:].isdecimal())
    names = {number: _fact(f"video{number}", "name") for number in numbers}
    usable = [
        f"{number} ({name or 'no name'})"
        for number, name in names.items()
        # A USB webcam has a second device, which carries only metadata.
        if not name.startswith(RIBBON + NOT_CAMERAS) and _fact(f"video{number}", "index") in ("0", "")
    ]
    words = say("vision-webcams-here", cameras=", ".join(usable)) if usable else Words()
    if any(name.startswith(RIBBON) for name in names.values()):
        words += say("vision-webcams-ribbon")
    return words or say("vision-webcams-none")


def _fact(device: str, name: str) -> str:
    try:
        return (SYSFS / device / name).read_text(errors="replace").strip()
    except OSError:
        return ""
