"""Patches of a piece's colour are pieces only if they have its shape."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from c4_vision.loose.learnt import Piece
from c4_vision.loose.outlines import pieces_in
from c4_vision.loose.plan import PIXEL

FROM_ABOVE = SimpleNamespace(lean=lambda *_: 0j, points=lambda pixel: complex(*pixel) * PIXEL)
DRAUGHT = Piece((255.0, 0.0, 0.0), 22.6 * PIXEL, 0.007, True)


@pytest.mark.parametrize(("radii", "count"), [((11, 11), 1), ((9, 9), 1), ((12, 7), 0), ((7, 7), 0)])
def test_a_piece_may_look_smaller_in_glare_but_not_oval_as_on_its_edge(radii, count):
    patch = cv2.ellipse(np.zeros((50, 50), np.uint8), (25, 25), radii, 0, 0, 360, 1, cv2.FILLED)
    assert len(pieces_in(FROM_ABOVE, patch, (0, 0), 1, DRAUGHT)) == count
