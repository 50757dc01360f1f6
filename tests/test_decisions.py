"""The table's corrections and rulings, folded over what the machine saw."""

from dataclasses import replace

import pytest

from referee.errors import BadInputError
from referee.game.cards import Card
from referee.game.decisions import (
    Anchor,
    Caller,
    CenterCount,
    Credit,
    FoulRuling,
    NertzLeft,
    RaceRuling,
    Recount,
    Stop,
    Void,
)
from referee.game.events import (
    Call,
    Doubt,
    FoulKind,
    NertzCount,
    Phase,
    PhaseChange,
    Play,
    Race,
    Spread,
    Tally,
)
from referee.game.hand import Hand
from referee.game.rules import HouseRules
from referee.ledger.outcome import check_call, outcome

ACE = Play(1, 1, Card.parse("AS"), "Fox")
TWO = Play(3, 1, Card.parse("2S"), "Fox")
THREE = Play(9, 1, Card.parse("3S"), "Owl")
RACE = Race(3, 1, TWO.card, ("Fox", "Owl"), None, 20)
SEEN = [ACE, TWO, RACE, THREE, NertzCount(8, "Fox", 0), NertzCount(2, "Owl", 1)]
AT_TWO = Anchor.of(TWO)


def ruled(*decisions, events=SEEN, **rules):
    return outcome(Hand(("Fox", "Owl"), HouseRules(**rules)).revised(events), decisions)


def points(result):
    return [score.points for score in result.report.scores]


@pytest.mark.parametrize(
    ("decisions", "expected"),
    [
        ([], [2, -1]),
        ([RaceRuling(at=AT_TWO, winner="Fox")], [2, -1]),
        ([RaceRuling(at=AT_TWO, winner="Owl")], [1, 0]),
        ([RaceRuling(at=AT_TWO, winner=None)], [2, 0]),
        ([RaceRuling(at=AT_TWO, winner="Owl"), RaceRuling(at=AT_TWO, winner="Fox")], [2, -1]),
        ([Credit(at=AT_TWO, player=None)], [1, -1]),
        ([Recount(player="Owl", center=7, nertz_left=2)], [2, 3]),
        ([Recount(player="Owl", center=7, nertz_left=2), Credit(at=AT_TWO, player="Owl")], [1, 3]),
        ([Stop(t=8.5)], [2, -2]),
    ],
)
def test_the_score_follows_the_table(decisions, expected):
    assert points(ruled(*decisions)) == expected


def test_a_ruling_moves_its_point_from_a_corrected_count_and_back_again():
    corrected = Recount(player="Owl", center=2, nertz_left=1)  # as many as with the race
    given, back = RaceRuling(at=AT_TWO, winner="Owl"), RaceRuling(at=AT_TWO, winner="Fox")
    assert points(ruled(corrected, given)) == [1, 1]
    assert points(ruled(corrected, given, back)) == points(ruled(corrected)) == [2, 0]


def test_a_ruling_that_is_given_back_leaves_the_count_of_the_backs():
    events = [*SEEN, Spread(20, (Tally("Fox", 1, 0), Tally("Owl", 2, 1)))]
    there_and_back = Credit(at=AT_TWO, player="Owl"), Credit(at=AT_TWO, player="Fox")
    assert points(ruled(*there_and_back, events=events)) == points(ruled(events=events))


def test_a_withdrawn_call_that_version_1_left_among_the_events_is_gone():
    result = ruled(events=[*SEEN, Call(2, None), PhaseChange(2, Phase.CALLED)])
    assert (result.report.fouls, points(result)) == ((), [2, -1])
    assert result.report.call == Call(9, "Fox", inferred=True)


def test_a_caller_with_cards_left_stands_only_as_a_false_call():
    said = [NertzLeft(player="Owl", left=1), Caller(player="Owl")]
    with pytest.raises(BadInputError, match="Owl can't be the caller with 1 Nertz card left"):
        check_call(ruled(), ruled(*said), said)
    said = [Stop(t=9.5), Caller(player="Owl")]
    far_from_empty = [e for e in SEEN if e != NertzCount(2, "Owl", 1)] + [NertzCount(2, "Owl", 5)]
    check_call(ruled(), false_call := ruled(*said, events=far_from_empty), said)
    assert [(foul.kind, foul.player) for foul in false_call.report.fouls] == [("false-call", "Owl")]


def test_naming_the_caller_empties_a_pile_that_was_seen_to_go_down_to_one():
    named = ruled(*(said := [Caller(player="Owl")]))
    check_call(ruled(), named, said)
    owl = named.report.scores[1]
    assert (owl.count.nertz_left, owl.sure) == (0, True)


def test_a_caller_who_was_seen_to_have_many_cards_is_asked_to_fan_them():
    events = [*SEEN, NertzCount(3, "Owl", 11)]
    named = ruled(Caller(player="Owl"), events=events).report
    assert (named.scores[1].count.nertz_left, named.scores[1].sure) == (11, False)
    assert [(question.topic, question.player) for question in named.questions] == [("nertz", "Owl")]


@pytest.mark.parametrize("player", ["Owl", "Fox", None])
def test_an_answer_never_changes_a_count_that_was_typed(player):
    typed = CenterCount(player="Fox", center=2), Recount(player="Owl", center=2, nertz_left=1)
    assert points(ruled(*typed, Credit(at=AT_TWO, player=player))) == points(ruled(*typed))


def test_accepting_a_race_does_not_score_a_card_that_came_after_the_call():
    stopped = Stop(t=2.5)
    assert points(ruled(stopped, RaceRuling(at=AT_TWO, winner="Fox"))) == points(ruled(stopped))


def test_a_late_card_counts_if_its_foul_is_dismissed_and_costs_what_the_table_says():
    foul = {"at": Anchor.of(THREE), "foul": FoulKind.AFTER_CALL}
    assert points(ruled(Stop(t=8.5), FoulRuling(**foul, upheld=False))) == [2, -1]
    assert points(ruled(Stop(t=8.5), FoulRuling(**foul, upheld=True, forfeit=5))) == [2, -7]


def test_the_bonus_goes_with_the_caller():
    assert points(ruled(Caller(player="Fox"), bonus=10)) == [12, -1]
    assert points(ruled(Caller(player=None), bonus=10)) == [2, -1]


def test_a_correction_that_the_backs_already_made_moves_no_second_point():
    spread = Spread(20, (Tally("Fox", 1, 0), Tally("Owl", 2, 1)))
    assert points(ruled(Credit(at=AT_TWO, player="Owl"), events=[*SEEN, spread])) == [1, 0]


def test_a_decision_settles_the_doubt_about_its_play():
    events = [*SEEN, Doubt(TWO.t, ("Fox", "Owl"), "who played it?")]
    assert not any(score.sure for score in ruled(events=events).report.scores)
    settled = ruled(Credit(at=AT_TWO, player="Fox"), events=events)
    assert all(score.sure for score in settled.report.scores)


def test_a_decision_survives_judging_again_or_is_shown():
    credit = Credit(at=AT_TWO, player="Owl")
    shifted = [replace(e, t=3.2, pile=4, place=(9, 9)) if e is TWO else e for e in SEEN]
    assert points(ruled(credit, events=shifted)) == [1, 0]
    assert ruled(credit, events=[e for e in SEEN if e is not TWO]).unplaced == (credit,)


def test_the_last_word_on_a_void_hand_stands():
    assert ruled(Void()).void
    assert not ruled(Void(), Void(void=False)).void
