"""Backs that nobody enrolled, grouped by design and learned from the spread itself."""

from collections.abc import Sequence

import cv2
import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform

from referee.table.geometry import (
    CARD_LENGTH_MM,
    USUAL_WIDTH_MM,
    Image,
    Points,
    homography,
    rectangle,
    sides,
)
from referee.vision.backs.designs import CROP_PX_PER_MM, Back, from_crop
from referee.vision.backs.likeness import same_odds, unlikeness
from referee.vision.backs.rows import Lying
from referee.vision.model_io import cut

# How many times as far apart as a deck's own strips two groups must be, to be two designs.
APART, APART_IF_SPARE = 7.0, 26.0  # the second, once every deck has a group
LEAST_APART = 0.5  # by the network's own uncertainty
MOST_DESIGNS = 16
WHOLE_BACK_ODDS = 1.0  # for learning a design from a card that shows whole
BORDER_MM = 7  # a back's border and frame lie within this of its edge
SHADE_MM = 1.5  # of a strip, which the next card darkens


def grouped(looks: Points, wanted: int) -> list[Points]:
    """The numbers of the strips of each design, the commonest first. `wanted` decks may show."""
    if len(looks) < 2:
        return [np.zeros(1, int)] * len(looks)
    tree = linkage(squareform(unlikeness(looks, looks), checks=False), "average")
    own = np.clip(np.quantile(tree[:, 2], 0.4), LEAST_APART, 2 * LEAST_APART)
    most, least = (1 + (tree[:, 2] > own * times).sum() for times in (APART, APART_IF_SPARE))
    groups = cut_tree(tree, min(np.clip(wanted, least, most), MOST_DESIGNS))[:, 0]
    return [np.flatnonzero(groups == n) for n in np.argsort(-np.bincount(groups), stable=True)]


def design_of(name: str, picture: Image, cards: Sequence[Lying], looks: Points) -> Back:
    """From the card that is most like the others."""
    typical = same_odds(looks, looks).mean(1) + [WHOLE_BACK_ODDS * card.whole for card in cards]
    return from_crop(name, _crop_of(cards[int(typical.argmax())], picture))


def _crop_of(card: Lying, picture: Image) -> Image:
    """Upright. If only a strip shows, all four sides are made from it."""
    edge_mm, depth_mm = (CARD_LENGTH_MM, USUAL_WIDTH_MM)[:: 1 if card.sideways else -1]
    edge_px, depth_px = sides(card.corners)
    shown_mm = depth_mm if card.whole else min(depth_mm, edge_mm * depth_px / edge_px)
    size = round(CROP_PX_PER_MM * edge_mm), max(4, round(CROP_PX_PER_MM * shown_mm))
    to_picture = homography(rectangle(0, 0, *size) - 0.5, card.corners)
    shown = cut(picture, to_picture, size, int(np.ceil(edge_px / size[0])))
    if card.whole:
        return np.ascontiguousarray(np.rot90(shown, card.sideways))
    width, length = (round(CROP_PX_PER_MM * side) for side in (USUAL_WIDTH_MM, CARD_LENGTH_MM))
    y, x = np.mgrid[:length, :width].astype(np.float32)
    depths = np.array([y, width - 1 - x, length - 1 - y, x])
    alongs = np.array([x / width, y / length, 1 - x / width, 1 - y / length])
    depth, along = depths.min(0), np.choose(depths.argmin(0), alongs) * size[0]
    deepest = max(2.0, size[1] - 1 - CROP_PX_PER_MM * SHADE_MM)
    inside = deepest - min(CROP_PX_PER_MM * BORDER_MM, 0.7 * deepest)
    folded = deepest - np.abs((depth - deepest + inside) % (2 * inside) - inside)
    depth = np.where(depth < deepest, depth, folded)
    return cv2.remap(shown, along, depth, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
