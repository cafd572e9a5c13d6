"""The cameras that Linux knows of, for telling a person which there are."""

from pathlib import Path

SYSFS = Path("/sys/class/video4linux")
RIBBON = ("unicam", "rp1-cfe")  # the CSI receivers of a Raspberry Pi up to 4, and of a 5
NOT_CAMERAS = ("bcm2835-codec", "bcm2835-isp", "pispbe", "rpivid", "rpi-hevc")  # a Pi's decoders and image processors
RIBBON_ADVICE = "a Raspberry Pi's ribbon camera, which OpenCV cannot read: run camera_ros, and use --camera ros"


def is_ribbon_camera(device: Path) -> bool:
    return _fact(device.resolve().name, "name").startswith(RIBBON)


def cameras_here() -> str:
    """One or two sentences. No device is opened."""
    numbers = sorted(int(entry.name[5:]) for entry in SYSFS.glob("video*") if entry.name[5:].isdecimal())
    names = {number: _fact(f"video{number}", "name") for number in numbers}
    usable = [
        f"{number} ({name or 'no name'})"
        for number, name in names.items()
        # A USB webcam has a second device, which carries only metadata.
        if not name.startswith(RIBBON + NOT_CAMERAS) and _fact(f"video{number}", "index") in ("0", "")
    ]
    sentences = [f"This computer's cameras are: {', '.join(usable)}."] if usable else []
    if any(name.startswith(RIBBON) for name in names.values()):
        sentences.append(f"This computer has {RIBBON_ADVICE}.")
    return " ".join(sentences) or "This computer shows no camera. In WSL or a container, use --camera page."


def _fact(device: str, name: str) -> str:
    try:
        return (SYSFS / device / name).read_text(errors="replace").strip()
    except OSError:
        return ""
