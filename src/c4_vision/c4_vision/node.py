"""The vision node: camera images in; the board, its status and an overlay out."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import cv2
from rclpy.node import Node
from std_msgs.msg import Header, String
from std_srvs.srv import Trigger

from c4_graph import clock
from c4_graph.diagnostics import Diagnostics
from c4_graph.errors import UsageError
from c4_graph.messages import header
from c4_graph.parameters import declare, declare_journal, overrides
from c4_graph.qos import LATCHED, NEWEST
from c4_graph.run import run
from c4_interfaces.msg import BoardView, GameState
from c4_rules import COLOUR_NAMES, Colour
from c4_rules.chip_colours import LETTERS, parse_colours
from c4_vision.camera.files import PictureError
from c4_vision.camera.frame_clock import FrameClock
from c4_vision.camera.frames import to_picture
from c4_vision.connect4.reader import ChipReader
from c4_vision.games import READERS
from c4_vision.overlay import draw_overlay
from c4_vision.reading import Picture, Status
from c4_vision.ros.camera_feed import TRANSPORTS, CameraFeed
from c4_vision.ros.messages import view_message
from c4_vision.ros.pictures import PicturePublisher
from c4_vision.ros.warnings import describe, warn
from c4_vision.watcher import Watcher

HEARTBEAT = 0.25  # s
FAULTS = (Status.DARK, Status.FROZEN, Status.NO_CAMERA)
USUAL = (Status.OK, Status.SETTLING, Status.COVERED)


class VisionNode(Node):
    def __init__(self) -> None:
        super().__init__("vision")
        cv2.setNumThreads(1)  # On work this small, threads cost more than they save.
        self._game = declare(
            self,
            "game",
            "connect4",
            "The game whose board is read, until game/state names another",
            choices=list(READERS),
        )
        self._declare_watcher()
        self._journal = declare_journal(self)
        self._colours: tuple[str, ...] = ()  # as last published
        with suppress(ValueError):
            self._colours = parse_colours(str((self._journal.read() or {}).get("colours")))
        try:
            self._watcher = self._watch(self._game)
        except ValueError as error:
            raise UsageError(str(error)) from None
        transport = declare(self, "transport", "auto", "Which images to take; auto prefers raw", choices=TRANSPORTS)

        self._header = header(self)
        self._picture: Picture | None = None
        self._frame_clock = FrameClock()
        self._seen_at = clock.now(self)  # the newest usable frame
        self._refusal = ""  # why a frame since then was of no use
        self._frame_ms = 0.0
        self._shown: tuple[object, ...] = ()
        self._message = BoardView()
        self._diagnostics = Diagnostics(self)
        self._views = self.create_publisher(BoardView, "board", NEWEST)
        self._colour_names = self.create_publisher(String, "vision/colours", LATCHED)
        self._calls = self.create_publisher(Header, "vision/called_empty", LATCHED)
        self._publish_colours()
        self._overlays = PicturePublisher(self, "vision/overlay")
        self._feed = CameraFeed(self, "camera/image_raw", transport, self._on_frame)
        self.create_subscription(GameState, "game/state", self._on_game, LATCHED)
        self.create_service(Trigger, "vision/call_empty", self._call_empty)
        clock.every(self, HEARTBEAT, self._beat)

    def _declare_watcher(self) -> None:
        meaning = f"The colours of the chips 1 and 2. Vision learns them unless you name two of: {', '.join(LETTERS)}"
        colours = declare(self, "colours", [*COLOUR_NAMES], meaning)
        self._named = tuple(colours) if "colours" in overrides(self) else None
        self._options: dict[str, Any] = {
            "mirrored": declare(
                self, "mirrored", False, "Whether the picture is mirrored, or the camera is behind the board"
            ),
            "frozen_after": declare(
                self,
                "frozen_after",
                2.0,
                "How many seconds of one unchanging picture mean that the camera has frozen; 0 turns that check off",
                limits=(0, 600),
            ),
            "missing_after": declare(
                self,
                "missing_after",
                2.0,
                "How many seconds without a picture mean that the camera has gone",
                limits=(0.3, 600),
            ),
        }

    def _watch(self, game: str) -> Watcher:
        if self._named is not None or not self._colours:
            return Watcher.for_game(game, self._named, **self._options)
        reader = READERS[game]("")
        if isinstance(reader, ChipReader):  # It goes on learning, from what is known.
            reader.pieces = reader.colours = "".join(LETTERS[name] for name in self._colours)
        return Watcher(reader, **self._options)

    def _on_game(self, state: GameState) -> None:
        if state.game not in READERS:
            warn(self, f"Ignoring a state of {state.game[:40]!r}, because vision cannot read that game.")
            return
        changed, missing = state.game != self._game, self._watcher.view.status is Status.NO_CAMERA
        if changed:
            self._game, self._watcher = state.game, self._watch(state.game)
        if state.to_move in tuple(Colour):
            self._watcher.expect(state.to_move)
        if changed and self._picture is not None and not missing:  # or the camera would be missing until its next frame
            with self._ignoring_bad_frames():
                self._watcher.see(self._picture, self._frame_clock.time)

    def _call_empty(self, _: Any, response: Any) -> Any:
        view = self._watcher.view
        response.success = self._watcher.call_empty()
        if response.success:
            self._calls.publish(self._header)
            response.message = "I will take this as the empty board."
        elif self._watcher.sees_chips:
            response.message = "I can plainly see chips in the board. Take them out, or move what is behind it."
        elif view.status is Status.OK:
            response.message = "Only a board with holes can be called empty."
        else:
            response.message = f"I need to see the whole board first. {view.reason}"
        return response

    def _on_frame(self, message: Any) -> None:
        started = time.perf_counter()
        stamped = message.header
        if not (stamped.stamp.sec or stamped.stamp.nanosec):  # Some drivers do not stamp.
            stamped = header(self, stamped.frame_id)
        taken = self._frame_clock.take(stamped.stamp.sec + stamped.stamp.nanosec * 1e-9, clock.now(self))
        with self._ignoring_bad_frames():
            picture = to_picture(message)
            self._watcher.see(picture, taken)
            self._picture, self._header, self._seen_at, self._refusal = picture, stamped, clock.now(self), ""
            self._frame_ms = 1000 * (time.perf_counter() - started)
        if not self._refusal:
            self._publish(stamped)

    @contextmanager
    def _ignoring_bad_frames(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # OpenCV and numpy have many ways to fail on a picture of an odd shape
            known = isinstance(error, PictureError)
            self._refusal = str(error) if known else f"Vision cannot use the camera's picture: {describe(error)}"
            warn(self, f"Ignoring a frame. {self._refusal}")

    def _beat(self) -> None:
        now = clock.now(self)
        self._seen_at = min(self._seen_at, now)  # simulated time starts again with a bag
        silence = now - self._seen_at
        if silence >= HEARTBEAT:
            self._feed.retune()
            # Until the camera counts as missing, the old view is repeated under its old stamp.
            missing = self._watcher.wait(silence, self._refusal).status is Status.NO_CAMERA
            self._publish(header(self) if missing else self._header)

    def _publish_colours(self) -> None:
        self._colours = self._named or self._watcher.colours
        self._colour_names.publish(String(data=" ".join(self._colours)))

    def _publish(self, stamped: Header) -> None:
        if self._named is None and self._watcher.colours != self._colours:
            self._journal.write({"colours": " ".join(self._watcher.colours)})
            self._publish_colours()
        view = self._watcher.view
        shown = (self._game, view.status, view.reason, view.cells, view.confidence, view.covered)
        if shown != self._shown:  # Most frames show nothing new, and a message is slow to build.
            self._shown, self._message = shown, view_message(view, self._game, stamped)
        self._message.header = stamped
        self._views.publish(self._message)
        if view.status in USUAL:
            self._diagnostics.ok(view.reason or "The board is steady.", frame_ms=round(self._frame_ms, 1))
        else:
            (self._diagnostics.error if view.status in FAULTS else self._diagnostics.warn)(
                view.status.value, view.reason
            )
        if self._picture is not None and self._overlays.wanted:
            try:
                self._overlays.publish(draw_overlay(self._picture, self._watcher.reading), stamped)
            except Exception as error:  # such as one too wide for a JPEG
                warn(self, f"This picture gets no overlay: {describe(error)}")


def main() -> None:
    run(VisionNode)


if __name__ == "__main__":
    main()
