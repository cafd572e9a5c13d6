"""The vision node: camera images in; the board, its status and an overlay out."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

import cv2
from std_msgs.msg import Header
from std_srvs.srv import Trigger

from c4_description.games import sheet_games
from c4_geometry.calibration import Calibrations
from c4_graph import clock
from c4_graph.camera_feed import CameraFeed, Transport
from c4_graph.checks import ignore
from c4_graph.diagnostics import Diagnostics
from c4_graph.errors import UsageError
from c4_graph.journal import Journal
from c4_graph.messages import header, refuse_trigger
from c4_graph.node import C4Node
from c4_graph.parameters import declare_journal, declare_settings
from c4_graph.qos import LATCHED, NEWEST
from c4_graph.run import run
from c4_graph.settings import about
from c4_interfaces.msg import BoardView, GameState
from c4_language import say
from c4_rules import GAMES, Colour
from c4_rules.chip_colours import LETTERS, parse_colours
from c4_vision.camera.frame_clock import FrameClock
from c4_vision.camera.frames import to_picture
from c4_vision.errors import words_for
from c4_vision.game_watcher import GameWatcher, watcher_for
from c4_vision.games import readable
from c4_vision.knocks.scene import StoredScenes
from c4_vision.loose.learnt import Learnt
from c4_vision.overlay import draw_overlay
from c4_vision.pixels import Picture
from c4_vision.reading import NO_REASON, Status
from c4_vision.ros.board_pose import BoardPose
from c4_vision.ros.following import Following
from c4_vision.ros.geometry import Geometry
from c4_vision.ros.messages import view_message
from c4_vision.ros.pictures import PicturePublisher
from c4_vision.ros.things import ThingsPublisher
from c4_vision.standing.learnt import Learnt as StandingLearnt
from c4_vision.watcher import Watcher

HEARTBEAT = 0.25  # s
WARM_UP = 2.0  # s for the first picture, because the camera starts when vision does
FAULTS = (Status.DARK, Status.FROZEN, Status.NO_CAMERA)
USUAL = (Status.OK, Status.SETTLING, Status.COVERED)


@dataclass(frozen=True)
class Settings:
    game: Annotated[
        str, about("The game whose board is read, until game/state names another", choices=tuple(GAMES))
    ] = "connect4"
    colours: Annotated[
        tuple[str, ...],
        about(f"The colours of the chips 1 and 2. Vision learns them unless you name two of: {', '.join(LETTERS)}"),
    ] = ("red", "yellow")
    mirrored: Annotated[bool, about("Whether the picture is mirrored, or the camera is behind the board")] = False
    frozen_after: Annotated[
        float,
        about(
            "How many seconds of one unchanging picture mean that the camera has frozen; 0 turns that check off", 0, 600
        ),
    ] = 2.0
    missing_after: Annotated[
        float, about("How many seconds without a picture mean that the camera has gone", 0.3, 600)
    ] = 2.0
    transport: Annotated[Transport, about("Which images to take; auto prefers raw")] = "auto"
    calibration: Calibrations = field(default_factory=Calibrations)
    scene: StoredScenes = field(default_factory=StoredScenes)
    loose: Learnt = field(default_factory=Learnt)
    standing: StandingLearnt = field(default_factory=StandingLearnt)
    scene_dir: Annotated[str, about("Where knocks are remembered, if not in journal_dir")] = ""


class VisionNode(C4Node):
    def __init__(self) -> None:
        super().__init__("vision")
        cv2.setNumThreads(1)  # On work this small, threads cost more than they save.
        self._settings = settings = declare_settings(self, Settings)
        self._game = settings.game
        self._named = settings.colours if "colours" in self.given else None
        self._journal = declare_journal(self)
        self._colours: tuple[str, ...] = ()  # as last learnt
        with suppress(ValueError):
            self._colours = parse_colours(str((self._journal.read() or {}).get("colours")))
        self._geometry = Geometry(self, settings.calibration, self._game)
        learnt = settings.loose.area or settings.standing.board
        self._things = ThingsPublisher(self, settings.loose, settings.standing, self._geometry) if learnt else None
        self._on_sheet = sheet_games() if self._things and settings.loose.sheet else ()
        try:
            self._watcher = self._watch(self._game)
        except ValueError as error:
            raise UsageError(str(error)) from None
        self._colours = self._named or self._watcher.colours

        self._header = header(self)
        self._picture: Picture | None = None
        self._frame_clock = FrameClock()
        self._seen_at = clock.now(self)  # the newest usable frame, or the start
        self._refusal = NO_REASON  # why a frame since then was of no use
        self._frame_ms = 0.0
        self._shown: tuple[object, ...] = ()
        self._message = BoardView()
        self._diagnostics = Diagnostics(self)
        self._views = self.create_publisher(BoardView, "board", NEWEST)
        self._calls = self.create_publisher(Header, "vision/called_empty", LATCHED)
        self._overlays = PicturePublisher(self, "vision/overlay")
        self._board_pose = BoardPose(self, self._geometry, settings.scene, self._notes("scene", settings.scene_dir))
        self._following = Following(self, self._notes("corners"))
        self._equip()
        self._feed = CameraFeed(self, "camera/image_raw", settings.transport, self._on_frame)
        self.create_subscription(GameState, "game/state", self._on_game, LATCHED)
        self.create_service(Trigger, "vision/call_empty", self._call_empty)
        clock.every(self, HEARTBEAT, self._beat)

    def _notes(self, name: str, folder: str = "") -> Journal:
        folder = folder or self.get_parameter("journal_dir").value
        return Journal(Path(folder, f"{self.get_name()}_{name}.json") if folder else None, self.get_logger().warning)

    def _equip(self) -> None:
        self._following.use(self._watcher)
        if isinstance(self._watcher, Watcher):
            self._watcher.surveyor = self._board_pose.surveyor(self._game)

    def _watch(self, game: str) -> Watcher | GameWatcher:
        options = {name: getattr(self._settings, name) for name in ("mirrored", "frozen_after", "missing_after")}
        if self._things and (reader := self._things.use(game)):
            return Watcher(reader, **options)
        watcher = watcher_for(game, self._named, **options)
        if isinstance(watcher, Watcher) and self._colours and not self._named:
            watcher.start_from(self._colours)
        return watcher

    def _on_game(self, state: GameState) -> None:
        if state.game != self._game and state.game not in (*readable(), *self._on_sheet):
            ignore(self, "game/state", f"vision cannot read {state.game[:40]!r}")
            return
        changed, missing = state.game != self._game, self._watcher.view.status is Status.NO_CAMERA
        if changed:
            self._geometry.use(state.game)
            self._game, self._watcher = state.game, self._watch(state.game)
            self._equip()
        if self._things:
            self._things.hear(state)
        self._following.hear(state)
        if isinstance(self._watcher, Watcher) and state.to_move in tuple(Colour):
            self._watcher.expect(state.to_move, state.ply)
        if changed and self._picture is not None and not missing:  # or the camera would be missing until its next frame
            with self._ignoring_bad_frames():
                self._watcher.see(self._picture, self._frame_clock.time)

    def _call_empty(self, _: Any, response: Any) -> Any:
        view = self._watcher.view
        if isinstance(self._watcher, GameWatcher):
            return refuse_trigger(response, say("vision-empty-needs-holes"))
        if self._watcher.call_empty():
            self._calls.publish(self._header)
            return Trigger.Response(success=True, message="I will take this as the empty board.")
        if self._watcher.sees_chips:
            return refuse_trigger(response, say("vision-empty-has-chips"))
        if view.status is Status.OK:
            return refuse_trigger(response, say("vision-empty-needs-holes"))
        return refuse_trigger(response, say("vision-empty-needs-view") + view.reason)

    def _on_frame(self, message: Any) -> None:
        started = time.perf_counter()
        stamped = message.header
        if not (stamped.stamp.sec or stamped.stamp.nanosec):  # Some drivers do not stamp.
            stamped = header(self, stamped.frame_id)
        taken = self._frame_clock.take(stamped.stamp.sec + stamped.stamp.nanosec * 1e-9, clock.now(self))
        with self._ignoring_bad_frames():
            picture = to_picture(message)
            self._geometry.see(stamped, (picture.shape[1], picture.shape[0]))
            if self._things:
                self._things.see(picture, stamped)
            self._watcher.see(picture, taken)
            self._picture, self._header, self._seen_at, self._refusal = picture, stamped, clock.now(self), NO_REASON
            self._frame_ms = 1000 * (time.perf_counter() - started)
        if not self._refusal:
            self._publish(stamped)

    @contextmanager
    def _ignoring_bad_frames(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # OpenCV and numpy have many ways to fail on a picture of an odd shape
            self._refusal = words_for(error, "vision-image-unusable")
            ignore(self, "camera/image_raw", self._refusal)

    def _beat(self) -> None:
        now = clock.now(self)
        self._seen_at = min(self._seen_at, now)  # simulated time starts again with a bag
        silence = now - self._seen_at
        if silence >= HEARTBEAT:
            self._feed.retune()
            if self._picture is None and silence < WARM_UP:
                return
            # Until the camera counts as missing, the old view is repeated under its old stamp.
            missing = self._watcher.wait(silence, self._refusal).status is Status.NO_CAMERA
            self._publish(header(self) if missing else self._header)

    def _publish(self, stamped: Header) -> None:
        self._board_pose.publish()
        if self._named is None and self._watcher.colours != self._colours:
            self._colours = self._watcher.colours
            self._journal.write({"colours": " ".join(self._colours)})
        view = self._watcher.view
        if view.status in (Status.OK, Status.COVERED):
            self._geometry.board_seen()
        shown = (self._game, replace(view, stamp=0.0), self._colours)
        if shown != self._shown:  # Most frames show nothing new, and a message is slow to build.
            self._shown, self._message = shown, view_message(view, self._game, stamped, self._colours)
        self._message.header = stamped
        self._views.publish(self._message)
        if view.status in USUAL:
            self._diagnostics.ok(self._message.reason or "The board is steady.", frame_ms=round(self._frame_ms, 1))
        else:
            report = self._diagnostics.error if view.status in FAULTS else self._diagnostics.warn
            report(view.status.value, self._message.reason)
        if self._picture is not None and self._overlays.wanted:
            try:
                self._overlays.publish(draw_overlay(self._picture, self._watcher.reading), stamped)
            except Exception as error:  # such as one too wide for a JPEG
                self.get_logger().warning(f"This picture gets no overlay: {error!r}", throttle_duration_sec=5)


def main() -> None:
    run(VisionNode)


if __name__ == "__main__":
    main()
