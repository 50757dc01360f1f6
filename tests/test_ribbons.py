"""Straightening a row, and weighing the ways to cut it into cards."""

import numpy as np
import pytest
from pictures import RED, back, painted

from referee.table.geometry import CARD_LENGTH_MM, Pose
from referee.vision import model_io
from referee.vision.backs.cuts import Cuts
from referee.vision.backs.ribbons import Course, ribbons_along
from referee.vision.backs.sequence import SIGNS, Evidence


@pytest.mark.parametrize("askew_degrees", [-12, 12])
@pytest.mark.parametrize("borderless", [False, True])
def test_a_course_that_is_traced_askew_is_set_square_to_the_cards(borderless, askew_degrees):
    cards = [(back(5, RED, borderless), Pose(100 + 22 * n, 150)) for n in range(5)]
    picture, askew = painted(cards, px_per_mm=1.2), np.radians(askew_degrees)
    middles = 1.2 * np.c_[np.linspace(68, 220, 9), np.full(9, 150)]
    rungs = np.tile([np.sin(askew), np.cos(askew)], (9, 1)) * 1.2 * CARD_LENGTH_MM / 2
    [(course, _)] = ribbons_along(picture, [Course(middles, rungs)])
    assert np.degrees(np.abs(np.arctan2(*course.rungs.T))).max() < 1.5


@pytest.mark.parametrize("faint_vote", [0.45, 0.55])
def test_a_short_row_is_spaced_like_the_photos_other_rows(faint_vote):
    places = np.array([-0.5, 50, 66, 82, 98, 144, 199.5])  # three strips of 22 mm, and a top card
    cells = np.zeros((200, model_io.RIBBON_OUTPUTS))
    cells[:, model_io.EDGE_OPENS] = np.where(np.arange(200) < 120, 9, -9)
    cells[:, model_io.SIDEWAYS] = 9
    cuts = Cuts(None, cells, places, np.array([0, 1, faint_vote, 1, 1, 1, 0]))
    evidence = Evidence(None, cuts, np.zeros((len(places), 2)), cells, np.full(10, 22.0))
    signs = dict(zip(SIGNS, evidence.signs()[..., model_io.Shown.BACK], strict=True))
    assert max(signs["narrow strip"][1, 2], signs["narrow strip"][2, 3]) < 0.01
    assert signs["wide strip"][1, 3] > 1.5
