"""The odds by which a ribbon is cut into cards, fitted on scenes that its reader never saw."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

from referee.capture.photos import picture_of
from referee.lab.training.ribbon_samples import IGNORED, labels_along
from referee.lab.training.row_scenes import RowScene
from referee.lab.unfilmed.pairing import best_pairs
from referee.table.geometry import Points
from referee.vision import model_io
from referee.vision.backs.courses import trace_photo
from referee.vision.backs.decoding import (
    BENEATH_SIGNS,
    COVER_SIGNS,
    DOUBT_SIGNS,
    RIVAL_CELLS,
    Decoded,
    Weights,
)
from referee.vision.backs.ribbons import MARGIN
from referee.vision.backs.sequence import (
    CARDS,
    CELLS_A_WIDTH,
    SIGNS,
    Evidence,
    evidence_of,
    summed_over,
)
from referee.vision.model_io import Beneath, Shown

TRUE_EDGE_CELLS = 4
OWN_SLACK = (-0.25, 0.1)  # widths from each end of a course, between which its own cards begin
MOST_CUTS = 70  # the signs of more take too much memory
SHRINKING = 0.5  # holds the weight of a sign that seldom shows near 0
# Estimates, since the scenes have far more: the share of cards on a table with each beneath them.
ON_TABLES = {Beneath.CARD: 0.0003, Beneath.PILE: 0.001}
COVERED_ON_TABLES = 0.0005  # and of their sides, the share that something covers


@dataclass(frozen=True, eq=False)
class Lesson:
    evidence: Evidence
    cells: Points  # the true answer, and the true classes
    classes: Points


def lessons_of(scene: RowScene) -> Iterator[Lesson]:
    picture, spoilt = scene.picture(), picture_of(scene.spoilt)
    tracing = trace_photo(picture)
    for evidence in evidence_of(picture, tracing, tracing.courses):
        yield Lesson(evidence, *labels_along(scene, evidence.cuts.ribbon.columns, spoilt))


def write_weights(ordinary: Sequence[Lesson], harsh: Sequence[Lesson], path: Path) -> None:
    """How sure to be is learned from `ordinary` photos alone, since few tables are so `harsh`."""
    lessons = [*ordinary, *harsh]
    weights = {"cut": _for_cuts(lessons)}
    cases = [case for lesson in ordinary for case in _doubt_cases(lesson, weights)]
    weights["doubt"] = _regressed(DOUBT_SIGNS, cases)
    decodings = [(Decoded(lesson.evidence, weights), lesson.classes) for lesson in lessons]
    weights["cover"] = _regressed(
        COVER_SIGNS, [c for one in decodings for c in _cover_cases(*one)], COVERED_ON_TABLES
    )
    for what, share in ON_TABLES.items():
        cases = [case for one in decodings for case in _beneath_cases(*one, what)]
        weights[what.name.lower()] = _regressed(BENEATH_SIGNS, cases, share)
    path.write_text(json.dumps(weights, indent=2) + "\n", "utf-8")


def _likeliest(
    names: Sequence[str], surprise: Callable[[Points], tuple[float, Points]]
) -> dict[str, float]:
    def loss(weights: Points) -> tuple[float, Points]:
        total, slope = surprise(weights)
        return float(total + SHRINKING * weights @ weights), slope + 2 * SHRINKING * weights

    weights = minimize(
        loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", tol=1e-4, options={"maxcor": 40}
    ).x
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def _for_cuts(lessons: Sequence[Lesson]) -> dict[str, float]:
    """The weights under which the true sequences are likeliest."""
    ribbons = []
    for lesson in lessons:
        if len(places := lesson.evidence.cuts.places) <= MOST_CUTS:
            allowed = _true_stretches(places, lesson.cells, lesson.classes)
            with np.errstate(invalid="ignore"):
                if np.isfinite(summed_over(np.where(allowed, 0.0, -np.inf))[1]):
                    ribbons.append((lesson.evidence.signs(), allowed))

    def surprise(weights: Points) -> tuple[float, Points]:
        total, slope = 0.0, np.zeros(len(weights))
        for signs, allowed in ribbons:
            odds = np.tensordot(weights.astype(np.float32), signs, 1)
            every, every_odds = summed_over(odds)
            true, true_odds = summed_over(np.where(allowed, odds, -np.inf))
            total += every_odds - true_odds
            slope += np.tensordot(signs, (every - true).astype(np.float32), 3)
        return total, slope

    return _likeliest(SIGNS, surprise)


def _regressed(
    names: Sequence[str], cases: Sequence[Points], share: float | None = None
) -> dict[str, float]:
    """Each case is its signs, and then whether it is true. On a table, this `share` would be."""
    table = np.reshape(cases, (-1, len(names) + 1))
    signs, true = table[:, :-1], table[:, -1]

    def surprise(weights: Points) -> tuple[float, Points]:
        odds = signs @ weights
        return float(np.logaddexp(0, odds).sum() - odds @ true), (expit(odds) - true) @ signs

    weights = _likeliest(names, surprise)
    if share:
        rarer = logit(share) - logit((true.sum() + 1) / (len(true) + 2))
        weights["at all"] = round(weights["at all"] + rarer, 3)
    return weights


def _doubt_cases(lesson: Lesson, known: Weights) -> Iterator[Points]:
    """Each true card goes to the likeliest cut that begins near it. Only the count matters.

    The ribbon's margins are left out. They show the ends of other rows, badly, and nothing in
    them is ever counted from this ribbon.
    """
    cards, shown = Decoded(lesson.evidence, known), lesson.classes[:, 0]
    if np.isin(shown, [IGNORED, Shown.COVER]).any():
        return
    length = lesson.evidence.course.along[-1]
    first, last = (MARGIN + np.array([0, length]) + OWN_SLACK) * CELLS_A_WIDTH
    edges = np.flatnonzero(np.isin(lesson.cells[:, model_io.EDGE_OFFSET], (0, 0.5)))
    begins = [edge for edge in edges if first < edge < last and shown[edge + 2] in CARDS]
    signs, places = cards.doubt_signs(), cards.cuts.places
    own = [cut for cut in cards.possible() if first < places[cut] < last]
    near = abs(places[own, None] - begins) < RIVAL_CELLS
    true = best_pairs(near * cards.chances[own, None])
    yield from (np.r_[signs[cut], row in true] for row, cut in enumerate(own))


def _beneath_cases(cards: Decoded, classes: Points, what: Beneath) -> Iterator[Points]:
    for cut in filter(cards.is_likely, cards.possible()):
        shown, beneath = classes[int(cards.cuts.places[[cut, cards.end(cut)]].mean())]
        if shown in CARDS:
            yield np.r_[cards.beneath_signs(cut, what), beneath == what]


def _cover_cases(cards: Decoded, classes: Points) -> Iterator[Points]:
    for cut in filter(cards.is_likely, cards.possible()):
        beside = cards.cuts.places[[cut, cards.end(cut)]] + (-TRUE_EDGE_CELLS, TRUE_EDGE_CELLS)
        shown = classes[beside.astype(int).clip(0, len(classes) - 1), 0]
        yield from np.c_[cards.cover_signs(cut), shown == Shown.COVER][shown != IGNORED]


def _true_stretches(places: Points, cells: Points, classes: Points) -> Points:
    """A card runs from one true edge to the next. The table and cover may be cut anywhere."""
    shown, numbers = classes[:, 0], np.arange(len(cells))
    offsets = cells[:, model_io.EDGE_OFFSET]
    on_edge = np.abs(offsets) <= 0.5
    edges = np.r_[(numbers + offsets)[on_edge], np.inf]
    # Where cover begins, a card ends anywhere.
    unclear = np.convolve(np.isin(shown, [IGNORED, Shown.COVER]), np.ones(9), "same")
    vague = np.interp(places, numbers, unclear) > 0
    nearest = np.abs(places[:, None] - edges).argmin(1)
    at_edge = (np.abs(places - edges[nearest]) < TRUE_EDGE_CELLS) | vague
    at_edge[[0, -1]] = True
    first, last = places[:, None, None], places[None, :, None]
    crosses = ((edges > first + TRUE_EDGE_CELLS) & (edges < last - TRUE_EDGE_CELLS)).any(2)
    distinct = (nearest[:, None] != nearest) | vague[:, None] | vague
    distinct[0], distinct[:, -1] = True, True
    one_card = at_edge[:, None] & at_edge & distinct & ~crosses
    bounds = np.round(places + 0.5).astype(int)
    allowed = np.zeros((len(places), len(places), len(Shown)), bool)
    for kind in Shown:
        wrong = np.r_[0, np.cumsum(~np.isin(shown, [kind, IGNORED]))][bounds]
        most = np.minimum(2 * TRUE_EDGE_CELLS, (bounds - bounds[:, None]) / 2)
        allowed[..., kind] = (wrong - wrong[:, None] <= most) & (
            one_card | (kind in (Shown.TABLE, Shown.COVER))
        )
    return allowed
