"""Plays, piles and fouls, on made-up sightings."""

import math
from dataclasses import replace

import pytest
from scripted import (
    LEFT,
    MIDDLE,
    RIGHT,
    Script,
    centers,
    fouls,
    misread,
    opened,
    plays,
    without_hand,
)

from referee.game.cards import Card
from referee.table.sightings import CardSighting


def test_plays_are_credited_and_timed():
    script = opened()
    script.play("Hare", "2S", 4)
    script.play("Owl", "AH", 4.1, RIGHT)
    judged = script.judged(6)
    assert plays(judged) == [("Fox", "AS", 1), ("Hare", "2S", 1), ("Owl", "AH", 2)]
    assert [play.t for play in judged.plays] == pytest.approx([2, 4, 4.1], abs=0.04)
    assert not judged.races and not judged.fouls


def test_a_card_that_was_never_seen_is_inferred_and_marked():
    script = opened()
    script.play("Hare", "2S", 4, stay=0.6)
    script.play("Owl", "3S", 4.4)
    judged = script.judged(7)
    assert plays(judged)[1:] == [("Hare", "2S", 1), ("Owl", "3S", 1)]
    assert [play.inferred for play in judged.plays] == [False, True, False]
    assert not judged.races


def test_a_skipped_rank_with_one_visit_is_a_foul_not_a_hidden_play():
    script = opened()
    script.play("Hare", "3S", 4)
    judged = script.judged(7)
    assert plays(judged)[1:] == [("Hare", "3S", 1)]
    assert fouls(judged) == [("Hare", "wrong-card")]


def test_a_wrong_suit_left_on_a_pile_is_a_foul_that_costs_nothing():
    script = opened()
    script.play("Hare", "2C", 4)
    judged = script.judged(7)
    assert fouls(judged) == [("Hare", "wrong-card")]
    assert centers(judged) == [1, 0, 1, 0]


def test_a_misplay_that_is_taken_back_does_not_score():
    script = opened()
    script.play("Hare", "7C", 4)
    script.take("Hare", "7C", 6)
    script.play("Owl", "2S", 8)
    judged = script.judged(10)
    assert plays(judged) == [("Fox", "AS", 1), ("Owl", "2S", 1)]
    assert not judged.fouls


def test_a_pile_started_without_an_ace_is_a_foul():
    script = opened()
    script.play("Lynx", "2C", 4, LEFT)
    assert fouls(script.judged(6)) == [("Lynx", "no-ace")]


@pytest.mark.parametrize(("rule", "expected"), [("foul", [("Owl", "taken-back")]), ("allowed", [])])
def test_a_card_taken_off_the_center_no_longer_scores(rule, expected):
    script = opened(take_back=rule)
    script.play("Owl", "2S", 4)
    script.take("Owl", "2S", 6)
    judged = script.judged(8)
    assert fouls(judged) == expected
    assert centers(judged) == [1, 0, 0, 0]


def test_a_card_carried_across_a_pile_is_not_played():
    script = opened()
    script.offer("Owl", "2S", 4, MIDDLE.moved(-60, -130))
    judged = script.judged(6)
    assert plays(judged) == [("Fox", "AS", 1)]
    assert not judged.races and not judged.fouls


@pytest.mark.parametrize(("rule", "expected"), [("foul", [("Fox", "both-hands")]), ("allowed", [])])
def test_both_hands_at_once_follows_its_rule(rule, expected):
    script = opened(both_hands=rule)
    script.play("Fox", "AH", 2.2, LEFT, arm=script.seats["Fox"].stock_arm)
    assert fouls(script.judged(4)) == expected


def test_a_slid_pile_is_the_same_pile():
    script = opened()
    ace, stage = script.piece("Fox", "AS"), script.stage
    script.reach("Owl", 4, MIDDLE, then=lambda: stage.put(ace, RIGHT))
    script.play("Hare", "2S", 7, RIGHT)
    judged = script.judged(9)
    assert plays(judged) == [("Fox", "AS", 1), ("Hare", "2S", 1)]
    assert not judged.fouls


def test_touching_piles_stay_apart():
    script = opened()
    script.play("Owl", "AC", 4, MIDDLE.moved(64, 0))
    script.play("Hare", "2S", 6)
    script.play("Lynx", "2C", 8, MIDDLE.moved(64, 0))
    assert [pile for *_, pile in plays(script.judged(10))] == [1, 2, 1, 2]


def test_a_video_that_starts_in_mid_hand_is_scored_but_unsure():
    script = opened()
    script.play("Hare", "2S", 4)
    script.play("Owl", "3S", 8)
    judged = script.judged(10, start_s=6)
    assert plays(judged) == [("Owl", "3S", 1)]
    assert not judged.fouls
    assert all("mid-hand" in score.count.doubts[0] for score in judged.scores)


def test_a_gap_in_the_video_allows_hidden_cards_and_leaves_the_score_unsure():
    script = opened()
    script.play("Hare", "2S", 4)
    script.play("Owl", "3S", 6)
    judged = script.judge([s for s in script.sightings(9) if not 3 < s.t < 5])
    assert plays(judged) == [("Fox", "AS", 1), (None, "2S", 1), ("Owl", "3S", 1)]
    assert not judged.fouls
    assert not any(score.sure for score in judged.scores)


def test_a_play_whose_hand_was_not_seen_has_no_player():
    sightings = [replace(sighting, hands=()) for sighting in opened().sightings(5)]
    assert plays(Script().judge(sightings)) == [(None, "AS", 1)]


def test_a_borrowed_card_scores_for_its_back():
    script = Script(borrowing="allowed")
    red, stage, ace = script.seats["Fox"], script.stage, script.piece("Owl", "AS")

    def borrow():
        yield stage.move(red.arm, script.seats["Owl"].work_pose(0, 0))
        yield 0.2
        yield stage.move(red.arm, MIDDLE, ace)
        stage.put(ace, MIDDLE)
        stage.let_go(red.arm)
        yield 0.2
        yield stage.move(red.arm, red.hover)

    script.at(1, borrow())
    judged = script.judged(5)
    assert plays(judged) == [("Fox", "AS", 1)]
    assert centers(judged) == [0, 1, 0, 0]


def test_a_king_laid_as_the_pile_is_turned_over_is_inferred():
    script = Script()
    script.stage.put(script.piece("Fox", "QS"), MIDDLE)
    king = script.piece("Lynx", "KS")
    script.reach("Lynx", 3, MIDDLE, king, then=lambda: script.stage.put(king, MIDDLE, False))
    judged = script.judged(6)
    assert plays(judged) == [("Lynx", "KS", 1)]
    assert judged.plays[0].inferred


def test_a_pile_under_an_arm_as_the_video_starts_is_no_foul():
    script = Script()
    script.stage.put(script.piece("Fox", "5S"), MIDDLE)
    script.reach("Lynx", 1, MIDDLE, stay=2)
    judged = script.judged(6, start_s=1.2)
    assert not judged.plays and not judged.fouls


def test_a_player_credited_with_one_card_twice_leaves_the_score_unsure():
    script = opened(nertz_size=1)
    script.shed_nertz("Owl", 3)
    twin = script.piece("Hare", "AS")
    script.reach("Fox", 4, LEFT, twin, then=lambda: script.stage.put(twin, LEFT))
    assert "the AS twice" in script.judged(9).scores[0].count.doubts[0]


def test_a_hand_that_plays_from_under_another_arm_is_credited():
    script = opened()
    script.play("Hare", "2S", 4)

    def in_sight(hand):
        return hand.player != "Hare" or math.dist(hand.tip, MIDDLE.point) > 70

    sightings = [replace(s, hands=tuple(filter(in_sight, s.hands))) for s in script.sightings(6)]
    assert plays(script.judge(sightings))[1] == ("Hare", "2S", 1)


def move_pile(script, player, t, pieces, source, target, held_s=0.0):
    stage, arm = script.stage, script.seats[player].arm

    def routine():
        yield stage.move(arm, source)
        yield 0.2
        for piece in pieces:
            stage.lift(piece)
        if held_s:
            yield stage.move(arm, script.seats[player].hover, pieces[-1]) + held_s
        yield stage.move(arm, target, pieces[-1])
        for piece in pieces:
            stage.put(piece, target)
        stage.let_go(arm)
        yield 0.2
        yield stage.move(arm, arm.rest)

    script.at(t, routine())


def test_stacking_one_pile_on_another_is_no_play():
    script = opened()
    script.play("Owl", "AS", 3, RIGHT)
    script.play("Hare", "2S", 5)
    move_pile(
        script, "Lynx", 8, [script.piece("Fox", "AS"), script.piece("Hare", "2S")], MIDDLE, RIGHT
    )
    judged = script.judged(12)
    assert centers(judged) == [1, 1, 1, 0]
    assert not judged.fouls


def test_a_pile_held_for_a_while_and_put_down_elsewhere_is_the_same_pile():
    script = opened()
    script.play("Hare", "2S", 4)
    move_pile(
        script, "Lynx", 6, [script.piece("Fox", "AS"), script.piece("Hare", "2S")], MIDDLE, LEFT, 6
    )
    judged = script.judged(16)
    assert centers(judged) == [1, 0, 1, 0]
    assert not judged.fouls


def test_an_ace_taken_back_is_a_foul_if_play_goes_on():
    script = opened()
    script.take("Fox", "AS", 4)
    script.play("Owl", "AH", 6, RIGHT)
    judged = script.judged(8)
    assert fouls(judged) == [("Fox", "taken-back")]
    assert centers(judged) == [0, 1, 0, 0]


@pytest.mark.parametrize(("wrong", "then"), [("7C", "2S"), ("2C", "3S")])
def test_a_wrong_card_that_is_covered_up_stays_a_foul_and_frames_nobody(wrong, then):
    script = opened()
    script.play("Hare", wrong, 4)
    script.play("Owl", then, 6)
    judged = script.judged(8)
    assert fouls(judged) == [("Hare", "wrong-card")]
    assert centers(judged) == [1, 1, 1, 0]


def test_the_same_card_laid_again_later_is_doubted():
    script = opened()
    script.play("Lynx", "AS", 4)
    assert "second card" in script.judged(7).scores[3].count.doubts[0]


def test_cards_that_appear_with_no_hand_seen_leave_everyone_unsure():
    script = opened()
    script.play("Hare", "2S", 4, stay=0.6)
    script.play("Owl", "3S", 4.4)
    judged = script.judge([replace(s, hands=()) if s.t > 3 else s for s in script.sightings(8)])
    assert all("unexplained" in score.count.doubts[0] for score in judged.scores)


def test_a_card_glimpsed_once_with_no_hand_is_forgotten():
    script = opened()
    sightings = script.sightings(6)
    look = sightings[120].looks[0]
    ghost = CardSighting(RIGHT.corners(63, 88), False, Card.parse("AH"), True, 0.7)
    sightings[120] = replace(
        sightings[120], looks=(replace(look, cards=(*look.cards, ghost)), look)
    )
    assert plays(script.judge(sightings)) == [("Fox", "AS", 1)]


def test_an_ace_played_just_before_another_is_gathered_is_its_own_pile():
    script = opened(nertz_size=1)
    script.shed_nertz("Lynx", 2)
    script.play("Owl", "AS", 5, RIGHT)
    script.take("Fox", "AS", 7.5)
    assert centers(script.judged(10)) == [1, 1, 0, 0]


def test_a_misplay_as_the_last_card_before_the_call_is_kept():
    script = opened(nertz_size=1)
    script.shed_nertz("Lynx", 2)
    script.play("Owl", "2S", 4)
    script.play("Hare", "9D", 5.3)
    judged = script.judged(9)
    assert fouls(judged) == [("Hare", "wrong-card")]
    assert judged.call.t > 5.3


def test_a_hand_that_kept_its_card_does_not_excuse_a_skipped_rank():
    script = opened()
    script.play("Hare", "3S", 4)
    script.offer("Owl", "2S", 4.3)
    judged = script.judged(7)
    assert fouls(judged) == [("Hare", "wrong-card")]
    assert centers(judged) == [1, 0, 1, 0]


def test_a_card_slapped_down_without_a_stop_is_credited():
    script = Script()
    script.play("Fox", "AS", 2)
    script.play("Owl", "2S", 4, stay=0)
    hurried = [sighting for sighting in script.sightings(7) if not 3.93 < sighting.t < 4.08]
    judged = script.judge(hurried)
    assert plays(judged) == [("Fox", "AS", 1), ("Owl", "2S", 1)]
    assert judged.plays[1].t == pytest.approx(4, abs=0.12)


def test_a_card_thrown_from_short_of_the_pile_is_credited():
    script = Script()
    script.play("Fox", "AS", 2)
    piece = script.piece("Owl", "2S")
    script.reach("Owl", 4, MIDDLE.moved(60, 110), piece)

    def landing():
        yield 0.2
        script.stage.put(piece, MIDDLE)

    script.at(4, landing())
    assert plays(script.judged(7)) == [("Fox", "AS", 1), ("Owl", "2S", 1)]


def test_an_ace_that_could_not_be_read_is_inferred_from_the_two_however_late():
    script = Script()
    script.play("Fox", "AS", 2)
    script.play("Owl", "2S", 14)
    judged = script.judge(misread(script.sightings(17), "AS", card=None))
    assert plays(judged) == [("Fox", "AS", 1), ("Owl", "2S", 1)]
    assert judged.plays[0].inferred and not judged.fouls


def test_a_card_that_was_laid_but_never_seen_makes_its_player_unsure():
    script = Script()
    script.play("Fox", "AS", 2, LEFT)
    script.play("Owl", "AH", 4, RIGHT)

    def blind(look):
        return replace(look, cards=tuple(card for card in look.cards if card.name != "AH"))

    judged = script.judge(
        [replace(s, looks=tuple(map(blind, s.looks))) for s in script.sightings(8)]
    )
    doubted = [s.count.player for s in judged.scores if "never seen" in " ".join(s.count.doubts)]
    assert doubted == ["Owl"]


def test_an_ace_that_is_put_away_before_play_begins_is_no_play():
    script = Script()
    script.play("Fox", "AD", 2, LEFT)
    script.take("Fox", "AD", 4, LEFT)
    script.play("Owl", "AS", 12)
    script.play("Hare", "2S", 14)
    judged = script.judged(17)
    assert (plays(judged), fouls(judged)) == ([("Owl", "AS", 1), ("Hare", "2S", 1)], [])


@pytest.mark.parametrize(
    ("confidence", "ace", "foul"), [(0.8, "AC", []), (0.99, "AS", ["wrong-card"])]
)
def test_the_two_settles_an_unclear_ace_but_not_a_clear_one(confidence, ace, foul):
    script = Script()
    script.play("Fox", "AS", 2)
    script.play("Owl", "2C", 4)
    judged = script.judge(misread(script.sightings(7), "AS", confidence=confidence))
    assert (str(judged.plays[0].card), [kind for _, kind in fouls(judged)]) == (ace, foul)


@pytest.mark.parametrize(
    ("seen", "confidence", "foul"),
    [("9S", 0.8, False), ("2C", 0.8, False), ("9S", 0.99, True), ("9H", 0.8, True)],
)
def test_its_neighbours_settle_an_unclear_card_that_resembles_the_right_one(seen, confidence, foul):
    script = opened()
    script.play("Owl", "2S", 4)
    script.play("Hare", "3S", 6)
    sightings = misread(script.sightings(9), "2S", card=Card.parse(seen), confidence=confidence)
    judged = script.judge(sightings)
    assert (plays(judged)[1], bool(judged.fouls)) == (("Owl", seen if foul else "2S", 1), foul)


def test_a_deck_has_each_card_once_which_settles_an_unclear_play():
    script = opened()
    script.play("Hare", "2S", 4)
    script.play("Lynx", "AS", 6, RIGHT)
    script.offer("Hare", "2S", 7.9, RIGHT)
    script.play("Owl", "2S", 8, RIGHT)

    def blurred(t, hand):  # both hands seem to leave their card
        return replace(hand, holding=0) if t > 8.1 else hand

    judged = script.judge(
        replace(s, hands=tuple(blurred(s.t, h) for h in s.hands)) for s in script.sightings(10)
    )
    assert plays(judged)[-1] == ("Owl", "2S", 2)


def test_a_lone_misplay_that_is_gathered_with_the_rest_was_not_taken_back():
    script = opened(nertz_size=1)
    script.play("Owl", "AH", 2, RIGHT)
    script.play("Hare", "9C", 4, LEFT)
    script.shed_nertz("Owl", 3.5)
    for player, card, place in (("Fox", "AS", MIDDLE), ("Owl", "AH", RIGHT), ("Hare", "9C", LEFT)):
        script.take(player, card, 8, place)
    assert fouls(script.judged(11)) == [("Hare", "no-ace")]


def test_a_faint_reading_of_the_next_card_with_no_hand_is_no_play():
    script = opened()

    def faint(look):
        cards = [replace(c, card=Card.parse("2S"), confidence=0.65) for c in look.cards]
        return replace(look, cards=tuple(c for c in cards if math.dist(c.middle, MIDDLE.point) < 9))

    judged = script.judge(
        replace(s, looks=tuple(map(faint, s.looks))) if 4 < s.t < 4.15 else s
        for s in script.sightings(6)
    )
    assert plays(judged) == [("Fox", "AS", 1)]


@pytest.mark.parametrize("hidden_until", [10, 99])
def test_a_lone_ace_that_is_carried_is_the_same_pile_while_its_old_place_is_hidden(hidden_until):
    script = opened()
    move_pile(script, "Lynx", 4, [script.piece("Fox", "AS")], MIDDLE, RIGHT)

    def beside(look):
        cards = tuple(card for card in look.cards if math.dist(card.middle, RIGHT.point) < 50)
        return replace(look, region=RIGHT.corners(150, 150), cards=cards)

    judged = script.judge(
        replace(s, looks=tuple(map(beside, s.looks))) if 4 < s.t < hidden_until else s
        for s in script.sightings(12)
    )
    assert (plays(judged), fouls(judged)) == ([("Fox", "AS", 1)], [])


def test_a_new_ace_where_a_pile_lay_a_moment_ago_is_a_new_pile():
    script = opened()
    script.play("Hare", "2S", 4)
    pile = [script.piece("Fox", "AS"), script.piece("Hare", "2S")]
    move_pile(script, "Lynx", 6, pile, MIDDLE, RIGHT)
    script.play("Owl", "AS", 9)
    judged = script.judge(
        replace(s, looks=()) if 6 < s.t < 9.8 else s for s in script.sightings(12)
    )
    assert (plays(judged)[1:], fouls(judged)) == ([("Hare", "2S", 1), ("Owl", "AS", 2)], [])


def test_a_reading_that_gives_way_at_once_to_the_next_card_was_a_misreading():
    script = opened()
    script.play("Owl", "2S", 4)
    sightings = script.sightings(7)
    index = next(
        i
        for i, s in enumerate(sightings)
        for k in s.looks
        for c in k.cards
        if c.name == "2S" and s.t > 4
    )
    wrong = misread(sightings, "2S", card=Card.parse("9S"), confidence=0.94)[index]
    right = misread(sightings, "2S", confidence=0.89)
    right[index : index + 2] = wrong, replace(right[index + 1], looks=right[index].looks)
    judged = script.judge(right)
    assert (plays(judged)[1:], fouls(judged)) == ([("Owl", "2S", 1)], [])


@pytest.mark.parametrize(
    ("confidence", "seconds"), [(0.9, 5), (0.99, 8)], ids=["unclear", "belied"]
)
def test_an_ace_that_its_player_has_already_laid_is_the_other_of_its_color(confidence, seconds):
    script = opened()
    script.play("Fox", "AC", 4, RIGHT)
    script.play("Owl", "2C", 6.5, RIGHT)
    sightings = misread(
        script.sightings(seconds), "AC", card=Card.parse("AS"), confidence=confidence
    )
    judged = script.judge(sightings)
    assert not judged.fouls
    assert plays(judged)[:2] == [("Fox", "AS", 1), ("Fox", "AC", 2)]


def test_an_ace_that_lay_for_seconds_was_played_though_no_hand_was_seen():
    script = opened()
    script.play("Owl", "AH", 4, RIGHT)
    script.take("Owl", "AH", 8, RIGHT)
    judged = script.judge(without_hand(script.sightings(10), "Owl", lambda *_: True))
    assert plays(judged) == [("Fox", "AS", 1), (None, "AH", 2)]


def test_a_misplay_on_an_ace_that_was_overlooked_is_still_seen_to_be_taken_back():
    script = opened()
    script.play("Hare", "7C", 5)
    script.take("Hare", "7C", 7)
    script.play("Owl", "2S", 9)
    sightings = script.sightings(11)
    look = next(k for s in sightings for k in s.looks if s.t > 3)
    overlooked = (replace(look, cards=()),)
    judged = script.judge(replace(s, looks=overlooked) if 3.5 < s.t < 5.2 else s for s in sightings)
    assert (plays(judged), fouls(judged)) == ([("Fox", "AS", 1), ("Owl", "2S", 1)], [])


@pytest.mark.parametrize("unseen_mm", [150, 220])
def test_a_hand_that_goes_under_an_arm_is_credited_with_the_pile_that_it_was_heading_for(unseen_mm):
    script = opened()
    hover = script.seats["Hare"].hover.point
    x, y = (axis / math.hypot(*hover) for axis in hover)
    script.play("Owl", "AH", 1, MIDDLE.moved(130 * x + 70 * y, 130 * y - 70 * x))
    script.play("Hare", "2S", 4)
    sightings = without_hand(
        script.sightings(6),
        "Hare",
        lambda t, tip: t > 4 or math.dist(tip, MIDDLE.point) < unseen_mm,
    )
    judged = script.judge(sightings)
    assert plays(judged)[2] == ("Hare", "2S", 2)
    assert not any("who played" in doubt for score in judged.scores for doubt in score.count.doubts)


def test_a_finished_pile_that_lies_turned_over_is_not_the_king_that_is_misplayed_later():
    script = Script()
    king = script.piece("Fox", "KS")
    script.stage.put(king, MIDDLE)
    script.reach("Fox", 3, MIDDLE, then=lambda: script.stage.put(king, MIDDLE, False))
    script.play("Owl", "KS", 8, RIGHT)
    script.take("Fox", "KS", 16)
    assert fouls(script.judged(19)) == [("Owl", "no-ace")]
