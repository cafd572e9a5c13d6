"""Finds the corners of a scene's background again in a new picture. A knocked camera moves all of them."""

from dataclasses import dataclass

import cv2
import numpy as np

from c4_geometry.camera import Array
from c4_vision.knocks.scene import WIDTH, Scene
from c4_vision.pixels import Picture, as_bytes

# Lengths are in pixels of the small picture.
MOST = 150
HALF = 6  # of a patch
SEARCH = 36
ALIKE = 0.85  # the correlation of two views of one patch
IN_PLACE = 0.35
FEWEST = 5
SPREAD = 30  # a camera that turns about its axis leaves one spot in place
BOARD = 1.6  # the size of a board with its funnel and feet, to that of its corner cells' outline


@dataclass(frozen=True, eq=False)
class Landmarks:
    """Pixels of the camera's own pictures."""

    before: Array
    after: Array
    pixel: float  # the size of one of the small picture's

    @property
    def are_still(self) -> bool:
        """Most may have moved, because the arm, people and the board's shadow have corners too."""
        kept = self.before[np.linalg.norm(self.after - self.before, axis=1) < IN_PLACE * self.pixel]
        return len(kept) >= max(FEWEST, len(self.before) / 6) and np.ptp(kept, axis=0).max() > SPREAD * self.pixel


def find_again(scene: Scene, picture: Picture) -> Landmarks:
    """`picture` is a small one."""
    pixel = scene.camera.size[0] / WIDTH
    if scene.picture is None:
        return Landmarks(np.empty((0, 2)), np.empty((0, 2)), pixel)
    old, new = _even(scene.picture), _even(picture)
    board = scene.camera.project(scene.corners[[0, 1, 3, 2]]) / pixel
    allowed = np.zeros_like(old)
    allowed[HALF:-HALF, HALF:-HALF] = 255
    cv2.fillConvexPoly(allowed, (BOARD * board - (BOARD - 1) * board.mean(axis=0)).astype(np.int32), (0,))
    corners = cv2.goodFeaturesToTrack(old, MOST, 0.02, HALF, mask=allowed, blockSize=5)
    pairs = []
    for x, y in () if corners is None else corners[:, 0].astype(int):
        patch = old[y - HALF : y + HALF + 1, x - HALF : x + HALF + 1]
        left, top = max(x - HALF - SEARCH, 0), max(y - HALF - SEARCH, 0)
        around = new[top : y + HALF + SEARCH + 1, left : x + HALF + SEARCH + 1]
        _, best, _, (across, down) = cv2.minMaxLoc(cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED))
        if best > ALIKE:
            pairs.append([(x, y), (left + across + HALF, top + down + HALF)])
    before, after = np.array(pairs, np.float32).reshape(-1, 2, 2).transpose(1, 0, 2).copy()
    if pairs:
        window = (2 * HALF + 1,) * 2
        after[:] = cv2.calcOpticalFlowPyrLK(
            old, new, before, after, winSize=window, maxLevel=0, flags=cv2.OPTFLOW_USE_INITIAL_FLOW
        )[0]
    return Landmarks((before.astype(float) + 0.5) * pixel - 0.5, (after.astype(float) + 0.5) * pixel - 0.5, pixel)


def _even(picture: Picture) -> Picture:
    """The same in any light: each pixel against its surroundings."""
    logs = np.log(cv2.GaussianBlur(picture.astype(np.float32), (0, 0), 0.8) + 8)
    return as_bytes((128 + 127 * np.tanh(3 * (logs - cv2.GaussianBlur(logs, (0, 0), 3)))).astype(np.uint8))
