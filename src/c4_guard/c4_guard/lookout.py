"""One calibrated camera's watch over the arm's working space. It reads no clock."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from c4_geometry.body import Body
from c4_geometry.camera import Array, Camera
from c4_geometry.shapes import Shape
from c4_geometry.things import Look
from c4_graph.stillness import shrunk, small_size
from c4_guard import holds
from c4_guard.background import Background, Comparison, Mask, Picture
from c4_guard.onlookers import Onlookers
from c4_guard.pieces import Pieces
from c4_guard.regions import CARRIED, Motion, Silhouette, Space
from c4_language import Problem

# What is thinner than a hand, and does not come in over the picture's edge, is taken for a piece.
THICK = 0.04  # m
THICKEST = 0.07  # m, among standing pieces, each of which may seem twice as thick as it is
HAND = 0.1  # m long
LEAST_AREA = 0.0015  # m^2 of something that does come in over the edge
CHIP_AREA = 0.003  # m^2 that a chip may seem to cover, with its blur
STACK = 0.05  # m; a stack of pieces, with its blur, is thinner than this
SETTLED = 4.0  # s of a hold, after which a stack or a knocked board is learnt
DARK = 20  # of 255
PLAIN = 12  # grey levels; a picture with no edge as sharp as this shows nothing
STILL = 8  # grey levels by which a pixel may change unnoticed
NEW_SCENE = 0.1  # of the picture; when so much changes, the first look begins again
FIRST_LOOK = 0.6  # s
FROZEN = 0.5  # s of one picture
NO_PICTURES = 0.75  # s
CLEAR = 0.5  # s for which the space must be clear, before the arm carries on
LEARN = 1.0  # s between lessons. A piece must lie still from one to the next
_SQUARE = np.ones((3, 3), np.uint8)


class Lookout:
    def __init__(
        self,
        body: Body,
        camera: Camera,
        points: Array,
        motion: Motion,
        background: Background | None = None,
        doubt: float = 0.0,
        carried: Shape = CARRIED,
    ) -> None:
        """`points` are as in WorkingSpace. `background` is what an earlier lookout at this camera had learnt.

        `doubt` is how many metres a camera that is only guessed may put the arm out.
        """
        self.camera, self._motion, self._small = camera, motion, camera.resized(small_size(*camera.size))
        self._silhouette = Silhouette(body, self._small, doubt, carried)
        self._pieces = Pieces(self._small)
        self.watch(points)
        nothing = np.zeros(self._small.size[::-1], bool)
        self.background = background if background and background.known.shape == nothing.shape else None
        self.lessons = 0  # how often the background has gained something
        self.arm, self.intruder = nothing, nothing  # in the last picture
        self._was_strange = nothing  # at the last lesson
        self._hold: Problem | None = holds.STARTING
        self._last = self._judged = self._at_lesson = np.zeros((*nothing.shape, 3), np.uint8)
        self._poses: object = None
        self._live = False  # a real camera never gives one picture twice, but a film of a still scene may
        self._seen_at = self._changed_at = self._lesson_at = self._began = self._troubled_at = -math.inf
        self._intruded_at = math.inf

    def watch(self, points: Array) -> None:
        self.space, self._table = Space(self._small, points), float(points[:, 2].min())
        self._onlookers: Onlookers | None = None
        self._wrist = _disc(THICK / 2 * self.space.scale)
        # In front of an onlooker's clothes a glove may not show, so there its arm counts from further off.
        self._near = self.space.inside | (_grown(self.space.inside, round(HAND * self.space.scale)) & self.space.afar)

    def hear(self, look: Look) -> None:
        """Takes vision's word about standing pieces."""
        self._pieces.hear(look, self._table)

    def hold(self, now: float) -> Problem | None:
        """Why the arm must not move."""
        if now - self._seen_at > NO_PICTURES:
            return holds.NO_PICTURES
        return holds.OBSTACLE if self._hold is holds.HAND and now - self._intruded_at > holds.STAYS else self._hold

    def accept(self, now: float) -> None:
        """Takes a person's word that what has stayed in view belongs there."""
        if self.hold(now) is holds.OBSTACLE:
            self.background, self._hold = None, holds.STARTING

    def see(self, picture: Picture, stamp: float) -> None:
        if 0 <= self._seen_at - stamp < NO_PICTURES:  # a camera that has stalled repeats itself
            return
        if stamp < self._seen_at:  # the clock was set back
            self._changed_at = self._lesson_at = self._began = self._troubled_at = -math.inf
        self._seen_at, poses = stamp, self._motion.around(stamp)
        small = shrunk(picture, self._small.size)
        moved, self._poses = poses != self._poses, poses
        if cv2.norm(small, self._last, cv2.NORM_INF):
            self._live |= math.isfinite(self._changed_at)
            self._last, self._changed_at = small, stamp
        else:
            self._live |= moved
        quiet = not (moved or self._hold) and stamp - self._lesson_at < LEARN
        if self._live and stamp - self._changed_at > FROZEN:
            trouble: Problem | None = _blindness(small) or holds.FROZEN
        elif quiet and cv2.norm(small, self._judged, cv2.NORM_INF) < STILL:
            return
        else:
            self._judged = small
            trouble = _blindness(small) or (self._judge(small, poses, stamp) if poses else holds.NO_JOINTS)
        if trouble is holds.HAND and self._hold is not holds.HAND:
            self._intruded_at = stamp
        if trouble:
            self._hold, self._troubled_at = trouble, stamp
        elif stamp - self._troubled_at >= CLEAR:
            self._hold = None

    def _judge(self, small: Picture, poses: tuple[tuple[float, ...], ...], stamp: float) -> Problem | None:
        self.arm = self._silhouette.over(poses)
        visible = ~self.arm
        if self.background is None:
            self.background, self._began, self._onlookers = Background.of(small, visible), stamp, None
        background = self.background
        seen = background.compare(small, visible)
        if stamp - self._began < FIRST_LOOK and seen.differs.mean() > NEW_SCENE:
            self.background = None
        if stamp - self._began < FIRST_LOOK - CLEAR or self.background is None:
            return holds.STARTING
        strange = _opened(seen.differs | seen.rough)
        self._onlookers = self._onlookers or Onlookers(background, self.space)
        strange = _opened(strange & ~self._onlookers.among(strange, seen, self.arm, self.intruder, stamp))
        bodies, self.intruder = self._bodies(strange, seen.differs)
        if self.intruder.any() and self._pieces.moved.any() and not _rim(self.intruder).any():
            bodies, self.intruder = self._bodies(_opened(strange & ~self._pieces.moved), seen.differs)
        if stamp - self._lesson_at >= LEARN:
            self._learn(background, seen, small, bodies, strange)
            self._onlookers.refresh()
            self._lesson_at = stamp
        if self.intruder.any():
            return holds.HAND
        if not self._hold and (uncovered := visible & ~background.known & ~_grown(bodies, 4)).any():
            background.learn(seen, uncovered)
            self.lessons += 1
        return None

    def _bodies(self, strange: Mask, differs: Mask) -> tuple[Mask, Mask]:
        """All that is no mere piece, and those of them that reach into the working space."""
        if not strange.any():
            return strange, strange
        count, joined = cv2.connectedComponents(_grown(strange, 2).view(np.uint8))
        places = np.flatnonzero(strange)
        labels = np.asarray(joined, np.int32).take(places)

        def pixels(where: Mask) -> NDArray[np.intp]:
            return np.bincount(labels[where.take(places)], minlength=count)

        palm = _disc(min(max(THICK, 2 * self._pieces.widest), THICKEST) * self.space.scale)
        # Where a hand covers a board's line, it may have that line's colour.
        solid = cv2.morphologyEx(strange.view(np.uint8), cv2.MORPH_CLOSE, _SQUARE[:2, :2])
        palms = cv2.erode(solid, palm, borderValue=(0,)).view(bool)
        wrists = cv2.erode(strange.view(np.uint8), self._wrist, borderValue=(0,)).view(bool)
        least = LEAST_AREA * self.space.scale**2
        # An onlooker who moves at the picture's edge leaves only slivers.
        attached = (pixels(_rim(strange)) > 0) & (pixels(wrists | ~self.space.afar) > 0)
        is_body = ((pixels(palms) > 0) | ((pixels(strange) > least) & attached)) & (pixels(differs) > least / 2)
        if self._hold is None:  # a chip that has fallen towards the camera may seem as thick as a hand
            is_body &= attached | (pixels(strange) > CHIP_AREA * self.space.scale**2)
        within = (pixels(self.space.inside) > least / 4) | (attached & (pixels(self._near) > least))
        bodies, intruder = np.zeros_like(strange), np.zeros_like(strange)
        bodies.put(places, is_body[labels])
        intruder.put(places, (is_body & within)[labels])
        return bodies, intruder

    def _learn(self, background: Background, seen: Comparison, small: Picture, bodies: Mask, strange: Mask) -> None:
        """Pieces are learnt. A hand is not, however still it keeps."""
        still = cv2.cvtColor(cv2.absdiff(small, self._at_lesson), cv2.COLOR_BGR2GRAY) < 2 * STILL
        self._at_lesson, usable = small, ~self.arm & background.known
        new = np.zeros_like(still)
        if self.intruder.any():
            count, labels = cv2.connectedComponents(_grown(self.intruder, 1).view(np.uint8))
            for part in (labels == label for label in range(1, count)):
                if still[part].mean() > 0.8 and self._is_harmless(background, seen, part, usable):
                    new |= _grown(part, 1)
        else:
            background.follow(seen, usable & ~seen.differs)
            # A hand of the table's colour seems still even as it comes, but it was not there at the last lesson.
            new = _grown(strange & self._was_strange & still, 1) & ~_grown(bodies, 4)
            self._pieces.moved &= ~(usable & (new | ~strange))
        self._was_strange = strange
        if (new := new & usable).any():
            background.learn(seen, new)
            self.lessons += 1

    def _is_harmless(self, background: Background, seen: Comparison, part: Mask, usable: Mask) -> bool:
        """Whether a still intruder is only the place that a thing has left, a stack of pieces, or a knocked board."""
        attached, scale = _rim(part).any(), self.space.scale
        # Only an arm or a small thing can go, since a board that seems to have gone is more likely hidden.
        may_go = attached or part.sum() < 10 * LEAST_AREA * scale**2
        if may_go and background.has_gone(seen, part & _grown(~part, 3) & usable):
            return True
        if attached or self._hold is not holds.HAND or self._seen_at - self._intruded_at < SETTLED:
            return False
        depth = cv2.distanceTransform((part & self.intruder).view(np.uint8), cv2.DIST_L2, 3).max()
        return bool(2 * depth - 1 < STACK * scale) or background.has_shifted(seen, part & usable)


def _blindness(small: Picture) -> Problem | None:
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, _SQUARE)
    if np.count_nonzero(grey > DARK) < 0.01 * grey.size or np.count_nonzero(edges > PLAIN) < 0.002 * grey.size:
        return holds.COVERED
    return None


def _disc(pixels: float) -> Picture:
    across = max(round(pixels), 3)
    y, x = np.indices((across, across)) - (across - 1) / 2
    return np.asarray(np.hypot(x, y) <= across / 2, np.uint8)


def _opened(mask: Mask) -> Mask:
    """Without lines and specks."""
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, _SQUARE).view(bool)


def _grown(mask: Mask, pixels: int) -> Mask:
    return cv2.dilate(mask.view(np.uint8), _SQUARE, iterations=pixels).view(bool)


def _rim(mask: Mask) -> Mask:
    """The part of it along the picture's edge."""
    rim = mask.copy()
    rim[1:-1, 1:-1] = False
    return rim
