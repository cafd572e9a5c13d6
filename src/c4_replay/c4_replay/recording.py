"""One robot's part of a bag, as today's format would have it, whatever its namespace and whoever recorded it."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from c4_description.games import UPRIGHT, board_of
from c4_game import stored
from c4_game.events import Checkpoint
from c4_game.recording.bag_reader import Bag, BagError
from c4_game.recording.topics import BOARD, CAMERA, EVENTS, EVIDENCE, PICTURES, STATE, TOPICS, VISION_BOARD, full_name
from c4_rules import GAMES
from c4_rules.chip_colours import parse_colours

IMAGE_TYPES = ("sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage")
NOT_CAMERAS = ("vision/overlay", "vision/overlay/compressed", "guard/overlay/compressed", "sim/view/compressed")
OLD_COLOURS = "vision/colours"  # in format 2, whose views and states have no colours


class Recording:
    def __init__(self, bag: Bag, namespace: str, topics: dict[str, str]) -> None:
        self.bag, self.namespace = bag, namespace
        self.topics = topics  # the bag's name for each of ours that it has
        self.views = VISION_BOARD if VISION_BOARD in topics else BOARD  # the topic that vision spoke on
        said = bag.messages([full_name(namespace, OLD_COLOURS)])
        self._old_colours = [(time, names) for _, time, text in said if (names := _sound(getattr(text, "data", "")))]

    def read(self, *topics: str) -> Iterator[tuple[str, int, Any]]:
        """The topic, time and fields of each message on those of these topics that the bag has."""
        ours = {self.topics[topic]: topic for topic in topics if topic in self.topics}
        for name, time, message in self.bag.messages(ours):
            if ours[name] in (BOARD, VISION_BOARD, STATE) and not hasattr(message, "colours"):
                known = bisect_right(self._old_colours, time, key=lambda each: each[0])
                message.colours = list(self._old_colours[known - 1][1]) if known else []
            yield ours[name], time, message

    def game(self) -> str:
        return next((state.game for *_, state in self.read(STATE) if state.game in GAMES), "connect4")

    def has_loose_board(self) -> bool:
        """Whether vision read a flat board from the pieces that set-up had learnt, which a bag does not hold."""
        for *_, event in self.read(EVENTS):
            with suppress(ValueError):  # the other stages name a damaged event
                if isinstance(first := stored.decode(event.kind, event.fields), Checkpoint):
                    settings = first.state.settings
                    return settings.is_loose(settings.game) and board_of(settings.game) != UPRIGHT
        return False

    def colours(self) -> tuple[str, ...]:
        """The last that vision named, when it had learnt most. There are none if it named none."""
        if self._old_colours:
            return self._old_colours[-1][1]
        messages = self.read(self.views if self.views in self.topics else STATE)
        named = [_sound(" ".join(message.colours)) for *_, message in messages]
        return next(filter(None, reversed(named)), ())


def _sound(colours: str) -> tuple[str, ...]:
    with suppress(ValueError):  # as the other nodes ignored them
        return parse_colours(colours)
    return ()


def recordings_in(bag: Bag, camera: str = "") -> list[Recording]:
    """One for each robot. `camera` names the pictures' topic, and with that the robot, if there are several."""
    if bag.cut_off and not bag.topics:
        raise BagError("it was cut off before any message that can be read: copy it again")
    images = sorted(name for name, kind in bag.topics.items() if kind in IMAGE_TYPES and not name.endswith(NOT_CAMERAS))
    if camera and (camera := f"/{camera.lstrip('/')}") not in images:
        raise BagError(f"it has no pictures on {camera}; it has them on {', '.join(images) or 'no topic'}")
    spaces = _namespaces(bag, EVENTS) or _namespaces(bag, STATE) or _namespaces(bag, VISION_BOARD)
    spaces = spaces or _namespaces(bag, BOARD) or [""]
    if camera and len(spaces) > 1:
        spaces = [max(spaces, key=lambda space: len(space) if camera.startswith(f"{space}/") else -1)]
    recordings = []
    for space in spaces:
        names = {topic: full_name(space, topic) for topic in TOPICS}
        topics = {topic: name for topic, name in names.items() if bag.topics.get(name) == TOPICS[topic].type}
        own = [name for name in (full_name(space, CAMERA), names[PICTURES]) if name in images]
        if pictures := camera or next(iter(own), "") or (_only_camera(images) if len(spaces) == 1 else ""):
            topics[PICTURES] = pictures
        recordings.append(Recording(bag, space, topics))
    return recordings


def _namespaces(bag: Bag, topic: str) -> list[str]:
    names = [name for name, kind in bag.topics.items() if kind == TOPICS[topic].type and name.endswith(f"/{topic}")]
    return sorted(name.removesuffix(f"/{topic}") for name in names)


def _only_camera(images: list[str]) -> str:
    images = [name for name in images if not name.endswith(EVIDENCE)]
    cameras = [name for name in images if name.removesuffix("/compressed") not in set(images) - {name}]
    if len(cameras) > 1:
        raise BagError(f"it has several cameras: choose {' or '.join(cameras)} with --camera")
    return cameras[0] if cameras else ""
