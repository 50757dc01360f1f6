"""Missed chances and illegal builds, from what a camera would see."""

import pytest
from scripted import LEFT, Script, hidden

from referee.game.cards import Card
from referee.game.events import IllegalBuild
from referee.game.review import missed_chances


def with_nertz_card(player, card):
    script = Script()
    layout, seat = script.layouts[player], script.seats[player]
    script.stage.lift(layout.nertz[-1])
    layout.nertz[-1] = script.piece(player, card)
    script.stage.put(layout.nertz[-1], seat.nertz_pose)
    return script


def missed(script, observations):
    hand = script.followed(observations)
    return [(c.player, str(c.card), c.t, c.seconds) for c in missed_chances(hand, 16)]


@pytest.mark.parametrize(("taken_at", "seconds"), [(11, [9]), (5, [])])
def test_a_nertz_card_that_could_have_gone_to_the_center_for_long(taken_at, seconds):
    script = with_nertz_card("Owl", "2S")
    script.play("Fox", "AS", 2)
    script.play("Hare", "2S", taken_at)
    script.play("Hare", "AD", 14, LEFT)
    near = pytest.approx
    expected = [("Owl", "2S", near(2, abs=0.2), near(s, abs=0.3)) for s in seconds]
    assert missed(script, script.observations(16)) == expected


def test_a_nertz_card_that_was_not_seen_missed_nothing():
    script = with_nertz_card("Owl", "2S")
    script.play("Fox", "AS", 2)
    script.play("Hare", "2S", 11)
    out_of_sight = hidden(script.observations(16), script.seats["Owl"].nertz_pose, 4)
    assert missed(script, out_of_sight) == []


def test_a_card_that_overlaps_a_work_pile_from_the_side_is_no_build():
    script = Script()
    beside = script.stage.lying[script.layouts["Fox"].work[3][0]].pose.moved(24, 14)
    script.play("Owl", "AS", 2)
    script.play("Fox", "3C", 4, beside)
    assert script.followed(script.observations(11)).events(IllegalBuild) == []


@pytest.mark.parametrize("fits", [True, False])
def test_a_card_left_on_a_work_pile_is_listed_only_if_it_does_not_fit(fits):
    onto = Script().layouts["Fox"].work[3][0].card
    cards = (Card(onto.rank - 1, suit) for suit in type(onto.suit))
    card = next(card for card in cards if card.builds_on(onto) == fits)
    script = with_nertz_card("Fox", str(card))
    script.play("Owl", "AS", 2)
    script.shed_nertz("Fox", 3)
    builds = script.followed(script.observations(11)).events(IllegalBuild)
    assert [(b.player, b.card, b.onto) for b in builds] == [("Fox", card, onto)] * (not fits)
