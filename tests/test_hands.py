"""Hands that cross, hide or go unseen, on made-up sightings."""

import math
from dataclasses import replace

from scripted import MIDDLE, Script, plays

from referee.table.sightings import HandSighting
from referee.tracking.visits import HandTracker

PALE, DARK = (160, 190, 210), (25, 45, 60)


def test_hands_that_meet_and_turn_back_keep_their_own_tracks():
    """By their motion alone, they would seem to have passed through each other."""
    tracker, visits = HandTracker(), []
    apart = [300] * 6 + [250, 200, 150, 100, 50, 10, 40, 90, 140] + [190] * 6
    for frame, x in enumerate(apart):
        hands = [
            HandSighting((-x, 0), (0, 1), None, 0.0, tint=PALE),
            HandSighting((x, 0), (0, 1), None, 0.0, tint=DARK),
        ]
        visits += tracker.follow(frame / 30, hands)
    last = [visit for visit in visits if abs(visit.place[0]) == 190]
    assert [(visit.place[0], visit.origin.place[0]) for visit in last] == [(-190, -300), (190, 300)]


def test_color_is_no_witness_where_all_hands_look_alike():
    script = Script()
    for t, (player, card) in enumerate([("Fox", "AS"), ("Owl", "2S"), ("Hare", "3S")], 1):
        script.play(player, card, 2 * t)
    alike = [
        replace(s, hands=tuple(replace(hand, tint=DARK) for hand in s.hands))
        for s in script.sightings(8)
    ]
    judged = script.judge(alike)
    assert [player for player, _, _ in plays(judged)] == ["Fox", "Owl", "Hare"]
    assert not any("who played" in doubt for s in judged.scores for doubt in s.count.doubts)


def test_one_stop_lays_one_card():
    script, beside = Script(), MIDDLE.moved(92, 0)
    script.play("Fox", "AS", 2)
    script.play("Hare", "AH", 2.5, beside)
    script.play("Owl", "2S", 5)
    script.play("Lynx", "2H", 5.2, beside)

    def pushed_aside(hand):
        near = hand.player == "Owl" and math.dist(hand.tip, MIDDLE.point) < 250
        return replace(hand, tip=(hand.tip[0] + 48, hand.tip[1])) if near else hand

    judged = script.judge(
        replace(s, hands=tuple(map(pushed_aside, s.hands))) for s in script.sightings(7)
    )
    assert plays(judged)[2:] == [("Owl", "2S", 1), ("Lynx", "2H", 2)]
    assert not judged.races


def test_a_rival_from_nowhere_never_wins_against_the_card_that_stayed():
    script = Script()
    script.play("Fox", "AS", 2)
    script.offer("Owl", "2S", 4)
    script.play("Hare", "2S", 4.3)

    def seen(t, hand):
        return hand.player != "Owl" or t > 3.8

    judged = script.judge(
        replace(s, hands=tuple(h for h in s.hands if seen(s.t, h))) for s in script.sightings(6)
    )
    assert [(race.first, race.wrong_card_stayed) for race in judged.races] == [(None, False)]


def test_a_hand_that_goes_the_last_of_the_way_under_an_arm_is_credited():
    script, far = Script(), MIDDLE.moved(-300, 180)
    script.play("Fox", "AS", 2, far)
    script.play("Hare", "2S", 4, far)

    def in_sight(hand):
        return hand.player != "Hare" or math.dist(hand.tip, far.point) > 300

    judged = script.judge(
        replace(s, hands=tuple(filter(in_sight, s.hands))) for s in script.sightings(6)
    )
    assert plays(judged)[1] == ("Hare", "2S", 1)


def test_an_unreadable_card_that_was_surely_laid_is_taken_to_be_legal():
    script = Script(nertz_size=1)
    script.play("Fox", "AS", 2)
    script.play("Hare", "2S", 4)
    script.shed_nertz("Owl", 3)

    def glared(look):
        cards = (replace(c, card=None, confidence=0.3) if c.name == "2S" else c for c in look.cards)
        return replace(look, cards=tuple(cards))

    judged = script.judge(
        replace(s, looks=tuple(map(glared, s.looks))) for s in script.sightings(8)
    )
    assert (plays(judged)[1], judged.plays[1].inferred) == (("Hare", "2S", 1), True)
    assert [score.sure for score in judged.scores] == [True, True, False, True]


def test_a_new_ace_is_not_taken_for_one_that_is_being_slid():
    script, slid_to = Script(), MIDDLE.moved(130, 0)
    ace = script.piece("Fox", "AS")
    script.play("Fox", "AS", 2)
    script.reach("Lynx", 5.2, MIDDLE, takes=ace, then=lambda: script.stage.lift(ace))
    script.play("Hare", "AS", 5, MIDDLE.moved(-150, 0))
    script.reach("Owl", 6.5, slid_to, then=lambda: script.stage.put(ace, slid_to))
    assert plays(script.judged(9)) == [("Fox", "AS", 1), ("Hare", "AS", 2)]


def test_a_nertz_card_taken_before_the_pile_was_first_read_is_counted():
    script = Script()
    script.shed_nertz("Owl", 1)
    script.play("Fox", "AS", 2.5)
    late = (replace(s, looks=()) if s.t < 1.9 else s for s in script.sightings(6))
    assert script.judge(late).scores[1].count.nertz_left == 2
