"""Rules that docs/rules.md states, and that no test of their own subject holds it to."""

from dataclasses import replace

import pytest
from scripted import LEFT, MIDDLE, RIGHT, centers, fouls, opened
from serving import begin, change, current, type_hand

from referee.game.cards import DECK, Card
from referee.game.decisions import (
    Anchor,
    Caller,
    CenterCount,
    Credit,
    FoulRuling,
    NertzLeft,
    RaceRuling,
    Stop,
)
from referee.game.events import (
    Call,
    Doubt,
    FoulKind,
    NertzCount,
    Play,
    Race,
    Removal,
    Spread,
    Tally,
)
from referee.game.hand import Hand
from referee.game.rules import HouseRules
from referee.ledger.outcome import outcome
from referee.ledger.report import report
from referee.tracking.tracker import Tracker

PLAYERS = "Fox", "Owl", "Hare"
PRESS = Stop(t=51)


def play(card, t=40.0, **odds):
    return Play(t, 9, Card.parse(card), next(iter(odds)), odds=(*odds.items(),))


def told(*events, said=(), left=(0, 4, 4), **rules):
    """Each player has also laid ten clubs, diamonds and low hearts, beyond any doubt."""
    clear = [Play(n, 1 + n // 13, DECK[n], PLAYERS[n % 3]) for n in range(30)]
    piles = [NertzCount(40, player, cards) for player, cards in zip(PLAYERS, left, strict=True)]
    shout = [] if left[0] else [Call(51, "Fox", inferred=True)]
    hand = Hand(PLAYERS, HouseRules(**rules)).revised([*clear, *piles, *shout, *events])
    return outcome(hand, said).report


def spread(*backs, fans=(0, 0, 0)):
    counts = zip(PLAYERS, backs, fans, strict=True)
    tallies = (Tally(p, n, fan, center_chance=0.999, nertz_chance=0.999) for p, n, fan in counts)
    return Spread(60, tuple(tallies))


def sure(judged):
    return [score.sure for score in judged.scores]


def test_level_leaders_play_on_with_everyone(host):
    begin(host, *PLAYERS, target=10)
    type_hand(host, {"Fox": (11, 0), "Owl": (11, 0), "Hare": (9, 0)})
    type_hand(host, {"Fox": (1, 0), "Owl": (1, 0), "Hare": (9, 0)})
    assert current(host)["winners"] == ["Hare"]


def test_only_those_who_played_the_last_hand_can_win(host):
    match = begin(host, *PLAYERS)
    type_hand(host, {"Fox": (19, 0), "Owl": (5, 0), "Hare": (1, 0)})
    change(host, "Owl", "Hare").raise_for_status()
    type_hand(host, {"Owl": (1, 0), "Hare": (1, 0)})
    host.post(f"/matches/{match}/finish").raise_for_status()
    assert (current(host)["totals"]["Fox"], current(host)["winners"]) == (19, ["Owl"])


@pytest.mark.parametrize(
    ("lands", "place", "teams", "foul"),
    [
        (2.2, LEFT, (), True),
        (2.6, LEFT, (), False),
        (2.2, LEFT, ("Fox",), False),
        (2.3, MIDDLE, (), False),
    ],
    ids=["at once", "one after the other", "partners", "one pile"],
)
def test_both_hands_is_one_players_cards_on_two_piles_at_once(lands, place, teams, foul):
    script = opened(both_hands="foul")
    card = "2S" if place is MIDDLE else "AH"
    script.play("Fox", card, lands, place, arm=script.seats["Fox"].stock_arm)
    tracker = Tracker(script.venue.table, script.rules, every_s=4)
    tracker.play_by(script.rules, teams)
    for observation in script.observations(3.6):
        tracker.see(observation)
    judged = report(tracker.finish())
    assert (centers(judged)[0], fouls(judged)) == (2, [("Fox", "both-hands")] * foul)


def test_a_card_that_starts_a_pile_without_an_ace_scores():
    script = opened()
    script.play("Owl", "5H", 2.5, RIGHT)
    judged = script.judged(4.5)
    assert (centers(judged), fouls(judged)) == ([1, 1, 0, 0], [("Owl", "no-ace")])


def test_a_wrong_card_loses_its_point_only_when_it_is_given_to_nobody():
    wrong = replace(play("9S", Owl=1.0), misplay=FoulKind.WRONG_CARD)
    upheld = FoulRuling(at=Anchor.of(wrong), foul=FoulKind.WRONG_CARD, upheld=True)
    nobodys = Credit(at=Anchor.of(wrong), player=None)
    assert centers(told(wrong, said=[upheld])) == [10, 11, 10]
    assert centers(told(wrong, said=[upheld, nobodys])) == [10, 10, 10]


def test_only_a_king_that_finishes_a_pile_earns_the_bonus():
    king = play("KS", Owl=1.0)
    wrong = replace(king, misplay=FoulKind.WRONG_CARD)
    points = [told(card, king_bonus=5).scores[1].points for card in (king, wrong)]
    assert points[0] == points[1] + 5


@pytest.mark.parametrize(("upheld", "center"), [(True, 10), (False, 11)])
def test_a_card_that_was_taken_back_scores_only_if_its_foul_is_dismissed(upheld, center):
    laid = play("AS", Owl=1.0)
    taken = Removal(45, laid.pile, laid.card, "Owl")
    ruling = FoulRuling(at=Anchor.of(taken), foul=FoulKind.TAKEN_BACK, upheld=upheld)
    assert centers(told(laid, taken, said=[ruling]))[1] == center


def test_only_the_button_makes_a_card_late():
    late = play("AS", 51.5, Owl=1.0)
    assert (centers(told(late))[1], centers(told(late, said=[PRESS]))[1]) == (11, 10)


@pytest.mark.parametrize(("shed", "asked"), [(50.9, [("nertz", "Owl")]), (45, [])])
def test_a_late_card_that_may_be_from_the_nertz_pile_has_that_pile_counted(shed, asked):
    events = NertzCount(shed, "Owl", 4), play("AS", 51.5, Owl=1.0)
    judged = told(*events, said=[PRESS], left=(0, 5, 4))
    assert [(question.topic, question.player) for question in judged.questions] == asked
    assert (judged.scores[1].count.nertz_left, sure(judged)[1]) == (4, not asked)


def test_the_button_calls_for_whoever_has_an_empty_pile():
    judged = told(said=[PRESS], left=(5, 0, 4))
    assert (judged.call.by, judged.fouls) == ("Owl", ())


@pytest.mark.parametrize(("left", "named"), [(1, []), (2, [("Fox", "false-call")])])
def test_a_false_call_is_nobodys_until_the_caller_is_named(left, named):
    piles = left, 4, 4
    assert fouls(told(said=[PRESS], left=piles)) == [(None, "false-call")]
    assert fouls(told(said=[PRESS, Caller(player="Fox")], left=piles)) == named


@pytest.mark.parametrize("left", [2, 4, 9])
def test_a_named_caller_with_more_than_one_card_seen_is_asked_to_fan_the_pile(left):
    judged = told(said=[Caller(player="Fox")], left=(left, 4, 4))
    assert [(asked.topic, asked.player) for asked in judged.questions] == [("nertz", "Fox")]


def test_a_verdict_moves_no_point_until_the_table_rules():
    stayed = play("AS", Owl=1.0)
    race = Race(stayed.t, stayed.pile, stayed.card, ("Fox", "Owl"), "Fox", 250, 20, True)
    assert centers(told(stayed, race)) == [10, 11, 10]
    for winner, counts in (("Fox", [11, 10, 10]), (None, [11, 11, 10])):
        ruling = RaceRuling(at=Anchor.of(race), winner=winner)
        assert centers(told(stayed, race, said=[ruling])) == counts


@pytest.mark.parametrize(("foxs", "owls", "settled"), [(11, 10, True), (10, 11, False)])
def test_a_count_settles_the_other_player_only_if_it_was_the_likely_one(foxs, owls, settled):
    judged = told(play("7H", Fox=0.7, Owl=0.3), said=[CenterCount(player="Fox", center=foxs)])
    assert (centers(judged)[1], sure(judged)[1]) == (owls, settled)


def test_nobody_is_asked_who_played_a_king():
    cards = play("KS", Fox=0.6, Owl=0.4), play("7H", Owl=0.6, Fox=0.4)
    counted = [CenterCount(player=player, center=11) for player in ("Fox", "Owl")]
    judged = told(*cards, said=counted, king_bonus=5)
    assert (sure(judged), judged.questions) == ([False, False, True], ())


def test_one_back_more_than_the_clear_plays_only_makes_the_score_unsure():
    judged = told(spread(11, 10, 10))
    assert (centers(judged), sure(judged)) == ([10, 10, 10], [False, True, True])


def test_a_fan_that_is_far_from_a_clear_count_changes_nothing():
    assert told(spread(10, 10, 10, fans=(0, 9, 4))).scores[1].count.nertz_left == 4


def test_after_a_gap_a_score_is_sure_once_both_its_counts_are_typed():
    gap = Doubt(20, PLAYERS, "the video has a gap", timed=True)
    center, pile = CenterCount(player="Owl", center=10), NertzLeft(player="Owl", left=4)
    assert sure(told(gap, said=[center])) == [False, False, False]
    assert sure(told(gap, said=[center, pile])) == [False, True, False]
