"""Races, on made-up observations."""

from dataclasses import replace

import pytest
from scripted import MIDDLE, RIGHT, centers, opened, without_hand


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


def test_a_race_is_found_on_a_pile_that_is_slid_before_it_is_read_again():
    script = opened()
    script.play("Hare", "2S", 4)
    script.offer("Owl", "2S", 4.7)
    two, stage = script.piece("Hare", "2S"), script.stage
    script.reach("Lynx", 7, MIDDLE, then=lambda: [stage.put(p, RIGHT) for p in (ace, two)])
    ace = script.piece("Fox", "AS")
    hidden = [replace(s, patches=()) if 4.7 < s.t < 7.5 else s for s in script.observations(10)]
    assert [race.players for race in script.judge(hidden).races] == [("Hare", "Owl")]


def test_a_hand_from_nowhere_that_is_only_glimpsed_is_no_rival():
    script = opened()
    script.play("Hare", "2S", 4)
    script.offer("Owl", "2S", 4.2)
    glimpsed = without_hand(script.observations(7), "Owl", lambda t, _: not 4.0 < t < 4.5)
    assert not script.judge(glimpsed).races


def test_a_rival_who_turns_back_under_an_arm_with_the_card_is_found():
    script = opened()
    piece = script.piece("Owl", "2S")
    script.play("Hare", "2S", 4)
    script.reach("Owl", 4.3, MIDDLE, piece, piece, stay=0.03)
    unseen = without_hand(script.observations(7), "Owl", lambda t, _: 4.2 < t < 4.4)
    assert [race.players for race in script.judge(unseen).races] == [("Hare", "Owl")]
