"""Any way of laying out: which pile is the Nertz pile, and where the zones go."""

from dataclasses import replace

import numpy as np
import pytest
from pictures import RED, back, painted
from scripted import Script, centers

from referee.capture.frames import Still
from referee.ledger.report import report
from referee.pipeline.calibrate import propose_table
from referee.table.geometry import Pose, depth_inside, project
from referee.tracking.tracker import Tracker

WORK = ["5C", "9D", "KS", "7H", "3S", "JD"]


def layout(nertz_x, work_xs, y):
    dice = np.random.default_rng(nertz_x)
    under = [
        (back(14, RED), Pose(*dice.normal((nertz_x, y, 0), (1.2, 1.2, 0.02)))) for _ in range(12)
    ]
    return [
        *under,
        ("8D", Pose(nertz_x, y)),
        *((c, Pose(x, y)) for c, x in zip(WORK, work_xs, strict=False)),
    ]


@pytest.mark.parametrize(
    ("nertz", "work"),
    [
        pytest.param(150, (250, 325, 400, 475), id="set apart"),
        pytest.param(550, (250, 325, 400, 475), id="at the other end, with even gaps"),
        pytest.param(175, (250, 325, 400, 490), id="a work pile stands further off"),
        pytest.param(500, (250, 325, 400), id="three work piles"),
        pytest.param(700, (250, 325, 400, 475, 550, 625), id="six work piles"),
        pytest.param(100, (430, 505, 580, 655), id="before the partner"),
        pytest.param(150, (240, 315, 390, 465, 590), id="a waste in line"),
    ],
)
def test_the_nertz_pile_is_told_by_its_thickness(nertz, work):
    cards = [*layout(nertz, work, 90), *layout(nertz, work, 610)]
    table = propose_table(Still(0, painted(cards, (800, 700), px_per_mm=1.25))).table
    for seat, y in zip(table.seats, (610, 90), strict=True):
        holds = [
            depth_inside(np.array(seat.nertz), (1.25 * x, 1.25 * y)) > 0 for x in (nertz, *work)
        ]
        assert holds == [True] + [False] * len(work)


def followed(script, table, seconds):
    tracker = Tracker(table, script.rules)
    for observation in script.observations(seconds):
        tracker.see(observation)
    return report(tracker.finish())


def test_play_overrules_a_nertz_zone_that_lies_on_a_work_pile():
    script = Script(nertz_size=6)
    script.play("Owl", "AS", 2)
    for t in (3, 7, 11):
        script.shed_nertz("Fox", t)
    fox, *others = (table := script.venue.table).seats
    zone = project(
        script.venue.seats[0].matrix, np.add(script.venue.places[0].nertz_zone, (334, 0))
    )
    wrong = replace(table, seats=(replace(fox, nertz=zone), *others))
    counts = [score.count.nertz_left for score in followed(script, wrong, 19).scores]
    assert counts == [3, 6, 6, 6]


def test_layouts_that_are_dealt_in_the_old_center_are_followed():
    script = Script()
    script.play("Fox", "AS", 3)
    script.play("Hare", "2S", 6)
    script.shed_nertz("Owl", 7)
    table, apart = script.venue.table, np.diag([1, 1.5])
    seats = tuple(
        replace(s, area=s.area + away, nertz=s.nertz + away)
        for s in table.seats
        for away in [(0, np.sign(s.area.mean(0)[1]) * 136)]
    )
    hand = followed(script, replace(table, center=table.center @ apart, seats=seats), 14)
    assert (centers(hand), hand.fouls) == ([1, 0, 1, 0], ())
    assert [score.count.nertz_left for score in hand.scores] == [3, 2, 3, 3]
