"""Nertz piles and the call, from what a camera would see of scripted hands."""

from dataclasses import replace

import pytest
from scripted import RIGHT, Script, asked, centers, fouls, hidden, misread, opened

from referee.game.decisions import Caller, Stop
from referee.game.events import Call, Phase
from referee.ledger.outcome import outcome
from referee.tracking.tracker import Tracker


def test_nertz_piles_are_counted_down_and_a_stopped_table_is_a_call():
    script = opened(nertz_size=2, bonus=10)
    script.shed_nertz("Lynx", 2)
    script.shed_nertz("Owl", 2)
    script.shed_nertz("Owl", 6)
    judged = script.judged(11)
    assert [score.count.nertz_left for score in judged.scores] == [2, 0, 2, 1]
    assert (judged.call.by, judged.call.inferred) == ("Owl", True)
    assert [score.points for score in judged.scores] == [-3, 10, -4, -2]
    assert all(score.sure for score in judged.scores)


def test_an_inferred_call_is_withdrawn_when_play_resumes():
    script = opened(nertz_size=1)
    script.shed_nertz("Owl", 2)
    script.play("Hare", "2S", 9)
    observations = script.observations(10)
    assert script.judge(observations[: 7 * 30]).call.by == "Owl"
    resumed = script.judge(observations)
    assert (resumed.call, resumed.phase) == (None, Phase.PLAYING)
    assert not resumed.fouls


def test_a_button_that_is_pressed_early_and_withdrawn_changes_nothing():
    script = opened(nertz_size=1, bonus=10)
    script.play("Hare", "2S", 5)
    script.shed_nertz("Owl", 7)
    observations = script.observations(12)
    tracker = Tracker(script.venue.table, script.rules)
    tracker.stop_at(3)
    for observation in observations:
        tracker.see(observation)
    pressed, withdrawn = (outcome(tracker.finish(), said).report for said in ([Stop(t=3)], []))
    assert {foul.kind for foul in pressed.fouls} == {"after-call", "false-call"}
    assert withdrawn == script.judge(observations) and withdrawn.call.by == "Owl"


def test_a_stuck_table_with_no_empty_pile_has_no_call():
    assert opened().judged(12).call is None


@pytest.mark.parametrize(
    ("rule", "lands", "counts"),
    [("goes-back", 6.2, False), ("counts", 6.2, True), ("counts", 7, False)],
)
def test_a_card_after_the_call(rule, lands, counts):
    script = opened(nertz_size=1, in_flight=rule)
    script.shed_nertz("Owl", 2)
    script.play("Hare", "2S", lands)
    judged = script.judged(9, Call(6.0, None))
    assert judged.call.by == "Owl"
    assert fouls(judged) == ([] if counts else [("Hare", "after-call")])
    assert centers(judged) == [1, 0, int(counts), 0]


def test_a_call_with_nertz_cards_left_is_a_foul_and_earns_no_bonus():
    judged = opened(bonus=10).judged(6, Call(4.0, "Fox"))
    assert fouls(judged) == [("Fox", "false-call")]
    assert judged.scores[0].points == 1 - 6


def test_a_nertz_pile_swept_up_after_the_call_keeps_its_count():
    script = opened(nertz_size=1)
    script.shed_nertz("Owl", 2)
    script.shed_nertz("Lynx", 6)
    assert [score.count.nertz_left for score in script.judged(10).scores] == [1, 0, 1, 1]


def lift_nertz_pile(script, player, t):
    pile = script.layouts[player].nertz
    place = script.stage.lying[pile[-1]].pose
    script.reach(player, t, place, takes=pile[-1], then=lambda: [*map(script.stage.lift, pile)])


def test_a_nertz_pile_that_is_picked_up_whole_keeps_its_count():
    script = opened(nertz_size=13)
    lift_nertz_pile(script, "Lynx", 3)
    script.play("Hare", "2S", 5)
    assert script.judged(9).scores[3].count.nertz_left == 13


def test_a_nertz_pile_that_is_moved_is_followed_but_unsure():
    script = opened(nertz_size=8)
    stage, seat, pile = script.stage, script.seats["Lynx"], script.layouts["Lynx"].nertz

    def push():
        seat.nertz_pose = seat.nertz_pose.moved(0, 110)
        for piece in pile:
            stage.put(piece, seat.nertz_pose, stage.lying[piece].face_up)

    script.reach("Lynx", 3, seat.nertz_pose, then=push)
    script.shed_nertz("Lynx", 5)
    script.shed_nertz("Lynx", 8)
    script.play("Hare", "2S", 11)
    judged = script.ended(script.observations(13))
    assert (judged.scores[3].count.nertz_left, asked(judged)) == (6, [("nertz", "Lynx")])


def test_the_cards_of_a_pile_that_is_dealt_face_up_have_not_left_it():
    script = Script(nertz_size=6)
    stage, place, pile = script.stage, script.seats["Owl"].nertz_pose, script.layouts["Owl"].nertz

    def deal():
        for piece in pile:
            stage.lift(piece)
        for piece in pile:
            yield 0.4
            stage.put(piece, place)

    script.at(0, deal())
    script.play("Fox", "AS", 7)
    script.shed_nertz("Owl", 9)
    assert script.judged(13).scores[1].count.nertz_left == 5


def test_a_nertz_card_that_goes_after_a_long_lull_is_doubted():
    script = opened(nertz_size=1)
    lift_nertz_pile(script, "Lynx", 12)
    assert [score.sure for score in script.judged(16).scores] == [True, True, True, False]


def test_a_hand_that_is_seen_double_takes_only_one_nertz_card():
    script = Script(nertz_size=5)
    script.play("Owl", "AS", 1)
    script.shed_nertz("Fox", 2)
    judged = script.judge([replace(s, arms=s.arms * 2) for s in script.observations(7)])
    assert judged.scores[0].count.nertz_left == 4


def fiddle(script, player, start, end):
    """Busy in the layout, with no card played."""
    seat = script.seats[player]

    def routine():
        for step in range(round((end - start) / 0.3)):
            yield script.stage.move(seat.arm, seat.hover.moved(120 * (step % 2), 0), seconds=0.3)

    script.at(start, routine())


@pytest.mark.parametrize(("busy_until", "call"), [(7, 6.5), (14, 3.5)])
def test_the_call_is_when_the_table_stops_unless_it_never_does(busy_until, call):
    script = opened(nertz_size=1)
    script.shed_nertz("Owl", 2.5)
    for player in script.seats:
        fiddle(script, player, 4 if player == "Owl" else 3, busy_until)
    assert script.judged(14).call.t == pytest.approx(call, abs=0.6)


def test_of_two_players_with_empty_piles_the_first_to_rest_called():
    script = opened(nertz_size=1)
    script.shed_nertz("Owl", 2)
    fiddle(script, "Owl", 3.5, 6.2)
    script.shed_nertz("Lynx", 3.5)
    assert script.judged(9).call.by == "Lynx"


def test_a_card_that_lands_as_the_call_comes_counts_but_is_unsure():
    script = opened(nertz_size=1)
    script.shed_nertz("Owl", 2)
    script.play("Hare", "2S", 6.03)
    judged = script.judged(9, Call(6.0, None))
    assert (centers(judged), judged.fouls) == ([1, 0, 1, 0], ())
    assert [score.sure for score in judged.scores] == [True, True, False, True]


def test_a_nertz_card_that_turns_up_elsewhere_is_counted_while_its_pile_stays_hidden():
    script = opened(nertz_size=3)
    script.shed_nertz("Owl", 3)
    judged = script.judge(hidden(script.observations(9), script.seats["Owl"].nertz_pose, 3))
    assert judged.scores[1].count.nertz_left == 2


def test_a_nertz_pile_that_was_hidden_for_long_is_asked_about():
    script = opened(nertz_size=6)
    for t in (3, 6, 9):
        script.shed_nertz("Owl", t)
    script.play("Hare", "2S", 12)
    judged = script.ended(hidden(script.observations(14), script.seats["Owl"].nertz_pose, 3, 11))
    assert asked(judged) == [("nertz", "Owl")]
    assert 3 in dict(judged.questions[0].answers)


def test_a_nertz_card_that_is_lifted_and_put_back_has_not_left():
    script = opened(nertz_size=3)
    seat, layout = script.seats["Owl"], script.layouts["Owl"]

    def second_thoughts():
        yield from seat.reach_for(seat.arm, layout.nertz[-1])
        (piece,) = seat.take(layout, layout.nertz, 1)
        yield script.stage.move(seat.arm, RIGHT, piece) + 0.5
        yield from seat.bring_back(seat.arm, layout, layout.nertz, piece)

    script.at(3, second_thoughts())
    judged = script.ended(script.observations(9))
    assert (judged.scores[1].count.nertz_left, judged.questions) == (3, ())


def test_the_card_under_a_lifted_nertz_card_is_not_taken_for_an_earlier_one():
    """The lifted card goes back to its very place, where only its corner is read again."""
    script = opened(nertz_size=4)
    stage, place = script.stage, script.seats["Owl"].nertz_pose
    under, lifted, first = script.layouts["Owl"].nertz[-3:]

    def second_thoughts():
        for top, next_top in ((first, lifted), (lifted, under)):
            stage.lift(top)
            stage.put(next_top, place)
            yield 2
        stage.put(lifted, place)

    script.at(3, second_thoughts())
    seen = [replace(s, patches=()) if s.t > 6.9 else s for s in script.observations(8)]
    assert script.ended(seen).scores[1].count.nertz_left == 3


@pytest.mark.parametrize(("late", "call"), [("Hare", 4.8), ("Owl", 6.8)])
def test_the_last_to_rest_moves_the_call_only_if_they_called(late, call):
    script = opened(nertz_size=1)
    script.shed_nertz("Owl", 2.5)
    for player in script.seats:
        fiddle(script, player, 4 if player == "Owl" else 3, 7.5 if player == late else 5.5)
    assert script.judged(12).call.t == pytest.approx(call, abs=0.4)


def test_a_caller_whose_hands_never_rest_is_still_the_caller():
    script = opened(nertz_size=1)
    script.shed_nertz("Owl", 2)
    fiddle(script, "Owl", 3.5, 14)
    script.shed_nertz("Lynx", 3)
    assert script.judged(14).call.by == "Owl"


def test_a_misread_nertz_top_is_forgotten_once_the_true_one_shows_again():
    script = opened(nertz_size=6)
    later, _, top = (str(piece.card) for piece in script.layouts["Owl"].nertz[-3:])
    script.shed_nertz("Owl", 5)
    script.shed_nertz("Owl", 9)
    observations = script.observations(13)
    wrong = misread(observations, top, (later, 0.7), (top, 0.3))
    judged = script.judge(
        w if 3 < s.t < 3.3 else s for s, w in zip(observations, wrong, strict=True)
    )
    assert judged.scores[1].count.nertz_left == 4


def test_with_a_bonus_and_two_empty_piles_the_table_is_asked_who_called():
    script = opened(nertz_size=1, bonus=10)
    script.shed_nertz("Owl", 2)
    script.shed_nertz("Lynx", 2.2)
    hand = script.followed(script.observations(8))
    assert outcome(hand, []).report.questions[0].text == "Who called?"
    told = outcome(hand, [Caller(player="Lynx")]).report
    assert (told.scores[3].points, told.scores[3].sure) == (10, True)
    assert ("caller", None) not in asked(told)


def test_a_nertz_card_that_goes_before_the_table_has_kept_still_counts_but_is_unsure():
    script = opened(nertz_size=2)
    script.shed_nertz("Owl", 1.5)
    script.shed_nertz("Owl", 4)
    fiddle(script, "Hare", 3, 13)
    script.shed_nertz("Lynx", 9)
    lynx = script.judged(15).scores[3]
    assert (lynx.count.nertz_left, lynx.sure) == (1, False)
