"""Finds each robot's topics in a bag, whatever its namespace and whoever recorded it."""

from dataclasses import dataclass

from c4_game.recording.bag_reader import Bag, BagError
from c4_game.recording.topics import BOARD, CAMERA, EVENTS, EVIDENCE, PICTURES, STATE, TOPICS, VISION_BOARD, full_name

IMAGE_TYPES = ("sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage")
NOT_CAMERAS = ("vision/overlay", "vision/overlay/compressed", "sim/view/compressed")


@dataclass(frozen=True)
class Robot:
    namespace: str
    topics: dict[str, str]  # the bag's name for each of ours that it has

    @property
    def views(self) -> str | None:
        return self.topics.get(VISION_BOARD) or self.topics.get(BOARD)


def robots_in(bag: Bag, camera: str = "") -> list[Robot]:
    """`camera` names the pictures' topic, and with that the robot, if there are several."""
    images = sorted(name for name, kind in bag.topics.items() if kind in IMAGE_TYPES and not name.endswith(NOT_CAMERAS))
    if camera and (camera := f"/{camera.lstrip('/')}") not in images:
        raise BagError(f"it has no pictures on {camera}; it has them on {', '.join(images) or 'no topic'}")
    spaces = _namespaces(bag, EVENTS) or _namespaces(bag, STATE) or _namespaces(bag, VISION_BOARD)
    spaces = spaces or _namespaces(bag, BOARD) or [""]
    if camera and len(spaces) > 1:
        spaces = [max(spaces, key=lambda space: len(space) if camera.startswith(f"{space}/") else -1)]
    robots = []
    for space in spaces:
        names = {topic: full_name(space, topic) for topic in TOPICS}
        topics = {topic: name for topic, name in names.items() if bag.topics.get(name) == TOPICS[topic].type}
        own = [name for name in (full_name(space, CAMERA), names[PICTURES]) if name in images]
        if pictures := camera or next(iter(own), "") or (_only_camera(images) if len(spaces) == 1 else ""):
            topics[PICTURES] = pictures
        robots.append(Robot(space, topics))
    return robots


def _namespaces(bag: Bag, topic: str) -> list[str]:
    names = [name for name, kind in bag.topics.items() if kind == TOPICS[topic].type and name.endswith(f"/{topic}")]
    return sorted(name.removesuffix(f"/{topic}") for name in names)


def _only_camera(images: list[str]) -> str:
    images = [name for name in images if not name.endswith(EVIDENCE)]
    cameras = [name for name in images if name.removesuffix("/compressed") not in set(images) - {name}]
    if len(cameras) > 1:
        raise BagError(f"it has several cameras: choose {' or '.join(cameras)} with --camera")
    return cameras[0] if cameras else ""
