"""Plays, their players and fouls, from what a camera would see of scripted hands."""

import math
from dataclasses import replace

import pytest
from scripted import (
    LEFT,
    MIDDLE,
    RIGHT,
    Script,
    asked,
    centers,
    fouls,
    hidden,
    misread,
    opened,
    plays,
    without_hand,
)

from referee.game.events import Play


def test_plays_are_credited_and_timed():
    script = opened()
    script.play("Hare", "2S", 4)
    script.play("Owl", "AH", 4.1, RIGHT)
    judged = script.judged(6)
    assert plays(judged) == [("Fox", "AS", 1), ("Hare", "2S", 1), ("Owl", "AH", 2)]
    assert [play.t for play in judged.plays] == pytest.approx([2, 4, 4.1], abs=0.04)
    assert not judged.races and not judged.fouls


def test_a_card_that_was_never_seen_on_its_pile_is_inferred_and_marked():
    script = opened()
    script.play("Hare", "2S", 4)
    script.play("Owl", "3S", 5)
    judged = script.judge(hidden(script.observations(8), MIDDLE, 3.5, 5.5))
    assert plays(judged)[1:] == [("Hare", "2S", 1), ("Owl", "3S", 1)]
    assert [play.inferred for play in judged.plays] == [False, True, False]
    assert not judged.races and not judged.fouls


def test_a_rank_that_is_skipped_in_plain_view_is_a_foul_not_a_hidden_play():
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
    judged = script.judge([s for s in script.observations(9) if not 3 < s.t < 5])
    assert plays(judged) == [("Fox", "AS", 1), ("Hare", "2S", 1), ("Owl", "3S", 1)]
    assert not judged.fouls
    assert not any(score.sure for score in judged.scores)


def test_a_card_that_left_a_layout_is_credited_though_no_arm_was_seen():
    script = opened()
    script.play("Hare", "2S", 4)
    judged = script.judge(replace(s, arms=()) for s in script.observations(7))
    assert plays(judged) == [("Fox", "AS", 1), ("Hare", "2S", 1)]


def test_a_card_that_went_too_late_to_make_the_way_is_not_the_one_that_landed():
    script = opened()
    stage, waste = script.stage, script.seats["Hare"].pose.moved(214, 190)

    def shows_its_own():
        stage.put(piece := script.piece("Hare", "2S"), waste)
        yield 1.12  # until just before Owl's shows on the pile
        stage.lift(piece)

    script.at(3, shows_its_own())
    script.play("Owl", "2S", 4)
    play = script.judge(replace(s, arms=()) for s in script.observations(7)).plays[1]
    assert play.odds[0] == ("Owl", pytest.approx(1, abs=0.02))


def test_a_card_straight_from_the_stock_is_credited_by_its_arm():
    script = opened()
    script.play("Hare", "2S", 4, unseen=True)
    assert plays(script.judged(7))[1] == ("Hare", "2S", 1)


def test_a_play_with_no_witness_leaves_everyone_unsure_and_is_asked_about():
    script = Script()
    script.play("Fox", "AS", 2, unseen=True)
    judged = script.ended([replace(s, arms=()) for s in script.observations(5)])
    assert [str(play.card) for play in judged.plays] == ["AS"]
    assert judged.questions[0].topic == "center"
    assert not any(score.sure for score in judged.scores)


@pytest.mark.parametrize(
    ("rule", "expected"), [("allowed", [0, 1, 0, 0]), ("player-scores", [1, 0, 0, 0])]
)
def test_a_borrowed_card_scores_by_the_house_rule(rule, expected):
    script = Script(borrowing=rule)
    fox, stage, ace = script.seats["Fox"], script.stage, script.piece("Owl", "AS")
    stage.put(ace, spot := script.seats["Owl"].work_pose(0, 1))

    def borrow():
        yield stage.move(fox.arm, spot) + 0.2
        stage.lift(ace)
        yield stage.move(fox.arm, MIDDLE, ace)
        stage.put(ace, MIDDLE)
        stage.let_go(fox.arm)
        yield 0.2
        yield stage.move(fox.arm, fox.hover)

    script.at(1, borrow())
    judged = script.judged(5)
    assert plays(judged) == [("Fox", "AS", 1)]
    assert centers(judged) == expected


def test_a_king_laid_as_the_pile_is_turned_over_is_inferred():
    script = Script()
    script.stage.put(script.piece("Fox", "QS"), MIDDLE)
    king = script.piece("Lynx", "KS")
    script.reach("Lynx", 3, MIDDLE, king, then=lambda: script.stage.put(king, MIDDLE, False))
    judged = script.judge(misread(script.observations(6), "KS"))
    assert plays(judged) == [("Lynx", "KS", 1)]
    assert judged.plays[0].inferred


def test_a_pile_under_an_arm_as_the_video_starts_is_no_foul():
    script = Script()
    script.stage.put(script.piece("Fox", "5S"), MIDDLE)
    script.reach("Lynx", 1, MIDDLE, stay=2)
    judged = script.judged(6, start_s=1.2)
    assert not judged.plays and not judged.fouls


def test_a_hand_that_plays_from_under_another_arm_is_credited():
    script = opened()
    script.play("Hare", "2S", 4)

    def in_sight(hand):
        return hand.player != "Hare" or math.dist(hand.tip, MIDDLE.point) > 70

    observations = [
        replace(s, arms=tuple(filter(in_sight, s.arms))) for s in script.observations(6)
    ]
    assert plays(script.judge(observations))[1] == ("Hare", "2S", 1)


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


def test_a_card_that_is_held_still_over_its_pile_and_taken_home_is_no_play():
    script = opened()
    script.bring("Owl", script.piece("Owl", "2S"), 4, MIDDLE.moved(20, 20), stays=False, stay=1.5)
    judged = script.judged(9)
    assert plays(judged) == [("Fox", "AS", 1)]
    assert not judged.fouls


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
    hurried = [
        observation for observation in script.observations(7) if not 3.93 < observation.t < 4.08
    ]
    judged = script.judge(hurried)
    assert plays(judged) == [("Fox", "AS", 1), ("Owl", "2S", 1)]
    assert judged.plays[1].t == pytest.approx(4, abs=0.12)


def test_a_card_thrown_from_short_of_the_pile_is_credited():
    script = opened()
    piece = script.piece("Owl", "2S")
    script.reach("Owl", 4, MIDDLE.moved(60, 110), piece)

    def landing():
        yield 0.2
        script.stage.put(piece, MIDDLE)

    script.at(4, landing())
    assert plays(script.judged(7)) == [("Fox", "AS", 1), ("Owl", "2S", 1)]


def test_a_card_that_went_to_a_pile_which_never_shows_again_is_asked_about():
    script = opened()
    script.play("Hare", "2S", 4)
    judged = script.ended(hidden(script.observations(7), MIDDLE, 3.5))
    assert asked(judged) == [("center", "Hare")]
    assert not judged.scores[2].sure


def test_an_ace_that_is_put_away_before_play_begins_is_no_play():
    script = Script()
    script.play("Fox", "AD", 2, LEFT)
    script.take("Fox", "AD", 4, LEFT)
    script.play("Owl", "AS", 12)
    script.play("Hare", "2S", 14)
    judged = script.judged(17)
    assert (plays(judged), fouls(judged)) == ([("Owl", "AS", 1), ("Hare", "2S", 1)], [])


def test_a_deck_has_each_card_once_which_settles_an_unclear_play():
    script = opened()
    script.play("Hare", "2S", 4)
    script.play("Lynx", "AS", 6, RIGHT)
    script.reach("Hare", 8, RIGHT)
    script.play("Owl", "2S", 8.1, RIGHT, unseen=True)
    assert plays(script.judged(10))[-1] == ("Owl", "2S", 2)


def test_whoever_shows_the_card_afterwards_did_not_play_it():
    script = opened()
    script.offer("Hare", "2S", 4)
    script.play("Owl", "2S", 4.05)
    judged = script.judge(hidden(script.observations(8), MIDDLE, 3.5, 5))
    assert plays(judged)[1] == ("Owl", "2S", 1)


def test_a_lone_misplay_that_is_gathered_with_the_rest_was_not_taken_back():
    script = opened(nertz_size=1)
    script.play("Owl", "AH", 2, RIGHT)
    script.play("Hare", "9C", 4, LEFT)
    script.shed_nertz("Owl", 3.5)
    for player, card, place in (("Fox", "AS", MIDDLE), ("Owl", "AH", RIGHT), ("Hare", "9C", LEFT)):
        script.take(player, card, 8, place)
    assert fouls(script.judged(11)) == [("Hare", "no-ace")]


@pytest.mark.parametrize("unseen_mm", [150, 220])
def test_a_hand_that_goes_under_an_arm_is_credited_with_the_pile_that_it_was_heading_for(unseen_mm):
    script = opened()
    hover = script.seats["Hare"].hover.point
    x, y = (axis / math.hypot(*hover) for axis in hover)
    script.play("Owl", "AH", 1, MIDDLE.moved(130 * x + 70 * y, 130 * y - 70 * x))
    script.play("Hare", "2S", 4)
    observations = without_hand(
        script.observations(6),
        "Hare",
        lambda t, tip: t > 4 or math.dist(tip, MIDDLE.point) < unseen_mm,
    )
    judged = script.judge(observations)
    assert plays(judged)[2] == ("Hare", "2S", 2)


def test_a_card_that_pauses_over_a_nertz_pile_never_was_its_top():
    script = opened(nertz_size=5)
    piece, seat, stage = script.piece("Owl", "2S"), script.seats["Owl"], script.stage
    over = stage.lying[script.layouts["Owl"].nertz[-1]].pose.moved(-25, 0)

    def on_its_way():
        yield stage.move(seat.arm, over, piece, seconds=0.4) + 0.2
        yield stage.move(seat.arm, MIDDLE, piece, seconds=0.5)
        stage.put(piece, MIDDLE)
        stage.let_go(seat.arm)

    script.at(3, on_its_way())
    script.shed_nertz("Owl", 4.2)
    by_corners = [replace(s, patches=()) if 3 < s.t < 4.9 else s for s in script.observations(8)]
    owl = script.judge(by_corners).scores[1]
    assert (owl.count.center, owl.count.nertz_left) == (1, 4)


def test_an_ace_that_showed_in_the_sorting_and_was_never_seen_to_go_does_not_begin_the_hand():
    script = Script()
    script.play("Fox", "AD", 2, LEFT, unseen=True)
    script.play("Owl", "AS", 14)
    script.play("Hare", "2S", 16)
    hand = script.followed(hidden(script.observations(19), LEFT, 3.7))
    assert [str(play.card) for play in hand.events(Play)] == ["AS", "2S"]
