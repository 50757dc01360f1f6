"""Hands that cross, hide or go unseen, on made-up observations."""

import math
from collections import Counter
from dataclasses import replace

import pytest
from scripted import MIDDLE, Script, misread, opened, plays, without_hand

from referee.table.observations import FoundArm
from referee.tracking.errands import Errands
from referee.tracking.visits import HandTracker, Visit

PALE, DARK = (160, 190, 210), (25, 45, 60)


def test_hands_that_meet_and_turn_back_keep_their_own_tracks():
    """By their motion alone, they would seem to have passed through each other."""
    tracker, visits = HandTracker(), []
    apart = [300] * 6 + [250, 200, 150, 100, 50, 10, 40, 90, 140] + [190] * 6
    for frame, x in enumerate(apart):
        hands = [
            FoundArm((-x, 0), (0, 1), None, 0.0, tint=PALE),
            FoundArm((x, 0), (0, 1), None, 0.0, tint=DARK),
        ]
        visits += tracker.follow(frame / 30, hands)
    last = [visit for visit in visits if abs(visit.place[0]) == 190]
    assert [(visit.place[0], visit.origin.place[0]) for visit in last] == [(-190, -300), (190, 300)]


def test_a_hand_that_is_lost_does_not_go_on_as_the_hand_that_covers_it():
    tracker, visits = HandTracker(), []
    for frame in range(24):
        pale = [FoundArm((0, 0), (0, 1), None, 0.0, tint=PALE)] if frame < 12 else []
        xs = [300] if frame < 12 else [300, 40]  # the dark arm shows a second hand
        dark = [FoundArm((x, 0), (0, 1), None, 0.0, tint=DARK) for x in xs]
        visits += tracker.follow(frame / 30, pale + dark)
    assert [(visit.place[0], visit.origin) for visit in visits] == [
        (0, None),
        (300, None),
        (40, None),
    ]


def test_color_is_no_witness_where_all_hands_look_alike():
    script = Script()
    for t, (player, card) in enumerate([("Fox", "AS"), ("Owl", "2S"), ("Hare", "3S")], 1):
        script.play(player, card, 2 * t)
    alike = [
        replace(s, arms=tuple(replace(hand, tint=DARK) for hand in s.arms))
        for s in script.observations(8)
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
        replace(s, arms=tuple(map(pushed_aside, s.arms))) for s in script.observations(7)
    )
    assert plays(judged)[2:] == [("Owl", "2S", 1), ("Lynx", "2H", 2)]
    assert not judged.races


def test_a_rival_from_nowhere_never_wins_against_the_card_that_stayed():
    script = Script()
    script.play("Fox", "AS", 2)
    script.offer("Owl", "2S", 4)
    script.play("Hare", "2S", 4.3)
    judged = script.judge(without_hand(script.observations(6), "Owl", lambda t, _: t <= 3.8))
    assert [(race.first, race.wrong_card_stayed) for race in judged.races] == [(None, False)]


def test_a_hand_that_goes_the_last_of_the_way_under_an_arm_is_credited():
    script, far = Script(), MIDDLE.moved(-300, 180)
    script.play("Fox", "AS", 2, far)
    script.play("Hare", "2S", 4, far)
    judged = script.judge(
        without_hand(
            script.observations(6), "Hare", lambda _, tip: math.dist(tip, far.point) <= 300
        )
    )
    assert plays(judged)[1] == ("Hare", "2S", 1)


def test_an_unreadable_card_that_was_surely_laid_is_taken_to_be_legal():
    script = Script(nertz_size=1)
    script.play("Fox", "AS", 2)
    script.play("Hare", "2S", 4)
    script.shed_nertz("Owl", 3)
    judged = script.judge(misread(script.observations(8), "2S", card=None, confidence=0.3))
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
    late = (replace(s, patches=()) if s.t < 1.9 else s for s in script.observations(6))
    assert script.judge(late).scores[1].count.nertz_left == 2


def visits_along(xs):
    tracker = HandTracker()
    hands = ([FoundArm((x, 0), (1, 0), "Fox", 0.0)] for x in xs)
    return [visit for frame, seen in enumerate(hands) for visit in tracker.follow(frame / 30, seen)]


BRAKING = [-400] * 6 + [-330, -240, -160, -90, -40, -10, 0]  # at rest from 0.4 s


def test_fingertips_that_wobble_as_another_hand_comes_do_not_delay_the_stop():
    stop = visits_along([*BRAKING, 30, -15, 25, *[0] * 6])[-1]
    assert stop.arrived == pytest.approx(0.4, abs=0.04)
    assert stop.uncertainty_s > visits_along([*BRAKING, *[0] * 9])[-1].uncertainty_s


def test_a_hand_that_is_jostled_at_a_pile_has_stopped_only_once():
    (_, stop) = visits_along([*BRAKING, *[0] * 4, *[42] * 6])
    assert stop.place == pytest.approx((10, 0))
    assert stop.left == pytest.approx(22 / 30)


@pytest.mark.parametrize(
    ("place", "player", "color", "went_on"),
    [
        ((200, 0), "Owl", {}, True),
        ((0, 150), "Owl", {}, False),
        ((200, 0), "Fox", {}, False),
        ((200, 0), "Fox", {"Owl": 0, "Fox": 1}, True),
    ],
)
def test_a_hand_that_comes_out_further_along_its_way_never_stopped(place, player, color, went_on):
    errands = Errands(Script().venue.table)
    fetch = Visit(1, 0.2, 0.03, 0.5, (-400, 0), None)
    hidden = Visit(1, 1, 0.1, 1, (0, 0), fetch, hidden=True, came_by=(-300, 0))
    hidden.votes["Owl"], hidden.holding_in = 5, [0.9] * 5
    stop = Visit(2, 1.2, 0.03, 1.4, place, None, votes=Counter([player]), strangeness=color)
    errands.visited(hidden)
    assert (errands.visited(stop), stop.origin) == ((hidden, fetch) if went_on else (None, None))


def test_a_card_laid_by_no_hand_in_sight_goes_to_the_one_that_set_off_with_a_card():
    script = Script()
    seat, two = script.seats["Owl"], script.piece("Owl", "2S")
    script.play("Fox", "AS", 2)

    def fetch_and_play():
        yield script.stage.move(seat.arm, seat.hover.moved(150, 0), seconds=0.3) + 0.2
        yield script.stage.move(seat.arm, MIDDLE, two, seconds=0.6)
        script.stage.put(two, MIDDLE)
        yield script.stage.move(seat.arm, seat.hover, seconds=0.4)

    script.at(3, fetch_and_play())
    judged = script.judge(without_hand(script.observations(7), "Owl", lambda t, _: 3.7 < t < 5))
    assert plays(judged)[1] == ("Owl", "2S", 1)
    assert any("who played the 2S" in doubt for doubt in judged.scores[1].count.doubts)


def test_a_card_that_was_surely_laid_counts_though_its_pile_is_never_seen_again():
    script = Script()
    script.play("Fox", "AS", 2)
    script.play("Hare", "2S", 4)
    judged = script.judge(
        replace(s, patches=()) if s.t > 3.8 else s for s in script.observations(7)
    )
    assert (plays(judged)[1:], judged.plays[-1].inferred) == ([("Hare", "2S", 1)], True)
    assert any("could not be read" in doubt for doubt in judged.scores[2].count.doubts)


def test_an_unreadable_nertz_card_is_counted_when_the_next_is_turned_up():
    script = Script()
    script.play("Fox", "AS", 1.5)
    for t in (2, 5):
        script.shed_nertz("Owl", t)
    second = script.layouts["Owl"].nertz[-2].card
    judged = script.judge(misread(script.observations(9), str(second), card=None, confidence=0.3))
    assert judged.scores[1].count.nertz_left == 1


def test_a_hand_that_falters_just_short_of_its_pile_stops_only_at_the_pile():
    (_, stop) = visits_along([*BRAKING[:-2], -65, -65, -65, *[0] * 8])
    assert stop.place == pytest.approx((10, 0))


def test_a_hand_that_went_away_with_its_card_yields_to_one_that_went_under_an_arm():
    script = opened()
    script.play("Hare", "2S", 4)
    script.offer("Owl", "2S", 3.95)

    unseen = without_hand(script.observations(7), "Hare", lambda t, _: 3.9 < t < 4.3)

    def vague(hand):
        return replace(hand, holding=0.3 + 0.4 * hand.holding) if hand.player == "Hare" else hand

    judged = script.judge(replace(s, arms=tuple(map(vague, s.arms))) for s in unseen)
    assert plays(judged)[1] == ("Hare", "2S", 1)
