"""Cards followed from their corners: what lies, what is held, and what is on the work piles."""

import math

import numpy as np
import pytest
from scripted import LEFT, MIDDLE, Script, opened

from referee.game.cards import Card
from referee.table.faces import ANY_LETTERING, Face
from referee.table.geometry import Pose
from referee.table.observations import Cover, FoundArm, FoundCorner, Observation
from referee.tracking.landings import LandingWatch
from referee.tracking.pooling import Pool
from referee.tracking.stays import Stays
from referee.tracking.work_piles import WorkPiles

CLEAR, ALL_HIDDEN = (Cover.of(np.full((9, 9), hidden), (-400, -400), 100) for hidden in (0, 1))


def face(name, sure=0.999):
    return Face.of(Card.parse(name), sure)


def name_of(seen):
    return str(ANY_LETTERING.best(seen.face)[0]) if seen and seen.face else None


def corner(name, x=0.0, sure=0.999):
    return FoundCorner(0, Pose(x, 0), 1, face(name, sure), 1, 0)


def followed(*frames):
    """Each frame is its corners, and then whatever else differs from a clear view."""
    stays, begun = Stays(), []
    for number, (corners, *rest) in enumerate(frames):
        fields = {"cover": CLEAR, **(rest[0] if rest else {})}
        begun += stays.see(Observation(1 + number / 30, corners=tuple(corners), **fields))
    return stays, begun


def test_blurred_readings_add_up_but_never_to_certainty():
    pool = Pool(face("7H", 0.75))
    for _ in range(200):
        pool.add(face("7H", 0.75))
    assert face("7H", 0.75).clarity < 0.6 < 0.9 < pool.face.clarity < 0.995


def test_one_clear_reading_outweighs_many_blurs():
    pool = Pool(face("7H"))
    for _ in range(8):
        pool.add(face("9H", 0.3))
    assert name_of(pool) == "7H"


def test_a_carried_card_is_one_track_that_names_the_place_where_it_was_a_blur():
    flight = [([corner("7H", -60 * step, 0.999 if step else 0.5)],) for step in (4, 3, 2, 1, 0)]
    _, stays = followed(*flight)
    assert len(stays) == 5 and len({stay.track for stay in stays}) == 1
    assert stays[-1].face.clarity > 0.99
    assert [stay.moved_on for stay in stays] == [True] * 4 + [False]


def test_a_card_laid_squarely_on_another_is_another_stay():
    stays, (under, top) = followed(*[([corner("5H")],)] * 9, *[([corner("6H")],)] * 9)
    assert (name_of(under), name_of(top)) == ("5H", "6H")
    assert list(stays.present) == [top]


def test_a_doubtful_corner_of_the_card_beneath_does_not_keep_a_lifted_card_in_sight():
    spade, club = face("2S"), face("2C")
    doubtful = FoundCorner(
        0, Pose(0, 0), 1, Face(spade.marks, (spade.suits + club.suits) / 2), 1, 0
    )
    before, after = [([corner("2S")],)] * 9, [([doubtful, corner("2C")],)] * 30
    stays, (lifted, beneath) = followed(*before, ([doubtful],), *after)
    assert (name_of(lifted), name_of(beneath)) == ("2S", "2C")
    assert lifted.last_seen == pytest.approx(1 + 10 / 30)
    assert list(stays.present) == [beneath]


def test_a_card_under_fingertips_is_not_yet_known_to_lie():
    card = corner("5H")
    held = [card], {"arms": (FoundArm((30, 40), (0, -1), "Fox", 1.0),)}
    assert not followed(*[held] * 30)[1][0].lying
    assert followed(*[held] * 30, *[([card],)] * 5)[1][0].lying


def test_hidden_is_not_gone():
    showing, hidden = [([corner("5H")],)] * 9, [([], {"cover": ALL_HIDDEN})] * 90
    stays, (stay,) = followed(*showing, *hidden)
    assert stay in stays.present and stay.missed_at is None
    stays, (stay,) = followed(*showing, *hidden, *[([],)] * 9)
    assert stay not in stays.present
    assert stay.missed_at == pytest.approx(1 + 99 / 30)


def test_the_card_that_loses_a_race_is_read_and_never_lands():
    script = opened()
    script.play("Owl", "2S", 4)
    script.offer("Hare", "2S", 4.7, MIDDLE.moved(15, 20, 0.5))
    observations, stays, watch = (
        script.observations(7),
        Stays(),
        LandingWatch(ANY_LETTERING),
    )
    twos = [s for seen in observations for s in stays.see(seen) if name_of(s) == "2S"]
    lost = [s for s in twos if math.dist(s.place, (15, 20)) < 9 and s.shown_s > 0.2]
    assert [(s.lying, s.moved_on) for s in lost] == [(False, True)]
    for observation in observations:
        watch.see(observation)
    laid = [(x.card, x.side) for x in watch.landings() if 1.9 < x.t < 2.1 or 3.9 < x.t < 5.2]
    assert laid == [("AS", "Fox"), ("2S", "Owl")]


def test_a_landing_is_timed_by_the_stop_and_not_by_the_hand_leaving():
    script, watch = Script(), LandingWatch(ANY_LETTERING)
    script.play("Fox", "AS", 2, LEFT, stay=1.0)
    for observation in script.observations(5):
        watch.see(observation)
    assert watch.landings()[-1].t == pytest.approx(2, abs=0.08)


def test_the_work_piles_follow_a_nertz_card_down_a_cascade():
    script, stays = Script(), Stays()
    dealt, table = script.layouts["Fox"], script.venue.table
    nertz, work = [str(p.card) for p in dealt.nertz], [[str(p[0].card)] for p in dealt.work]
    script.shed_nertz("Fox", 1)
    script.shed_nertz("Fox", 5)
    piles = WorkPiles(table, table.seats[0])
    for observation in script.observations(9):
        stays.see(observation)
        found = piles.among(stays)
    work[3] += nertz[:0:-1]
    assert [[name_of(card) for card in pile] for pile in found] == work
