"""Center piles that are slid, carried, stacked or turned over, in scripted hands."""

from functools import partial

from scripted import (
    LEFT,
    MIDDLE,
    RIGHT,
    Script,
    asked,
    centers,
    fouls,
    hidden,
    opened,
    plays,
)

from referee.ledger.report import report
from referee.tracking.tracker import Tracker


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


def test_an_ace_that_is_seen_in_two_places_begins_one_pile():
    script, beside = opened(), MIDDLE.moved(56, 0)
    script.reach(
        "Owl", 3.5, beside, then=lambda: script.stage.put(script.piece("Fox", "AS"), beside)
    )
    for t, card in enumerate(["2S", "3S", "4S", "5S"], 3):
        piece = script.piece("Hare", card)
        script.play("Hare", card, 2 * t, MIDDLE.moved(18, 0))
        nudge = partial(script.stage.put, piece, MIDDLE.moved(38, 0))
        script.reach("Owl", 2 * t + 1, MIDDLE.moved(18, 0), then=nudge)
    judged = script.judge(hidden(script.observations(16), MIDDLE.moved(-70, 0), 3.2, 5.5))
    assert centers(judged) == [1, 0, 4, 0]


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


def test_an_ace_played_just_before_another_is_gathered_is_its_own_pile():
    script = opened(nertz_size=1)
    script.shed_nertz("Lynx", 2)
    script.play("Owl", "AS", 5, RIGHT)
    script.take("Fox", "AS", 7.5)
    assert centers(script.judged(10)) == [1, 1, 0, 0]


def carried_ace(hidden_until):
    script = opened()
    move_pile(script, "Lynx", 4, [script.piece("Fox", "AS")], MIDDLE, RIGHT)
    return script.ended(hidden(script.observations(12), MIDDLE, 4, hidden_until))


def test_a_lone_ace_that_is_carried_is_the_same_pile_once_its_old_place_shows():
    judged = carried_ace(hidden_until=10)
    assert (plays(judged), fouls(judged)) == ([("Fox", "AS", 1)], [])


def test_an_ace_that_may_be_new_or_only_carried_is_asked_about():
    judged = carried_ace(hidden_until=99)
    assert asked(judged)[0] == ("center", "Lynx")
    assert {0, 1} <= dict(judged.questions[0].answers).keys()


def test_a_new_ace_where_a_pile_lay_a_moment_ago_is_a_new_pile():
    script = opened()
    script.play("Hare", "2S", 4)
    pile = [script.piece("Fox", "AS"), script.piece("Hare", "2S")]
    move_pile(script, "Lynx", 6, pile, MIDDLE, RIGHT)
    script.play("Owl", "AS", 9)
    judged = script.judge(hidden(script.observations(12), MIDDLE, 6, 9.8))
    assert (plays(judged)[1:], fouls(judged)) == ([("Hare", "2S", 1), ("Owl", "AS", 2)], [])


def test_a_finished_pile_that_lies_turned_over_is_not_the_king_that_is_misplayed_later():
    script = Script()
    king = script.piece("Fox", "KS")
    script.stage.put(king, MIDDLE)
    script.reach("Fox", 3, MIDDLE, then=lambda: script.stage.put(king, MIDDLE, False))
    script.play("Owl", "KS", 8, RIGHT)
    script.take("Fox", "KS", 16)
    assert fouls(script.judged(19)) == [("Owl", "no-ace")]


def swept_up_and_dealt_again(script, cards):
    for t, (player, card, place) in enumerate(cards):
        script.take(player, card, 8 + t, place)
    script.play("Hare", "AC", 26, MIDDLE.moved(0, 130))
    script.play("Lynx", "2C", 28, MIDDLE.moved(0, 130))
    tracker = Tracker(script.venue.table, script.rules)
    return lambda seen: [report(hand) for hand in filter(None, map(tracker.see, seen))]


def three_aces():
    script, cards = Script(), [("Fox", "AS", MIDDLE), ("Owl", "AH", RIGHT), ("Hare", "AD", LEFT)]
    for t, (player, card, place) in enumerate(cards, 2):
        script.play(player, card, t, place)
    return script, cards


def test_a_card_that_is_turned_up_in_sorting_where_a_pile_lay_does_not_prolong_the_hand():
    script, cards = three_aces()
    script.play("Lynx", "2S", 14)
    script.take("Lynx", "2S", 16)
    (closed,) = swept_up_and_dealt_again(script, cards)(script.observations(31))
    assert centers(closed) == [1, 1, 1, 0]


def test_a_pile_that_is_never_seen_to_go_does_not_keep_the_hand_open():
    script, cards = three_aces()
    closing = swept_up_and_dealt_again(script, cards)
    (closed,) = closing(hidden(script.observations(31), LEFT, 9))
    assert centers(closed) == [1, 1, 1, 0]
