"""What a rig file says about its camera, for the commands that look at the board with no graph running."""

from collections.abc import Mapping
from typing import Any

from c4_graph.errors import UsageError
from c4_vision.watcher import Watcher

Sections = Mapping[str, Mapping[str, Any]]


def camera_source(given: str, sections: Sections) -> str:
    """Empty if there is no camera that can be opened from here."""
    source = given or str(sections.get("camera", {}).get("source", ""))
    return "" if source in ("none", "ros", "page") else source


def picture_size(sections: Sections) -> tuple[int, int]:
    camera = sections.get("camera", {})
    return camera.get("width", 640), camera.get("height", 480)


def new_watcher(game: str, sections: Sections) -> Watcher:
    vision = sections.get("vision", {})
    try:
        return Watcher.for_game(game, vision.get("colours"), mirrored=bool(vision.get("mirrored")))
    except (ValueError, TypeError) as error:
        raise UsageError(f"vision: {error}") from None
