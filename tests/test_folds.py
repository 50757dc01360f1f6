"""Properties of the folds over a hand's events."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from referee.game.cards import DECK, Card
from referee.game.events import Call, NertzCount, Play
from referee.game.hand import Hand
from referee.game.match import standings
from referee.game.rules import HouseRules
from referee.ledger.report import report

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
