"""Cards that are misread or unreadable, in scripted hands."""

from dataclasses import replace

import pytest
from scripted import (
    MIDDLE,
    fouls,
    misread,
    opened,
    plays,
)

from referee.game.cards import Card
from referee.table.faces import Face


def test_an_ace_that_could_not_be_read_is_inferred_from_the_two():
    script = opened()
    script.play("Owl", "2S", 5)
    judged = script.judge(misread(script.observations(8), "AS"))
    assert [(str(p.card), p.inferred) for p in judged.plays] == [("AS", True), ("2S", False)]
    assert not judged.fouls


@pytest.mark.parametrize(("spade", "ace", "foul"), [(0.8, "AC", []), (1, "AS", ["wrong-card"])])
def test_the_two_settles_an_unclear_ace_but_not_a_clear_one(spade, ace, foul):
    script = opened()
    script.play("Owl", "2C", 4)
    judged = script.judge(misread(script.observations(7), "AS", ("AS", spade), ("AC", 1 - spade)))
    assert (str(judged.plays[0].card), [kind for _, kind in fouls(judged)]) == (ace, foul)


@pytest.mark.parametrize("seen", ["9S", "2C"])
def test_its_neighbours_settle_an_unclear_card(seen):
    script = opened()
    script.play("Owl", "2S", 4)
    script.play("Hare", "3S", 6)
    judged = script.judge(misread(script.observations(9), "2S", (seen, 0.8), ("2S", 0.2)))
    assert (plays(judged)[1], judged.fouls) == (("Owl", "2S", 1), ())


def test_a_clear_reading_is_never_bent_into_a_legal_one():
    script = opened()
    script.play("Owl", "2C", 4)
    script.play("Hare", "3S", 6)
    judged = script.judged(9)
    assert (plays(judged)[1], fouls(judged)) == (("Owl", "2C", 1), [("Owl", "wrong-card")])


def test_a_passing_misreading_of_the_top_card_is_no_play():
    script = opened()
    observations = script.observations(8)
    faint = misread(observations, "AS", ("2S", 0.65), ("AS", 0.35))
    judged = script.judge(
        f if 4 < s.t < 4.15 else s for s, f in zip(observations, faint, strict=True)
    )
    assert (plays(judged), judged.fouls) == ([("Fox", "AS", 1)], ())


def test_a_lower_card_that_was_misread_does_not_date_the_card_that_lands_just_there():
    script, askew = opened(), MIDDLE.moved(0, -18)
    script.play("Owl", "2S", 4, askew)
    script.play("Lynx", "3S", 4.6)
    script.play("Hare", "4S", 8, askew, unseen=True)
    four = Face.of(Card.parse("4S"))

    def only_its_corner_peeps(s):
        corners = (replace(c, covered=0.9) if c.face.agreement(four) > 25 else c for c in s.corners)
        return replace(s, corners=tuple(corners), patches=() if 3.5 < s.t < 4.7 else s.patches)

    observations = misread(script.observations(11), "2S", ("4S", 0.8), ("2S", 0.2))
    judged = script.judge(only_its_corner_peeps(s) if s.t < 6.5 else s for s in observations)
    assert plays(judged)[-1] == ("Hare", "4S", 1)
    assert judged.plays[-1].t == pytest.approx(8, abs=0.15)
