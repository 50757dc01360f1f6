"""Races, from what a camera would see of scripted hands."""

import pytest
from scripted import MIDDLE, centers, opened


def test_a_race_gives_the_first_player_and_the_margin():
    script = opened()
    script.play("Hare", "2S", 4)
    script.offer("Owl", "2S", 4.2)
    judged = script.judged(7)
    (race,) = judged.races
    assert (race.players, race.first, race.wrong_card_stayed) == (("Hare", "Owl"), "Hare", False)
    assert race.margin_ms == pytest.approx(200, abs=race.uncertainty_ms)
    assert centers(judged) == [1, 0, 1, 0]


def test_a_dead_heat_is_too_close_to_call_and_the_card_that_stayed_scores():
    script = opened()
    script.play("Hare", "2S", 4)
    script.offer("Owl", "2S", 4.005)
    judged = script.judged(7)
    assert judged.races[0].first is None
    assert centers(judged) == [1, 0, 1, 0]


def test_both_cards_of_a_dead_heat_may_stay():
    script = opened(close_race="both-stay")
    script.play("Hare", "2S", 4)
    script.play("Owl", "2S", 4.005)
    assert centers(script.judged(7)) == [1, 1, 1, 0]


def test_the_wrong_player_taking_their_card_back_is_noticed():
    script = opened()
    script.offer("Hare", "2S", 4)
    script.play("Owl", "2S", 4.25)
    judged = script.judged(7)
    assert (judged.races[0].first, judged.races[0].wrong_card_stayed) == ("Hare", True)
    assert centers(judged) == [1, 1, 0, 0]


def test_a_hand_loses_to_a_card_that_landed_before_it_left():
    script = opened()
    script.play("Hare", "2S", 4)
    script.offer("Owl", "2S", 4.7)
    script.play("Fox", "3S", 5.55)
    assert [(str(r.card), r.players) for r in script.judged(8).races] == [("2S", ("Hare", "Owl"))]


def test_hovering_beside_the_pile_is_no_race():
    script = opened()
    script.play("Hare", "2S", 4)
    script.offer("Owl", "3S", 4.1, MIDDLE.moved(70, 70))
    assert not script.judged(8).races


def test_an_arm_that_comes_without_the_card_is_no_rival():
    script = opened()
    script.play("Hare", "2S", 4)
    script.reach("Owl", 4.2, MIDDLE)
    assert not script.judged(8).races


def test_the_next_card_of_a_quick_run_is_no_rival():
    script = opened()
    script.play("Hare", "2S", 4, stay=0.1)
    script.play("Owl", "3S", 4.35)
    judged = script.judged(8)
    assert (centers(judged), judged.races) == ([1, 1, 1, 0], ())
