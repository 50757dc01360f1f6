"""Lifelike bots show every habit at a real pace, and their truth agrees with their table."""

import itertools
import math
import statistics
from collections import Counter

import pytest

from referee.game.cards import DECK
from referee.game.events import Call, still_lying
from referee.game.rules import HouseRules
from referee.lab.evaluation.sets import SeedSet
from referee.lab.simulation.play.habits import Habit
from referee.lab.simulation.play.timeline import Piece, TableTop
from referee.lab.simulation.play.truth import Act
from referee.lab.simulation.production import Production, Script
from referee.lab.simulation.trials import Trial, seeds_for
from referee.ledger.report import report


@pytest.fixture(scope="module")
def productions():
    return [Trial.of(SeedSet.FIT.first_seed + index).production for index in range(10)]


@pytest.fixture(scope="module")
def evenings(productions):
    return [production.evening for production in productions]


def first_deeds(evening):
    return [deed for deed in evening.deeds if deed.t <= evening.endings[0].stopped_s]


def test_a_seed_gives_one_hand(evenings):
    again = Trial.of(SeedSet.FIT.first_seed).production.evening
    assert (again.hands, again.layouts) == (evenings[0].hands, evenings[0].layouts)


def test_ten_seeds_have_every_size_of_table_and_speed_of_camera(productions):
    assert {len(p.evening.timeline.venue.seats) for p in productions} == {2, 3, 4, 5, 6}
    assert {15, 30, 60} < {production.webcam.fps for production in productions}


@pytest.mark.parametrize("habit", Habit)
def test_each_habit_shows_and_more_in_some_players_than_in_others(evenings, habit):
    shown = [
        sum(deed.player == player and habit in deed.habits for deed in evening.deeds)
        for evening in evenings
        for player in evening.hands[0].players
    ]
    assert sum(shown) >= 2
    assert min(shown) < max(shown) / 3


def test_many_cards_follow_the_last_in_a_third_of_a_second(evenings):
    gaps = []
    for evening in evenings:
        plays = sorted(report(evening.hands[0]).plays, key=lambda play: play.pile)
        gaps += [b.t - a.t for a, b in itertools.pairwise(plays) if a.pile == b.pile]
    quick = [gap for gap in gaps if gap < 0.5]
    assert len(quick) > len(gaps) / 10
    assert statistics.median(quick) == pytest.approx(1 / 3, abs=0.05)


def test_plays_are_legal_and_end_at_the_call(evenings):
    for truth in (report(evening.hands[0]) for evening in evenings):
        tops = {}
        for play in truth.plays if not truth.fouls else ():
            assert play.card.follows(tops.get(play.pile))
            tops[play.pile] = play.card
        assert truth.plays[-1].t <= truth.call.t


def test_each_layout_is_what_lies_on_the_table_at_every_moment(evenings):
    for evening in evenings:
        top, players = TableTop(evening.timeline), evening.hands[0].players
        for state in evening.layouts[0]:
            top.advance(state.t)
            deck = players.index(state.player)
            lying = {piece.card: at for piece, at in top.cards.items() if piece.deck == deck}
            work = [card for pile in state.work for card in pile]
            assert all(lying[card].face_up for card in work)
            assert all(card in lying for card in state.nertz)
            assert not any(card in lying for card in state.stock)
            if state.nertz:
                assert lying[state.nertz[-1]].face_up == state.nertz_face_up
            if state.waste:
                assert (state.waste[-1] not in lying) == state.waste_in_hand


def test_at_the_end_each_card_is_in_one_place(evenings):
    for evening in evenings:
        hand, last = evening.hands[0], {state.player: state for state in evening.layouts[0]}
        center = still_lying(list(hand.in_force.values()))
        for count in (score.count for score in report(hand).scores):
            state = last[count.player]
            played = [play.card for play in center if play.player == count.player]
            piles = state.nertz, *state.work, state.waste, state.stock, played
            assert Counter(itertools.chain(*piles)) == Counter(DECK)
            shed = [
                d for d in first_deeds(evening) if (d.act, d.player) == (Act.SHED, count.player)
            ]
            assert len(state.nertz) == count.nertz_left == 13 - len(shed)


def test_a_card_played_from_the_stock_never_lay_in_the_layout_just_before(evenings):
    for evening in evenings:
        for deed in first_deeds(evening):
            if deed.act is Act.PLAY and Habit.STOCK_IN_HAND in deed.habits:
                states = [s for s in evening.layouts[0] if s.player == deed.player and s.t < deed.t]
                last = next(s for s in reversed(states) if deed.card in s.waste)
                assert last.waste_in_hand and last.waste[-1] == deed.card


def test_a_tossed_card_lands_away_from_the_hand(evenings):
    for evening in evenings:
        for deed in evening.deeds:
            if deed.act is Act.PLAY and Habit.TOSSING in deed.habits:
                seat = evening.hands[0].players.index(deed.player)
                (flight,) = [f for f in evening.timeline.flights if f.end == deed.t]
                assert flight.piece == Piece(seat, deed.card)
                assert math.dist(flight.source.point, deed.place) > 80


@pytest.mark.parametrize(("players", "round_table"), [(2, True), (7, False), (8, True)])
def test_any_table_plays_several_hands_in_view(players, round_table):
    script = Script(1, players, round_table, 0.5, 30, HouseRules(nertz_size=3), hands=2)
    evening = Production.of(script).evening
    assert [len(states[0].nertz) for states in evening.layouts] == [3, 3]
    venue = evening.timeline.venue
    pixels = venue.pixels([deed.place for deed in evening.deeds])
    assert ((pixels > 0) & (pixels < venue.size)).all()


@pytest.fixture(scope="module")
def many():
    return [Trial.of(seed).production.evening for seed in range(400, 460)]


def test_hands_are_short_or_long_and_some_end_with_everyone_stuck(many):
    lengths = [evening.endings[0].stopped_s for evening in many]
    assert min(lengths) < 60 and max(lengths) > 180
    stuck = [hand for evening in many for hand in evening.hands if not hand.events(Call)]
    assert 0 < len(stuck) < len(many) / 5


def test_tables_lay_out_in_every_way_and_no_two_piles_overlap(many):
    places = [at for evening in many for at in evening.timeline.venue.places]
    assert {len(at.work) for at in places} == {3, 4, 5, 6}
    assert {at.way for at in places} == {-1, 1}
    assert {at.waste[1] == at.work[0][1] for at in places} == {True, False}
    assert any(at.partners and at.work[0][0] - at.nertz[0] > 180 for at in places)
    for at in places:
        xs = [x for x, _ in (at.nertz, *at.work, at.waste)]
        assert min(b - a for a, b in itertools.pairwise(xs)) > 63


def test_both_partners_lay_cards(many):
    evening = next(evening for evening in many if evening.timeline.venue.places[0].partners)
    landings = {deed.t for deed in evening.deeds if deed.act is Act.PLAY}
    arms = [arm for arm in evening.timeline.arms if arm.seat == 0]
    assert len({a.person for a in arms if any(s.end in landings for s in a.strokes)}) == 2


def test_a_caller_may_play_on_for_a_while(many):
    def played_on(evening):
        calls = evening.hands[0].events(Call)
        ours = [d for d in first_deeds(evening) if calls and d.player == calls[0].by]
        emptied = max((deed.t for deed in ours if deed.act is Act.SHED), default=math.inf)
        return any(deed.act is Act.PLAY and deed.t > emptied + 3 for deed in ours)

    assert 0 < sum(map(played_on, many)) < len(many) / 2


def test_rows_hold_every_card_and_now_and_then_one_sticks_under_the_next(many):
    stuck = cards = 0
    for evening in (evening for evening in many if evening.endings[0].shown_s):
        top, timeline = TableTop(evening.timeline), evening.timeline
        top.advance(evening.endings[0].shown_s)
        rows = [c for c in top.cards.values() if timeline.venue.table.in_center(c.pose.point)]
        rows = [card for card in rows if not card.face_up]
        assert len(rows) == len(still_lying(evening.hands[0].in_force.values()))
        cards += len(rows)
        stuck += sum(
            math.dist(a.pose.point, b.pose.point) < 4 for a, b in itertools.combinations(rows, 2)
        )
    assert 0 < stuck < cards / 30


def test_between_hands_the_cards_are_sorted_into_heaps_and_dealt_one_by_one(many):
    evening = next(evening for evening in many if evening.hands[1:])
    ending, dealt_s = evening.endings[0], evening.layouts[1][0].t
    top, table = TableTop(evening.timeline), evening.timeline.venue.table
    top.advance(max(flight.end for flight in evening.timeline.flights if flight.end < dealt_s))
    heaps = [card for card in top.cards.values() if table.in_center(card.pose.point)]
    for deck in {card.piece.deck for card in heaps}:
        heap = [card.pose.point for card in heaps if card.piece.deck == deck]
        assert max(math.dist(heap[0], place) for place in heap) < 150
    assert len(heaps) > 20 and 20 < dealt_s - ending.stopped_s < 90
    pile = [
        Piece(table.players.index(evening.layouts[1][0].player), c)
        for c in evening.layouts[1][0].nertz
    ]
    laid = {c.piece: c.t for c in evening.timeline.changes if c.t <= dealt_s and c.piece in pile}
    assert max(laid.values()) - min(laid.values()) > 2


def test_enough_seeds_are_taken_for_the_hands_that_are_asked_for():
    hands = [len(Trial.of(seed).production.evening.hands) for seed in seeds_for(9, 6000)]
    assert sum(hands[:-1]) < 9 <= sum(hands) and max(hands) == 3
    assert not seeds_for(0, 6000)
