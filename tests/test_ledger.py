"""Where each deck's cards ended: the plays, weighed with what the table shows."""

from dataclasses import replace

import pytest

from referee.game.cards import DECK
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
    Glimpse,
    NertzCount,
    Play,
    Race,
    Spread,
    Standing,
    Tally,
)
from referee.game.hand import Hand
from referee.game.rules import HouseRules
from referee.ledger.outcome import outcome

PLAYERS = "Fox", "Owl", "Hare"


def play(number, chance=1.0, **odds):
    t, player = float(number), next(iter(odds))
    return Play(t, 1 + number // 13, DECK[number], player, odds=(*odds.items(),), chance=chance)


CLEAR = [play(number, **{PLAYERS[number % 3]: 1.0}) for number in range(30)]  # ten each
ENDING = [*(NertzCount(50, p, 4 * (p != "Fox")) for p in PLAYERS), Call(51, "Fox", inferred=True)]
UNCLEAR = play(30, Fox=0.7, Owl=0.3)


def rows(*backs, t=60, fans=(0, 0, 0), chance=0.999, **more):
    counts = zip(PLAYERS, backs, fans, strict=True)
    tallies = (Tally(p, n, f, center_chance=chance, nertz_chance=0.999) for p, n, f in counts)
    return Spread(t, tuple(tallies), **more)


def told(*events, said=(), **rules):
    hand = Hand(PLAYERS, HouseRules(**rules)).revised([*CLEAR, *ENDING, *events])
    return outcome(hand, said).report


def centers(report):
    return [(score.count.center, score.sure) for score in report.scores]


def test_rows_tell_whose_an_unclear_card_was_and_the_list_of_plays_follows():
    assert centers(told(UNCLEAR)) == [(11, False), (10, False), (10, True)]
    counted = told(UNCLEAR, rows(10, 11, 10))
    assert centers(counted) == [(10, True), (11, True), (10, True)]
    assert (counted.plays[-1].player, counted.questions) == ("Owl", ())
    assert counted.scores[1].count.notes == (
        "11 backs were counted in the center, and 10 plays were seen",
    )


def test_a_card_that_sticks_to_its_neighbour_costs_nobody_their_score():
    assert centers(told(UNCLEAR, rows(10, 11, 9))) == [(10, True), (11, True), (10, True)]


def test_a_card_that_sticks_may_be_the_very_one_that_is_unclear():
    assert centers(told(UNCLEAR, rows(10, 10, 10))) == [(11, False), (10, False), (10, True)]


@pytest.mark.parametrize("backs", [(1, 2, 1), (4, 7, 5), (30, 2, 21)], ids=str)
def test_heaps_and_half_made_rows_say_nothing(backs):
    assert told(UNCLEAR, rows(*backs)).scores == told(UNCLEAR).scores


def test_the_whole_rows_count_and_not_what_lay_there_before_or_after():
    pictures = rows(4, 7, 5, t=55), rows(10, 11, 10), rows(1, 2, 1, t=80)
    assert told(UNCLEAR, *pictures).spread == pictures[1]


def test_rows_in_which_one_deck_goes_by_another_name_still_count_the_rest():
    counted = told(UNCLEAR, rows(10, 21, 0))
    assert counted.scores[0].count.center == 10
    assert counted.scores[2].count.center == 10


def test_rows_that_contradict_clear_plays_make_both_players_unsure():
    assert [sure for _, sure in centers(told(rows(9, 11, 10)))] == [False, False, True]


def test_clear_plays_outweigh_backs_that_look_alike():
    spread = rows(8, 12, 10, chance=0.5)
    alike = [replace(t, lookalikes=(PLAYERS[1 - n],)) for n, t in enumerate(spread.tallies[:2])]
    counted = told(replace(spread, tallies=(*alike, spread.tallies[2])))
    assert [count for count, _ in centers(counted)] == [10, 10, 10]


def test_rows_share_out_the_cards_that_lay_there_before_the_camera_started():
    standing = Standing(0, 9, DECK[43]), Doubt(0, PLAYERS, "the video starts in mid-hand")
    assert centers(told(*standing)) == [(10, False)] * 3
    assert [count for count, _ in centers(told(*standing, rows(13, 10, 12)))] == [13, 10, 12]


def test_a_gap_leaves_every_score_far_from_sure_until_the_center_is_counted():
    gap = Doubt(9, PLAYERS, "the video has a gap", timed=True)
    assert all(score.probability <= 0.5 for score in told(gap, play(30, Fox=0.98, Owl=0.02)).scores)
    assert centers(told(gap, rows(9, 11, 10, fans=(0, 4, 4))))[0] == (9, True)


def test_a_typed_count_takes_no_card_from_a_player_who_is_only_one_of_several_suspects():
    gap = Doubt(9, PLAYERS, "the video has a gap", timed=True)
    counted = told(gap, said=[CenterCount(player="Hare", center=11)])
    assert [count for count, _ in centers(counted)] == [10, 10, 11]


def test_a_deck_has_each_card_once_so_a_pile_that_was_seen_twice_counts_once():
    twice = replace(CLEAR[3], t=3.1, pile=7, chance=0.9)
    counted = told(twice)
    assert centers(counted) == [(10, True)] * 3
    assert len(counted.plays) == 30


@pytest.mark.parametrize(("chance", "plays"), [(0.3, 30), (0.7, 31)])
def test_a_card_that_the_piles_do_not_show_scores_if_it_more_likely_went_there(chance, plays):
    counted = told(Glimpse(40, play(40, chance, Hare=1.0)))
    assert (len(counted.plays), centers(counted)[2]) == (plays, (plays - 20, False))


def test_a_typed_count_tells_of_the_other_player_too():
    counted = told(play(30, Fox=0.8, Owl=0.2), said=[CenterCount(player="Fox", center=11)])
    assert centers(counted) == [(11, True), (10, True), (10, True)]


@pytest.mark.parametrize("typed", [11, 13, 20])
def test_a_typed_count_that_nothing_explains_puts_the_others_in_doubt(typed):
    counted = told(said=[CenterCount(player="Fox", center=typed)])
    assert [sure for _, sure in centers(counted)] == [True, False, False]


def test_a_king_goes_with_its_card():
    king = play(38, Fox=0.7, Owl=0.3)
    fox, owl, _ = told(king, rows(10, 11, 10), king_bonus=5).scores
    before = told(king_bonus=5).scores
    assert (fox.points - before[0].points, owl.points - before[1].points) == (0, 6)


@pytest.mark.parametrize("owner", ["Hare", "Owl"])
def test_a_verdict_stands_whoever_its_card_proves_to_score_for(owner):
    race = Race(UNCLEAR.t, UNCLEAR.pile, UNCLEAR.card, ("Fox", "Owl"), "Fox", 200)
    counted = told(UNCLEAR, race, said=[Credit(at=Anchor.of(UNCLEAR), player=owner)])
    assert (counted.plays[-1].player, counted.races) == (owner, (race,))


@pytest.mark.parametrize(
    ("odds", "fan", "left", "sure"),
    [
        (((5, 0.4),), 0, 4, False),
        (((5, 0.4),), 1, 4, False),  # it may be squared up
        (((5, 0.4),), 5, 5, True),
        (((3, 0.4),), 4, 4, True),
        ((), 2, 4, True),  # it is half fanned
        ((), 5, 4, False),
    ],
)
def test_a_fanned_nertz_pile_against_how_it_was_seen_to_go_down(odds, fan, left, sure):
    owl = told(NertzCount(50.5, "Owl", 4, odds=odds), rows(10, 10, 10, fans=(0, fan, 0))).scores[1]
    assert (owl.count.nertz_left, owl.sure) == (left, sure)


RACE = Race(UNCLEAR.t, UNCLEAR.pile, UNCLEAR.card, ("Fox", "Owl"), "Fox", 200)
AT = Anchor.of(UNCLEAR)


def typed(fox, owl):
    return CenterCount(player="Fox", center=fox), CenterCount(player="Owl", center=owl)


@pytest.mark.parametrize(("winner", "expected"), [("Owl", [10, 11]), ("Fox", [11, 10])])
def test_a_race_moves_its_point_from_whoever_was_shown_to_have_it(winner, expected):
    counted = told(UNCLEAR, RACE, said=[*typed(10, 11), RaceRuling(at=AT, winner=winner)])
    assert [count for count, _ in centers(counted)][:2] == expected


def test_an_answer_after_a_race_was_accepted_leaves_typed_counts_alone():
    said = [*typed(11, 10), RaceRuling(at=AT, winner="Fox"), Credit(at=AT, player="Owl")]
    assert centers(told(UNCLEAR, RACE, said=said))[:2] == [(11, True), (10, True)]


def test_a_foul_that_is_dismissed_says_nothing_of_whose_the_card_was():
    said = [FoulRuling(at=AT, foul="both-hands", upheld=False)]
    counted = told(replace(UNCLEAR, both_hands=True), said=said, both_hands="foul")
    assert centers(counted)[:2] == [(11, False), (10, False)]


def test_an_answer_does_not_settle_a_gap_that_began_with_its_play():
    gap = Doubt(UNCLEAR.t, PLAYERS, "the referee was stopped in mid-hand", timed=True)
    assert not any(s.sure for s in told(UNCLEAR, gap, said=[Credit(at=AT, player="Fox")]).scores)


def test_a_card_that_no_pile_shows_does_not_score_if_it_came_after_the_call():
    late = replace(play(40, 0.995, Hare=1.0), t=50.7)
    assert centers(told(Glimpse(late.t, late), said=[Stop(t=50.5)]))[2] == (10, True)


def test_both_score_does_not_score_the_card_that_was_late():
    second = replace(UNCLEAR, t=30.4, player="Owl", odds=())
    said = [Stop(t=30.2), RaceRuling(at=AT, winner=None)]
    counted = told(replace(UNCLEAR, odds=()), second, RACE, said=said)
    assert [count for count, _ in centers(counted)] == [11, 10, 10]


def test_the_bonus_is_unsure_while_another_pile_may_be_empty_too():
    nearly = NertzCount(50.5, "Owl", 1, odds=((0, 0.4),))
    assert not told(nearly, bonus=10).scores[0].sure
    assert told(nearly, said=[NertzLeft(player="Owl", left=1)], bonus=10).scores[0].sure
    emptied = told(nearly, said=[NertzLeft(player="Owl", left=0)], bonus=10)
    assert [question.text for question in emptied.questions] == ["Who called?"]


def test_a_caller_who_was_only_guessed_may_have_a_card_left():
    assert told(said=[NertzLeft(player="Fox", left=1)]).call.by is None


def test_whoever_presses_the_button_with_one_card_seen_is_asked_and_not_fouled():
    said = [Stop(t=51), Caller(player="Owl")]
    pressed = told(NertzCount(50.5, "Owl", 1), said=said)
    assert (pressed.scores[1].count.nertz_left, pressed.scores[1].sure) == (0, False)
    assert not pressed.fouls
    assert not told(said=[*said, NertzLeft(player="Owl", left=0)]).fouls


def test_absurd_counts_in_a_stored_hand_take_no_longer():
    events = NertzCount(50.5, "Owl", 30_000), Doubt(1, PLAYERS * 1000, "a gap")
    assert not any(s.sure for s in told(*events, rows(10, 10, 30_000, fans=(0, 30_000, 0))).scores)
