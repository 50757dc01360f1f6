"""Lifelike bots show every habit at a real pace, and their truth agrees with their table."""

import itertools
import math
import statistics
from collections import Counter

import pytest

from referee.game.cards import DECK
from referee.game.events import still_lying
from referee.game.report import report
from referee.game.rules import HouseRules
from referee.lab.evaluation.sets import SeedSet
from referee.lab.evaluation.trials import Trial
from referee.lab.simulation.play.habits import Habit
from referee.lab.simulation.play.timeline import Piece, TableTop
from referee.lab.simulation.play.truth import Act
from referee.lab.simulation.production import Production, Script


@pytest.fixture(scope="module")
def productions():
    return [Trial.of(SeedSet.FIT.first_seed + index).production for index in range(10)]


@pytest.fixture(scope="module")
def evenings(productions):
    return [production.evening for production in productions]


def test_a_seed_gives_one_hand(evenings):
    again = Trial.of(SeedSet.FIT.first_seed).production.evening
    assert (again.hands, again.layouts) == (evenings[0].hands, evenings[0].layouts)


def test_ten_seeds_have_every_size_of_table_and_speed_of_camera(productions):
    assert {len(production.cast.people) for production in productions} == {2, 3, 4, 5, 6}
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
            shed = [d for d in evening.deeds if (d.act, d.player) == (Act.SHED, count.player)]
            assert len(state.nertz) == count.nertz_left == 13 - len(shed)


def test_a_card_played_from_the_stock_never_lay_in_the_layout_just_before(evenings):
    for evening in evenings:
        for deed in evening.deeds:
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
