"""Parts of the guard, on pictures that are simple enough to draw by rectangles."""

from types import SimpleNamespace

import numpy as np
import pytest

from c4_guard.background import Background
from c4_guard.onlookers import Onlookers

ALL = np.ones((120, 160), bool)
WALL, SKIN, TABLE = (120, 105, 95), (70, 100, 150), (180, 182, 190)


def room():
    picture = np.full((120, 160, 3), WALL, np.uint8)
    picture[10:35, 50:70], picture[50:] = SKIN, TABLE
    return picture


@pytest.mark.parametrize(("step", "is_hand"), [(3, True), (1, False)])
def test_a_thing_of_an_onlookers_colour_is_a_hand_if_it_comes_quickly(step, is_hand):
    picture, background = room(), Background.of(room(), ALL)
    onlookers = Onlookers(background, SimpleNamespace(afar=ALL, scale=170))
    for frame, length in enumerate(range(0, 31, step)):
        picture[:length, 76:90] = SKIN
        seen = background.compare(picture, ALL)
        unexplained = seen.differs & ~onlookers.among(seen.differs, seen, ~ALL, ~ALL, frame / 15)
    assert unexplained[5:30, 76:90].all() if is_hand else not unexplained.any()


def test_a_head_that_moves_as_quickly_is_no_hand():
    background = Background.of(room(), ALL)
    onlookers = Onlookers(background, SimpleNamespace(afar=ALL, scale=170))
    for frame in range(7):
        seen = background.compare(np.roll(room(), 3 * frame, axis=1), ALL)
        unexplained = seen.differs & ~onlookers.among(seen.differs, seen, ~ALL, ~ALL, frame / 15)
        assert not (unexplained[:, :-2] & unexplained[:, 1:-1] & unexplained[:, 2:]).any(), "only thin lines"


def test_a_lamp_that_turns_the_table_white_is_only_light_but_a_hand_still_shows():
    background, dazzled = Background.of(room(), ALL), (room() * (1.9, 1.85, 1.78)).clip(0, 255).astype(np.uint8)
    seen = background.compare(dazzled, ALL)
    assert not seen.differs.any()
    assert seen.low[0] == pytest.approx(background.low[0], abs=0.02), "the light is measured on the wall"
    dazzled[80:, 70:90] = SKIN
    assert background.compare(dazzled, ALL).differs[80:, 70:90].all()
