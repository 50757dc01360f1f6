"""Guesses at a whole card: from one of the finder's boxes, or from searching along a row."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from referee.table import geometry
from referee.table.geometry import Points, Pose
from referee.vision.backs.placements import BAND_MM, LEAST_SEAM, EdgeMatcher, Placement
from referee.vision.cards.finder import Box

GOOD_MISFIT = 0.2
FAIR_MISFIT = 0.55
END_MM, SIDE_MM = (46, 78), (68, 105)  # how long a box's edge can be, if it is that of a card


@dataclass(eq=False)
class Guess:
    placement: Placement
    box: Box | None
    rivals: list[Placement]
    own_misfit: float  # within the box, or along the edge
    # The rest is revised as the cards above are claimed.
    showing: int = -1
    cost: float = math.inf
    excess: float = 0.0  # millimetres of strip that show beyond the box
    crossed: bool = False  # another card's edge seems to run across it
    searched: bool = False


def edges(outline: Points) -> Iterator[tuple[Pose, float]]:
    """The four edges of a rectangle, each with its y axis pointing in, and its length."""
    pose, (width, length) = geometry.pose_of(outline), geometry.sides(outline)
    for quarter in range(4):
        along, depth = (width, length) if quarter % 2 == 0 else (length, width)
        yield pose.moved(0, 0, quarter * math.pi / 2).moved(0, -depth / 2), along


def from_box(matcher: EdgeMatcher, box: Box) -> list[Guess]:
    """One for each edge of the box that could be the card's own."""
    guesses = []
    for edge, along in edges(box.corners):
        for sideways, (least, most) in enumerate((END_MM, SIDE_MM)):
            if not least < along < most:
                continue
            matches = matcher.match(edge, bool(sideways))
            close = [p for fit, p in matches if fit < min(matches[0][0] + 0.25, 1.1)]
            for placement in close:
                placement.align(placement.inside(box.corners))
            fits = sorted((p.misfit(p.inside(box.corners)), i, p) for i, p in enumerate(close))
            if fits:
                guesses.append(Guess(fits[0][2], box, [p for *_, p in fits[1:]], fits[0][0]))
                if box.whole and fits[0][0] < GOOD_MISFIT / 2:
                    return guesses[-1:]
    best = min((guess.own_misfit for guess in guesses), default=0)
    return [guess for guess in guesses if guess.own_misfit < max(0.4, best + 0.2)]


def from_search(matcher: EdgeMatcher, edge: Pose, sideways: bool) -> Guess | None:
    (fit, best), *others = matcher.match(edge, sideways)
    band = best.inside(best.outline(BAND_MM + 2))
    # A plain band matches anywhere on a plain card, so it needs a seam as well.
    if fit > FAIR_MISFIT or not (best.patterned(band) or best.seam > LEAST_SEAM):
        return None
    best.align(band)
    if best.misfit(best.inside()) < FAIR_MISFIT:  # it shows whole, so fix its far end too
        best.align(best.inside())
    return Guess(best, None, [rival for _, rival in others], best.misfit(band))
