"""What a generated scene knows about each thing in it."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from referee.capture.photos import picture_of
from referee.game.cards import SUITS, Card, Suit
from referee.game.indices import MARKS
from referee.lab.simulation.art.editions import ENGLISH, Edition
from referee.lab.simulation.sprites import Sprite
from referee.table.geometry import Image, Matrix, Point, Points, Pose, project, rectangle, scaling

A_BACK = 52  # a label's `what` is an index into DECK, or one of these two
NOT_A_CARD = 53
THINNEST_STRIP_MM = 9  # less is the edge of a squared pile; a spread shows 15 or more
INDEX_SHARES = (0.04, 0.05, 0.17, 0.22)  # left, top, right and bottom, as shares of the card
CORNER_SHARES = (0.0, 0.0, 0.6, 0.58)


@dataclass(frozen=True)
class Index:
    """What a face bears. Either part is None where it is none that the referee knows."""

    mark: str | None
    suit: Suit | None

    @classmethod
    def of(cls, card: Card, edition: Edition = ENGLISH) -> "Index":
        return cls(edition.mark(card), None if edition.strange_suits else card.suit)

    @property
    def columns(self) -> tuple[int, int]:
        """Of its mark and its suit, among a model's answers."""
        mark = MARKS.index(self.mark) if self.mark else len(MARKS)
        return mark, SUITS.index(self.suit) if self.suit else len(SUITS)


@dataclass(frozen=True)
class Laid:
    sprite: Sprite
    pose: Pose
    what: int
    index: Index | None = None
    smear_px: Point = (0.0, 0.0)


@dataclass(frozen=True)
class Label:
    what: int
    corners: Points  # the whole card, in pixels
    showing: Points | None  # the part not under other cards, if it is a strip or more
    covered: float  # the share under other cards
    hidden: float  # the share of the rest that is under hands and clutter
    index: Index | None = None
    # For the first corner and the third: the share of the index that is in sight, and the share
    # of that end of the card that lies under other cards.
    indices_shown: tuple[float, float] = (0.0, 0.0)
    corners_covered: tuple[float, float] = (0.0, 0.0)


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    card_px: float
    labels: list[Label]
    complete: bool = True  # every card in the picture has a label
    exact: bool = True  # the corners are known, not estimated by a model

    def picture(self) -> Image:
        return picture_of(self.jpeg)


def label(thing: Laid, above: Sequence[Laid], view: Matrix) -> Label:
    """Works on a mask of the card itself, at a pixel a millimetre."""
    width, length = thing.sprite.width_mm, thing.sprite.length_mm
    corners = project(view, thing.pose.corners(width, length))
    if thing.what == NOT_A_CARD:
        return Label(NOT_A_CARD, corners, None, 0, 0)
    to_table = thing.pose.matrix @ scaling(1, (1 - width) / 2, (1 - length) / 2)
    to_mask = np.linalg.inv(to_table)
    size = round(width), round(length)
    free = np.ones(size[::-1], bool)
    in_sight = free.copy()
    for other in above:
        reach = (np.hypot(other.sprite.width_mm, other.sprite.length_mm) + 110) / 2
        if np.hypot(other.pose.x - thing.pose.x, other.pose.y - thing.pose.y) < reach:
            matrix = (to_mask @ other.sprite.placed(other.pose))[:2]
            layer = cv2.warpAffine(other.sprite.pixels, matrix, size, flags=cv2.INTER_NEAREST)
            (in_sight if other.what == NOT_A_CARD else free)[layer[..., 3] > 127] = False
    hidden = 1 - (free & in_sight).sum() / max(1, free.sum())
    strip = _strip(free)
    showing = None if strip is None else project(view @ to_table, strip)
    return Label(
        *(thing.what, corners, showing, float(1 - free.mean()), float(hidden), thing.index),
        indices_shown=_at_both_ends(free & in_sight, INDEX_SHARES),
        corners_covered=_at_both_ends(~free, CORNER_SHARES),
    )


def _at_both_ends(mask: Image, shares: tuple[float, ...]) -> tuple[float, float]:
    left, top, right, bottom = np.multiply(shares, mask.shape[::-1] * 2).round().astype(int)
    window = np.s_[top:bottom, left:right]
    return float(mask[window].mean()), float(mask[::-1, ::-1][window].mean())


def _strip(free: Image) -> Points | None:
    """The box, square to the card, around the main part of it that shows."""
    if free.mean() > 0.9:
        return rectangle(-0.5, -0.5, free.shape[1] - 0.5, free.shape[0] - 0.5)
    kernel = np.ones((THINNEST_STRIP_MM,) * 2, np.uint8)
    thick = cv2.morphologyEx(free.astype(np.uint8), cv2.MORPH_OPEN, kernel, borderValue=(0,))
    count, parts, stats, _ = cv2.connectedComponentsWithStats(thick)
    if count < 2 or stats[1:, cv2.CC_STAT_AREA].max() < THINNEST_STRIP_MM * 45:
        return None
    main = parts == 1 + stats[1:, cv2.CC_STAT_AREA].argmax()
    columns, rows = (
        np.flatnonzero(sums >= 0.4 * sums.max()) for sums in (main.sum(0), main.sum(1))
    )
    return rectangle(columns[0] - 0.5, rows[0] - 0.5, columns[-1] + 0.5, rows[-1] + 0.5)
