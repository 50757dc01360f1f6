"""Counts and their chances from rows of made-up cards, with no pictures."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import softmax

from referee.game.rules import HouseRules
from referee.game.scoring import score_spread
from referee.table.observations import RowCard, Trouble
from referee.tracking.row_count import PhotoRows, count_rows
from referee.vision.backs.naming import with_absent_decks
from referee.vision.backs.sequence import summed_over
from referee.vision.model_io import LIKENESS_AXES


def laid(decks, lie=0, look=0, y=0.5):
    """Each `lie` is a way for the cards to lie. Each `look` measures it a little differently."""
    dice, eye = np.random.default_rng([lie, len(decks)]), np.random.default_rng(look)
    steps = [*dice.uniform(0.18, 0.34, len(decks) - 1), 0.7]
    edges = (np.r_[0, np.cumsum(steps)] + eye.normal(0, 0.003, len(decks) + 1)) * (1 + look / 10)
    leans, shifts = dice.normal(0, 0.03, (2, len(decks))) + eye.normal(0, 0.004, (2, len(decks)))
    return tuple(
        RowCard((span[0] / 10, y), True, {deck: 1.0}, span=span, lean=lean, shift=shift)
        for deck, span, lean, shift in zip(
            decks, itertools.pairwise(edges), leans, shifts, strict=True
        )
    )


def scored(*photos, left=None):
    photos = [photo if isinstance(photo, PhotoRows) else PhotoRows(photo) for photo in photos]
    left = {"A": 0, "B": 1} if left is None else left
    return score_spread(count_rows("AB", photos, left).spread, HouseRules(), None, left)


def counted(*photos):
    return [(score.count.center, score.sure) for score in scored(*photos)]


def test_a_faint_card_gives_only_its_own_deck_that_chance():
    row = laid("ABAB")
    one, other = scored([(replace(row[0], chance=0.8), *row[1:])])
    assert (one.count.center, one.probability) == (2, pytest.approx(0.8))
    assert "spread that row wider" in one.count.doubts[0]
    assert other.sure


def test_a_card_too_many_and_a_card_too_few_may_cancel():
    row = laid("AAB")
    one, _ = scored([(replace(row[0], chance=0.6), replace(row[1], chance=0.4), row[2])])
    assert one.probability == pytest.approx(0.6 * 0.6 + 0.4 * 0.4)


def test_small_doubts_add_up():
    row = tuple(replace(card, chance=0.999) for card in laid("A" * 20 + "BB"))
    assert counted([row]) == [(20, False), (2, True)]


def test_a_score_is_unsure_if_its_two_counts_are_so_only_together():
    center, pile = (
        [(replace(row[0], chance=0.993), *row[1:])] for row in (laid("BAB"), laid("BBBBBBBBB"))
    )
    _, both = scored(center, PhotoRows(pile, nertz=True), left={"A": 0})
    assert both.probability == pytest.approx(0.993**2) and len(both.count.doubts) == 1
    assert counted(center)[1] == (2, True)


@pytest.mark.parametrize(
    ("trouble", "chance", "advice"),
    [
        (Trouble.STUCK, 1 - 0.9 / 2, "slide them apart"),
        (Trouble.PILE, 0.11, "slide it out"),
        (Trouble.COVERED, 0.11, "move it away"),
    ],
)
def test_cards_that_do_not_show_are_not_counted_and_could_be_anyones(trouble, chance, advice):
    row = laid("ABA")
    scores = scored([(*row, replace(row[0], chance=0.9, trouble=trouble))])
    assert [score.count.center for score in scores] == [2, 1]
    for score in scores:
        assert score.probability == pytest.approx(chance, abs=0.01)
        assert advice in score.count.doubts[0]


@pytest.mark.parametrize("shared", ["ABBA", "AABABA", "AAAAAAA", "ABBAABABBAAB"])
@pytest.mark.parametrize("lie", range(3))
def test_a_row_in_two_photos_counts_once_however_short(shared, lie):
    first, second = (
        [laid("BBABABBAB", 7), laid(shared, lie)],
        [laid(shared, lie, 1), laid("BAB", 8)],
    )
    assert counted(first, second) == [(4 + shared.count("A"), True), (8 + shared.count("B"), True)]


def test_a_later_photo_of_all_the_rows_and_one_more_adds_that_one():
    rows = ["ABBAABAB", "BAABAAB", "BBABAABAB"]
    first, second = [laid(row) for row in rows], [laid(row, look=2) for row in [*rows, "AAB"]]
    assert counted(first, second) == [(14, True), (13, True)]


def test_two_sorted_rows_of_one_length_are_two_rows():
    assert counted([laid("A" * 9, 1)], [laid("A" * 9, 2)])[0][0] == 18


def test_a_single_card_in_each_of_two_photos_may_be_one_card():
    (one, other) = scored([laid("BBAB"), laid("A")], [laid("A", look=1)])
    assert not one.sure and "in another photo" in one.count.doubts[0]
    assert other.count.center == 3


def test_a_row_that_was_spread_wider_counts_once_as_it_is_clearer():
    decks = "ABBAABABBAABABAABB"
    before = laid(decks, 1)
    before = (*before[:4], replace(before[4], chance=0.4), *before[5:])
    assert [center for center, _ in counted([before], [laid(decks, 2)])] == [9, 9]


def test_people_settle_whether_a_row_counts():
    row = laid("ABBAAB")
    assert counted([row], PhotoRows([row], said={0: True}, checked={0}))[0][0] == 6
    assert counted(PhotoRows([row, laid("BB")], said={0: False})) == [(0, True), (2, True)]


def test_forward_backward_is_the_sum_over_every_sequence():
    odds = np.random.default_rng(0).normal(0, 1, (5, 5, 2))
    wanted = np.zeros_like(odds)
    for inner in itertools.chain(*(itertools.combinations((1, 2, 3), n) for n in range(4))):
        stretches = list(itertools.pairwise([0, *inner, 4]))
        for kinds in itertools.product((0, 1), repeat=len(stretches)):
            at = (*zip(*stretches, strict=True), kinds)
            wanted[at] += np.exp(odds[at].sum())
    chances, total = summed_over(odds)
    assert np.exp(total) == pytest.approx(wanted[0].sum())
    assert chances == pytest.approx(wanted / wanted[0].sum())


@pytest.mark.parametrize(("apart", "second"), [(0, 0.0), (3, 0.09)], ids=["one design", "two"])
def test_a_decks_second_design_may_be_a_deck_that_seems_absent(apart, second):
    looks = np.random.default_rng(0).normal(0, 0.1, (20, LIKENESS_AXES + 1))
    looks[12:, 0] += apart
    looks[:, -1] = -2
    odds = np.array([[8.0, -9.0]] * 12 + [[6.0, -7.0]] * 8)
    chances = softmax(with_absent_decks(odds, looks), 1)[:, 1]
    assert chances == pytest.approx([0] * 12 + [second] * 8, abs=0.005)
