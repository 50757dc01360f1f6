"""The edger's word on each edge, weighed against the decks' own pictures.

An edge is a card's if the strip behind it looks like the rim of some back, and not like more of
the card that it would lie on. Where both look the same, as on plain backs, the edger decides.
"""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from scipy.special import expit, logit

from referee.table.geometry import CARD_LENGTH_MM, Points, depth_inside, project
from referee.vision.backs.directions import IN_LINE, Footprint, Run, turned
from referee.vision.backs.edges import CLEAR, FAINT, LIKELY, OpenEdge, edges_of
from referee.vision.backs.naming import GOOD_MISFIT, Matching
from referee.vision.backs.placements import BAND_MM
from referee.vision.backs.rows import SURE_FACE, Rows
from referee.vision.backs.stacking import LyingBack

NO_BETTER = 0.6  # the misfit of a picture of something else
TRUST_IN_PICTURES = 2.5  # the log odds of fitting e times better
LEAST_MISFIT = 0.04  # differences below this are noise
STRANGER_ODDS = 1.0  # against a card that fits no deck; less, the better it fits
OVERHANG_ODDS = 8.0  # against a card that would lie where the bare table shows
EVEN_STEP, EVEN_STEP_ODDS = 0.75, 1.5  # for an edge that parts a wide strip into two usual ones
ODD_STEP, ODD_STEP_ODDS = 0.55, 3.0  # a strip this much narrower than the rest is unlikely
UNPROPOSED = 0.04  # the chance of an edge that the edger did not see
NARROWEST_MM, WIDEST_MM = 9.0, 45.0  # of a strip
SEARCH_STEP_MM = 8
TELLING_EDGES = 6
BETTER_TURNED = 0.1
PLAUSIBLE = (0.02, 0.97)  # the edger's chances are not trusted beyond these


def weighed(rows: Rows, matching: Matching) -> Rows:
    rows = _without_false_faces(rows, matching)
    runs = [_the_better_way(run, matching) for run in rows.runs]
    inner = [matching.snapped(edge) for run in runs for edge in run.edges]
    rows = rows.with_edges([*rows.outer, *(_as_it_fits(edge, inner, matching) for edge in inner)])
    cards = [*rows.backs, *rows.faint]
    cards += [
        LyingBack((edge,)) for card in rows.backs for edge in _searched(card, cards, matching)
    ]
    chances = _chances(cards, matching, rows.footprint)
    return rows.with_edges(
        [
            replace(edge, chance=chance if edge is card.edge else min(chance, edge.chance))
            for card, chance in chances.items()
            for edge in card.edges
            if chance > FAINT
        ]
    )


def _without_false_faces(rows: Rows, matching: Matching) -> Rows:
    """A pale back with a bold design can pass for a face that is hard to read."""
    faces, rims = [], []
    for face in rows.faces:
        unsure = face.confidence < SURE_FACE and face.top and matching.strips.shows(face.middle)
        edges = edges_of(face.corners, CLEAR) if unsure else []
        fitting = [edge for edge in edges if matching.placed(edge)[0].band_misfit < GOOD_MISFIT]
        rims += fitting if fitting[2:] else []
        faces += [] if fitting[2:] else [face]
    return replace(rows, faces=faces, outer=[*rows.outer, *rims])


def _the_better_way(run: Run, matching: Matching) -> Run:
    surest = sorted(run.edges, key=lambda edge: -edge.chance)[:TELLING_EDGES]

    def misfit(edges: Iterable[OpenEdge]) -> float:
        return float(np.mean([min(matching.placed(e)[0].band_misfit, NO_BETTER) for e in edges]))

    if run.settled or misfit(surest) < BETTER_TURNED:
        return run
    return run.turned() if misfit(map(turned, surest)) < misfit(surest) - BETTER_TURNED else run


def _as_it_fits(edge: OpenEdge, others: list[OpenEdge], matching: Matching) -> OpenEdge:
    """Where the next row begins close by, the far edge of a top card seems to lie on it."""
    if matching.placed(edge)[0].band_misfit < GOOD_MISFIT:
        return edge
    near_edge = edge.pose.moved(0, -LyingBack((edge,)).full_depth_mm).point
    closes = any(math.dist(other.pose.point, near_edge) < NARROWEST_MM for other in others)
    far_edge = replace(turned(edge), inner=False)
    return far_edge if closes and matching.placed(far_edge)[0].band_misfit < GOOD_MISFIT else edge


def _searched(card: LyingBack, known: list[LyingBack], matching: Matching) -> Iterator[OpenEdge]:
    """Rims that show across a strip that is wide enough for two, or before a row's first card."""
    depths: list[float] = []
    if not card.whole:
        depths += np.arange(NARROWEST_MM + 4, card.depth_mm - NARROWEST_MM, SEARCH_STEP_MM).tolist()
    before = card.edge.pose.moved(0, -NARROWEST_MM / 2).point
    if card.under and not any(
        o.chance > LIKELY and depth_inside(o.outline, before) > 0 for o in known
    ):
        depths += np.arange(-NARROWEST_MM - 4, -WIDEST_MM, -SEARCH_STEP_MM).tolist()
    taken = [other.edge.pose.point for other in known]
    for depth in depths:
        guess = replace(card.edge, pose=card.edge.pose.moved(0, depth), chance=UNPROPOSED)
        misfit, pose = matching.first_sight(guess)
        apart = np.abs(project(np.linalg.inv(pose.matrix), taken)) > (20, 3)
        if misfit < NO_BETTER / 2 and apart.any(1).all():
            edge = replace(guess, pose=pose, inner=depth > 0 and guess.inner)
            if depth > 0 or matching.placed(edge)[0].has_pattern:  # or it may be the table
                taken.append(pose.point)
                yield edge


def _chances(
    cards: Sequence[LyingBack], matching: Matching, footprint: Footprint
) -> dict[LyingBack, float]:
    middles = np.array([card.edge.pose.point for card in cards])
    angles = np.array([card.edge.pose.angle for card in cards])
    clear = [matching.placed(card.edge)[0].band_misfit for card in cards if card.chance > CLEAR]
    usual = LEAST_MISFIT + min(float(np.median(clear or [NO_BETTER])), NO_BETTER)
    weighing: set[LyingBack] = set()

    def behind(card: LyingBack) -> Iterator[tuple[float, LyingBack]]:
        """The cards that it may lie on, the nearest first."""
        along, depth = project(np.linalg.inv(card.edge.pose.matrix), middles).T
        in_row = (abs(along) < 20) & (np.cos(angles - card.edge.pose.angle) > IN_LINE)
        for index in np.argsort(-depth):
            if in_row[index] and 0.01 < -depth[index] < card.full_depth_mm - BAND_MM:
                yield -depth[index], cards[index]

    def beneath(card: LyingBack, band: Points) -> list[LyingBack]:
        """The card before it in its row, and any surer one that lies there another way."""
        in_row = [o for gap, o in behind(card) if gap > NARROWEST_MM and o not in weighing]
        near = np.linalg.norm(middles - band.mean(0), axis=1) < CARD_LENGTH_MM
        across = np.cos(angles - card.edge.pose.angle) < IN_LINE
        others = [
            other
            for other in itertools.compress(cards, near & across)
            if other.chance > card.chance and other not in weighing
            if depth_inside(other.outline, band.mean(0)) > 0 and chance(other) > LIKELY
        ]
        return [*itertools.islice((o for o in in_row if chance(o) > LIKELY), 1), *others]

    @cache
    def chance(card: LyingBack) -> float:
        own = matching.placed(card.edge)[0]
        weighing.add(card)
        under = beneath(card, project(matching.strips.grid.to_table, own.band))
        weighing.remove(card)
        as_rim, as_more, weight = min(own.band_misfit, NO_BETTER), NO_BETTER, TRUST_IN_PICTURES
        if as_rim == NO_BETTER and not (under or card.under or card.edges[1:]):
            return 0.0  # one edge of no known back, with no card near it, is clutter
        for lower in (matching.placed(other.edge)[0] for other in under):
            as_more = min(lower.misfit_at(own.band), as_more)
            if lower.pattern.deck == own.pattern.deck and own.pattern.repeats and as_more > as_rim:
                weight = TRUST_IN_PICTURES / 2  # a repeating pattern fits in many places
        odds = logit(np.clip(card.chance, *PLAUSIBLE)) - STRANGER_ODDS * as_rim / NO_BETTER
        odds -= OVERHANG_ODDS * (not card.whole and footprint.overhung_by(card.edge))
        return float(expit(odds + weight * math.log((as_more + usual) / (as_rim + usual))))

    chances = {card: chance(card) for card in cards}
    pairs = [(gap, card, other) for card in cards for gap, other in behind(card)]
    return _evened(chances, pairs, matching)


def _evened(
    chances: dict[LyingBack, float],
    pairs: list[tuple[float, LyingBack, LyingBack]],
    matching: Matching,
) -> dict[LyingBack, float]:
    """Strips are of about one width. Of two edges that are too close for any, one goes."""
    behind = {card: gap for gap, card, other in reversed(pairs) if chances[other] > LIKELY}
    ahead = {
        other: gap
        for gap, card, other in sorted(pairs, key=lambda pair: -pair[0])
        if chances[card] > LIKELY
    }
    usual_mm = np.median([gap for card, gap in behind.items() if chances[card] > LIKELY] or [0])
    evened = dict(chances)
    for card in behind.keys() & ahead.keys():
        steps = behind[card], ahead[card]
        if chances[card] <= LIKELY and min(steps) > EVEN_STEP * usual_mm:
            evened[card] = float(expit(logit(chances[card]) + EVEN_STEP_ODDS))
    for gap, *two in sorted(pairs, key=lambda pair: pair[0]):
        if gap > max(NARROWEST_MM, ODD_STEP * usual_mm) or min(evened[c] for c in two) < FAINT:
            continue
        weaker = max(two, key=lambda c: matching.placed(c.edge)[0].band_misfit - c.chance / 2)
        odds = logit(min(chances[weaker], PLAUSIBLE[1])) - ODD_STEP_ODDS
        evened[weaker] = float(expit(odds)) if gap > NARROWEST_MM else 0.0
    return evened
