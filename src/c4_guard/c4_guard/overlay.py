"""Draws what a lookout saw."""

from typing import Any

import cv2
import numpy as np

from c4_guard.background import Mask, Picture
from c4_guard.lookout import Lookout

WIDTH = 480
GREEN, RED, BLUE = (90, 200, 60), (40, 40, 235), (240, 170, 60)


def draw_overlay(picture: Picture, lookout: Lookout, held: bool) -> Picture:
    """The working space is outlined in green, or in red during a hold. The arm is blue, and an intruder red."""
    size = WIDTH, max(WIDTH * picture.shape[0] // picture.shape[1], 1)
    drawn = np.asarray(cv2.resize(picture, size), np.uint8)

    def shapes(mask: Mask) -> list[Any]:
        smooth = cv2.resize(mask.view(np.uint8) * np.uint8(255), size) > 127
        return list(cv2.findContours(smooth.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0])

    tinted = drawn.copy()
    for mask, colour in ((lookout.arm, BLUE), (lookout.intruder, RED)):
        cv2.drawContours(tinted, shapes(mask), -1, colour, cv2.FILLED)
    cv2.addWeighted(drawn, 0.5, tinted, 0.5, 0, drawn)
    cv2.drawContours(drawn, shapes(lookout.space.inside), -1, RED if held else GREEN, 2, cv2.LINE_AA)
    return drawn
