"""What the robot and its table look like: each arm's URDF, the table's sizes, and viewers' layouts."""

from pathlib import Path

_URDFS = Path(__file__).parent / "urdf"
ARMS = tuple(sorted(path.stem for path in _URDFS.glob("*.urdf")))
TOOL_FRAME = "gripper_frame_link"  # between the finger tips, with Z along the fingers


def urdf_path(name: str) -> Path:
    """The URDF of one of the `ARMS`."""
    if name not in ARMS:
        raise ValueError(f"There is no arm {name[:40]!r}. Try one of {', '.join(ARMS)}.")
    return _URDFS / f"{name}.urdf"
