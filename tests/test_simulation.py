"""The bots keep the rules, and the tracker follows their whole hands from flawless observations."""

import math

import numpy as np
import pytest

from referee.game.documents import report_document
from referee.game.rules import HouseRules
from referee.lab.evaluation.compare import compare
from referee.lab.evaluation.hands import followed
from referee.lab.simulation import ideal
from referee.lab.simulation.play.evening import play_evening
from referee.lab.simulation.play.habits import Style
from referee.lab.simulation.play.truth import Manners
from referee.lab.simulation.venue import Venue
from referee.ledger.report import report
from referee.tracking.tracker import Tracker


def evening(seed, players, manners, hands=1, **rules):
    venue = Venue.random(np.random.default_rng(seed), players, seed % 2 == 1, 0.1, 90)
    return play_evening(seed, venue, HouseRules(**rules), manners, hands)


def refereed(played):
    tracker = Tracker(played.timeline.venue.table, played.hands[0].rules)
    hands = [hand for s in ideal.observations(played.timeline) if (hand := tracker.see(s))]
    return [report(hand) for hand in (*hands, tracker.finish())]


def counts(judged):
    return [(score.count.center, score.count.nertz_left) for score in judged.scores]


@pytest.mark.parametrize("players", range(2, 9))
def test_bots_play_legal_nertz_at_human_speed(players):
    truth = report(evening(players, players, Manners(Style.MESSY)).hands[0])
    tops = {}
    for play in truth.plays:
        assert play.card.follows(tops.get(play.pile))
        tops[play.pile] = play.card
    assert len({(play.player, play.card) for play in truth.plays}) == len(truth.plays) > 15
    assert 1.5 < truth.plays[-1].t * players / len(truth.plays) < 15
    assert all(0 <= race.margin_ms <= 1000 for race in truth.races)
    assert not truth.fouls


def test_the_sample_hand_is_still_what_its_seed_gives(sample_truth):
    venue = Venue.random(np.random.default_rng([10, 4]), 4, False, math.radians(6), 90)
    played = report_document(report(play_evening(10, venue, HouseRules(), Manners()).hands[0]))
    assert (played["plays"], played["call"]) == (sample_truth["plays"], sample_truth["call"])


@pytest.mark.parametrize("seed", [1, 4])
@pytest.mark.slow
def test_untidy_hands_with_fouls_are_followed_exactly(seed):
    played = evening(seed, 3, Manners(Style.MESSY, foul_chance=0.03), both_hands="foul")
    timeline, truth = played.timeline, played.hands[0]
    seen, scored_at_s = ideal.observations(timeline), [played.endings[0].stopped_s + 2]
    (hands,) = followed(timeline.venue.table, truth.rules, seen, scored_at_s)
    tallies = compare(report(truth), report(hands.at_call), report(hands.final))
    assert tallies.counts["plays"] > 30
    assert tallies.misses == []


@pytest.mark.parametrize("spread", [True, False])
@pytest.mark.slow
def test_three_hands_with_breaks_and_nobody_operating(spread):
    played = evening(2, 3, Manners(spread=(spread,)), hands=3, nertz_size=5)
    truths, judged = [report(hand) for hand in played.hands], refereed(played)
    assert [counts(hand) for hand in judged] == [counts(truth) for truth in truths]
    assert [hand.call.by for hand in judged] == [truth.call.by for truth in truths]
    assert all(not hand.fouls and hand.phase == "scored" for hand in judged)


def test_a_hand_may_end_with_no_caller():
    played = evening(5, 4, Manners(longest_s=25, spread=(False,)))
    (judged,) = refereed(played)
    assert judged.call is None
    assert counts(judged) == counts(report(played.hands[0]))


def test_a_misplayed_king_does_not_finish_a_pile():
    played = evening(11, 4, Manners(foul_chance=0.5, spread=(False,)))
    truth = report(played.hands[0])
    kings = [play for play in truth.plays if play.misplay and play.card.rank == 13]
    turned = [
        change
        for change in played.timeline.changes
        for king in kings
        if king.t < change.t < played.endings[0].stopped_s
        and (change.piece.card, change.lying and change.lying.face_up) == (king.card, False)
    ]
    assert kings and not turned
