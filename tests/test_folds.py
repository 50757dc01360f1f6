"""Properties of the folds over a hand's events, and the reconciling of spread and play."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.game.cards import DECK, Card
from referee.game.events import Call, Doubt, NertzCount, Play, Spread, Tally
from referee.game.hand import Hand
from referee.game.match import standings
from referee.game.report import report
from referee.game.rules import HouseRules

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

PLAYERS = "A", "B", "C"
players, times = st.sampled_from(PLAYERS), st.floats(0, 100)
plays = st.builds(Play, times, st.integers(1, 6), st.sampled_from(DECK), players | st.none())
events = st.lists(
    plays | st.builds(NertzCount, times, players, st.integers(0, 13)), unique_by=lambda e: e.t
)
rules = st.builds(HouseRules, bonus=st.integers(0, 25), penalty=st.integers(1, 2))


def hand_of(happened, house=None):
    return Hand(PLAYERS, house or HouseRules()).revised(happened)


@given(st.lists(events, min_size=1, max_size=4))
def test_revising_only_appends_and_leaves_just_the_last_version_in_force(versions):
    hand = hand_of([])
    for version in versions:
        before, hand = hand.entries, hand.revised(version)
        assert hand.entries[: len(before)] == before
    assert Counter(hand.in_force.values()) == Counter(versions[-1])
    assert report(hand) == report(hand_of(versions[-1]))
    assert hand.revised(versions[-1]) is hand


@given(events, st.randoms())
def test_the_order_of_entry_does_not_matter(happened, random):
    assert report(hand_of(random.sample(happened, len(happened)))) == report(hand_of(happened))


@given(events, rules, players)
def test_points_follow_from_the_counts(happened, house, caller):
    owners = Counter(event.player for event in happened if isinstance(event, Play))
    for score in report(hand_of([*happened, Call(101, caller)], house)).scores:
        count = score.count
        bonus = house.bonus if count.player == caller and not count.nertz_left else 0
        assert count.center == owners[count.player]
        assert score.points == count.center - house.penalty * count.nertz_left + bonus


@given(st.lists(plays, unique_by=lambda play: play.t), times, st.booleans())
def test_every_play_scores_or_is_late_and_an_inferred_call_makes_none_late(played, t, inferred):
    judged = report(hand_of([*played, Call(t, None, inferred)]))
    late = [foul for foul in judged.fouls if foul.kind == "after-call" and foul.player]
    assert sum(s.count.center for s in judged.scores) + len(late) == sum(
        bool(p.player) for p in played
    )
    assert not (inferred and late)


@given(st.lists(events, max_size=5))
def test_match_totals_are_the_sum_of_the_hands(hands):
    scored = [report(hand_of(happened)).scores for happened in hands]
    for number, after in enumerate(standings(scored, HouseRules(target=10_000)), 1):
        assert list(after.totals.values()) == [
            sum(h[i].points for h in scored[:number]) for i in range(3)
        ]


@given(st.sampled_from(DECK))
def test_a_card_reads_back_from_its_name(card):
    assert Card.parse(str(card).lower()) == card


PLAYED = [
    *(Play(t, 1, DECK[t], player) for t, player in enumerate("AAABBC")),
    *(NertzCount(9, player, 4) for player in PLAYERS),
]


def with_spread(backs, *more, doubt=None, nertz=4):
    tallies = tuple(Tally(p, n, nertz, doubt) for p, n in zip(PLAYERS, backs, strict=True))
    return report(hand_of([*PLAYED, Spread(20, tallies), *more])).scores


def test_backs_outrank_arms_when_their_total_matches_and_the_difference_is_shown():
    scores = with_spread((2, 3, 1))
    assert [(s.count.center, s.sure, bool(s.count.notes)) for s in scores] == [
        (2, True, True),
        (3, True, True),
        (1, True, False),
    ]


def test_a_doubtful_spread_that_disagrees_is_unsure():
    assert [s.sure for s in with_spread((2, 3, 1), doubt="look")] == [False, False, True]


@pytest.mark.parametrize(
    ("backs", "centers"), [((2, 3, 1), [2, 3, 1]), ((1, 4, 1), [3, 2, 1])], ids=["one", "two"]
)
def test_cards_that_hard_backs_give_to_another_deck_leave_both_unsure(backs, centers):
    doubts = "look", None, None
    tallies = (Tally(p, n, 4, doubt) for p, n, doubt in zip(PLAYERS, backs, doubts, strict=True))
    scores = report(hand_of([*PLAYED, Spread(20, tuple(tallies))])).scores
    assert [score.count.center for score in scores] == centers
    assert [score.sure for score in scores] == [False, False, True]


def test_a_partial_spread_shows_whose_an_uncredited_card_was():
    scores = with_spread((2, 3, 1), Play(7, 2, DECK[13], None))
    assert [(s.count.center, s.sure) for s in scores] == [(3, True), (3, False), (1, True)]


def test_a_partial_spread_never_displaces_a_good_score():
    assert [(s.count.center, s.sure) for s in with_spread((1, 1, 0))] == [
        (3, True),
        (2, True),
        (1, True),
    ]


def test_a_whole_spread_settles_a_doubt():
    doubt = Doubt(3, ("A", "B"), "who?")
    assert [s.sure for s in report(hand_of([*PLAYED, doubt])).scores] == [False, False, True]
    assert all(s.sure for s in with_spread((3, 2, 1), doubt))


@pytest.mark.parametrize(
    ("shown", "left", "sure"),
    [(0, 4, True), (1, 4, True), (3, 4, False), (4, 4, True), (5, 5, False)],
)
def test_a_nertz_zone_against_the_countdown(shown, left, sure):
    score = with_spread((3, 2, 1), nertz=shown)[0]
    assert (score.count.nertz_left, score.sure) == (left, sure)


@pytest.mark.parametrize(
    ("backs", "doubted", "centers"),
    [
        ((2, 3, 1), "", [3, 2, 1]),
        ((2, 3, 1), "A", [3, 2, 1]),
        ((2, 3, 1), "AB", [2, 3, 1]),
        ((2, 2, 2), "", [2, 2, 2]),
    ],
)
def test_clear_plays_tell_lookalike_backs_apart_if_their_sum_agrees(backs, doubted, centers):
    twins = {"A": ("B",), "B": ("A",), "C": ()}
    tallies = (Tally(p, n, 4, lookalikes=twins[p]) for p, n in zip(PLAYERS, backs, strict=True))
    doubts = [Doubt(3, tuple(doubted), "who?")] if doubted else []
    scores = report(hand_of([*PLAYED, *doubts, Spread(20, tuple(tallies))])).scores
    assert [score.count.center for score in scores] == centers
    assert "the backs of A and B look alike" in " ".join(scores[0].count.doubts)
