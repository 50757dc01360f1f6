"""Cards whose edges can't be seen, suspected from the spacing and the start of their row."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from referee.table.geometry import depth_inside, project, rectangle
from referee.table.observations import SpreadCard
from referee.vision.backs.edges import OpenEdge
from referee.vision.backs.naming import GOOD_MISFIT, Matching
from referee.vision.backs.placements import BAND_MM, SLACK_MM, SPILL_MM
from referee.vision.backs.rows import Rows
from referee.vision.backs.stacking import LyingBack

USUAL_STRIP_MM = 24.0  # where a row is too short to tell
TELLING_STRIPS = 3
# Of a strip over its row's usual one: it may hide a card, and it more likely does than not.
ROOMY, DOUBLE = 1.45, 1.7
GUESSED = 0.6  # the chance of such a card, which leaves it in doubt


def filled_in(rows: Rows, matching: Matching) -> tuple[Rows, set[LyingBack]]:
    """With the cards that were guessed; and the strips that may still hide one."""
    guessed = [
        edge
        for card, usual_mm in _roomy_strips(rows, matching)
        if card.under and card.depth_mm > DOUBLE * usual_mm
        if matching.placed(card.edge)[0].pattern.seamless  # any other back would show its rim
        for edge in _parted(card, round(card.depth_mm / usual_mm))
        if not rows.footprint.overhung_by(edge)
    ]
    if guessed:
        cards = [*rows.backs, *rows.faint]
        rows = rows.with_edges([*(edge for card in cards for edge in card.edges), *guessed])
    return rows, {card for card, _ in _roomy_strips(rows, matching)}


def running_on(rows: Rows, matching: Matching) -> Iterator[SpreadCard]:
    """Where the table before a row's first card looks like a plain back. It may well be one."""
    for first, *_ in rows.in_order():
        before = replace(first.edge, pose=first.edge.pose.moved(0, -BAND_MM - SLACK_MM[1]))
        point = before.pose.moved(0, BAND_MM / 2).point
        if any(depth_inside(card.outline, point) > 0 for card in (*rows.backs, *rows.faint)):
            continue
        pattern = matching.placed(before)[0].pattern
        if pattern.seamless and matching.first_sight(before)[0] < GOOD_MISFIT:
            yield SpreadCard(point, True, pattern.deck, doubtful=True)


def _roomy_strips(rows: Rows, matching: Matching) -> Iterator[tuple[LyingBack, float]]:
    """Each with the usual width of its row's strips."""
    for row in rows.in_order():
        widths = [card.depth_mm for card in row if card.under]
        usual_mm = np.median(widths) if len(widths) >= TELLING_STRIPS else USUAL_STRIP_MM
        usual_mm = np.clip(usual_mm, USUAL_STRIP_MM / 2, ROOMY * USUAL_STRIP_MM)
        for card in row:
            roomy = not card.whole and card.depth_mm > ROOMY * usual_mm
            if roomy and not _is_one_card(card, usual_mm, matching):
                yield card, float(usual_mm)


def _is_one_card(card: LyingBack, usual_mm: float, matching: Matching) -> bool:
    """Its picture shows that, by going on as it should where the next card would begin."""
    placement = matching.placed(card.edge)[0]
    further = rectangle(0, usual_mm, placement.length, card.depth_mm - SPILL_MM)
    misfit = placement.misfit_at(project(placement.to_flat, further))
    return not placement.pattern.seamless and misfit < placement.band_misfit + GOOD_MISFIT


def _parted(card: LyingBack, parts: int) -> Iterator[OpenEdge]:
    for depth in np.linspace(0, card.depth_mm, parts + 1)[1:-1]:
        yield replace(card.edge, pose=card.edge.pose.moved(0, depth), chance=GUESSED, inner=True)
