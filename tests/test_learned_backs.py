"""Backs that nobody showed to the referee are known by the seats at which they were held."""

import numpy as np
import pytest
from pictures import BLUE, RED, back, painted

from referee.capture.frames import Still
from referee.table.geometry import Pose, rectangle, scaling
from referee.table.zones import Seat, Table
from referee.tracking.count import count_survey
from referee.vision.backs_at_seats import KEPT, ROUND_S
from referee.vision.observer import Observer
from referee.vision.scene.view import View

SIZE_MM, PX_PER_MM = (700, 640), 1.3
FOX, OWL = rectangle(20, 480, 680, 630), rectangle(20, 10, 680, 160)
SEATS = (
    Seat("Fox", FOX, rectangle(20, 480, 120, 630)),
    Seat("Owl", OWL, rectangle(20, 10, 120, 160)),
)
VIEW = View(scaling(1 / PX_PER_MM), Table(rectangle(20, 180, 680, 460), SEATS), (910, 832))
REDS, BLUES = back(14, RED), back(3, BLUE)


def in_play(foxs, owls):
    rows = [
        (card, Pose(70 + 85 * n, y))
        for y, stock in ((550, foxs), (90, owls))
        for n, card in enumerate(["8D", "5C", "9H", "KS", "3S", stock])
    ]
    return painted([*rows, ("AS", Pose(350, 320))], SIZE_MM, PX_PER_MM)


def counted(stocks, *rows):
    """`rows` are a design, how many cards, and where the first lies."""
    cards = [(design, Pose(x + 24 * n, y)) for design, many, x, y in rows for n in range(many)]
    seconds = round(KEPT * ROUND_S)
    pictures = [picture for held in stocks for picture in [in_play(*held)] * 2 * seconds]
    pictures += [painted(cards, SIZE_MM, PX_PER_MM)] * 6
    frames = map(Still, np.arange(len(pictures)) / 2, pictures)
    *_, last = filter(None, (s.observation.spread for s in Observer(VIEW, []).observe(frames)))
    return count_survey(0, last, VIEW.table).tallies


@pytest.mark.parametrize(
    ("stocks", "counts"),
    [
        pytest.param([(REDS, BLUES)], [6, 4], id="as dealt"),
        pytest.param([(REDS, BLUES), (BLUES, REDS)], [4, 6], id="passed on"),
    ],
)
def test_a_spread_with_nothing_at_the_seats_goes_by_the_stocks(stocks, counts):
    tallies = counted(stocks, (REDS, 6, 120, 255), (BLUES, 4, 120, 385))
    assert [(tally.center, tally.lookalikes) for tally in tallies] == [(n, ()) for n in counts]


def test_two_decks_with_one_back_are_not_counted_as_one_players():
    tallies = counted([(REDS, REDS)], (REDS, 10, 120, 255), (REDS, 3, 60, 550))
    assert [tally.lookalikes for tally in tallies] == [("Owl",), ("Fox",)]
    assert all(tally.center_doubt for tally in tallies)


def test_a_player_who_played_no_card_casts_no_doubt_on_the_others():
    tallies = counted([(REDS, BLUES)], (REDS, 10, 120, 255), (REDS, 3, 60, 550))
    assert [(tally.center, tally.lookalikes) for tally in tallies] == [(10, ()), (0, ())]
