"""Backs that nobody enrolled, grouped by design and learned from the spread itself."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from referee.table.geometry import (
    CARD_LENGTH_MM,
    USUAL_WIDTH_MM,
    Image,
    project,
    scaling,
)
from referee.vision.backs.designs import CROP_PX_PER_MM, Back, cropped, from_crop
from referee.vision.backs.edges import CLEAR
from referee.vision.backs.enrolment import snapped
from referee.vision.backs.naming import DEEPEST_MM, Matching, Strips
from referee.vision.backs.stacking import LyingBack
from referee.vision.scene.overhead import Grid, Overhead

# Two groups of one deck cost a tap each, but one group of two decks would spoil the count.
SAME_DESIGN = 0.3
MOST_DESIGNS = 16
THINNEST_MM = 12  # of a strip that a design is learned from
BORDER_MM = 7  # a back's border and frame lie within this of its edge
ASKEW_MM = 3  # the next card covers this much more of a strip at one end


@dataclass(frozen=True, eq=False)
class Design:
    back: Back
    crop: Image  # upright, as an enrolled back is kept


def discovered(strips: Strips, cards: Sequence[LyingBack]) -> list[Design]:
    """The designs of these cards, named "new 1" and so on."""
    left = [card for card in cards if card.chance > CLEAR and card.depth_mm >= THINNEST_MM]
    left.sort(key=lambda card: (not card.whole, -min(card.depth_mm, 2 * DEEPEST_MM) * card.chance))
    designs: list[Design] = []
    while left and len(designs) < MOST_DESIGNS:
        crop = _crop_of(left[0], strips.picture, strips.overhead)
        designs.append(Design(from_crop(f"new {len(designs) + 1}", crop), crop))
        matching = Matching(strips, [designs[-1].back])
        left = [card for card in left[1:] if matching.named(card).misfit > SAME_DESIGN]
    return designs


def _crop_of(card: LyingBack, picture: Image, overhead: Overhead) -> Image:
    if card.whole:
        outline = snapped(picture, project(overhead.to_picture, card.outline))
        return cropped(picture, outline, CROP_PX_PER_MM)
    edge = card.edge
    size_mm = (CARD_LENGTH_MM, USUAL_WIDTH_MM)[:: 1 if edge.sideways else -1]
    along, across = (CROP_PX_PER_MM * round(side) for side in size_mm)
    depth = min(round(CROP_PX_PER_MM * (card.depth_mm - ASKEW_MM)), across // 2)
    half_px = 0.5 / CROP_PX_PER_MM
    from_strip = edge.pose.matrix @ scaling(1, half_px * (1 - along), half_px)
    strip = Overhead(np.linalg.inv(from_strip) @ overhead.to_table).flattened(
        picture, Grid(0, 0, (along, depth), CROP_PX_PER_MM)
    )
    # Most backs look the same either way up, and go on inside as they begin.
    border = CROP_PX_PER_MM * BORDER_MM
    inside = cv2.copyMakeBorder(strip[border:], 0, across // 2 - depth, 0, 0, cv2.BORDER_REFLECT)
    half = np.vstack([strip[:border], inside])
    return np.ascontiguousarray(np.rot90(np.vstack([half, half[::-1, ::-1]]), edge.sideways))
