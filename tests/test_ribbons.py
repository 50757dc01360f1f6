"""A row is straightened square to its cards, even if it was traced badly."""

import numpy as np
import pytest
from pictures import RED, back, painted

from referee.table.geometry import CARD_LENGTH_MM, Pose
from referee.vision.backs.ribbons import Course, ribbons_along


@pytest.mark.parametrize("askew_degrees", [-12, 12])
@pytest.mark.parametrize("borderless", [False, True])
def test_a_course_that_is_traced_askew_is_set_square_to_the_cards(borderless, askew_degrees):
    cards = [(back(5, RED, borderless), Pose(100 + 22 * n, 150)) for n in range(5)]
    picture, askew = painted(cards, px_per_mm=1.2), np.radians(askew_degrees)
    middles = 1.2 * np.c_[np.linspace(68, 220, 9), np.full(9, 150)]
    rungs = np.tile([np.sin(askew), np.cos(askew)], (9, 1)) * 1.2 * CARD_LENGTH_MM / 2
    [(course, _)] = ribbons_along(picture, [Course(middles, rungs)])
    assert np.degrees(np.abs(np.arctan2(*course.rungs.T))).max() < 1.5
